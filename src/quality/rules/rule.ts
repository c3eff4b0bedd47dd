import { countEach } from '../../core/collections.js';
import { type Code, type Segment, withoutMarkers } from '../../text/segments/segment.js';
import type { TermMatcher } from '../terms/matcher.js';

/** An error states other facts than the source or breaks the program. A warning is worth a look. */
export type Severity = 'error' | 'warning';

export interface Breach {
  severity: Severity;
  message: string;
  /** What to highlight, on whichever side has it. */
  quoted?: string[];
  /** It only changes how the text looks, though its rule guards the build. */
  isCosmetic?: boolean;
}

export interface RuleContext {
  from: string;
  to: string;
  /** For one form of a plural message: the source of its general form. */
  pluralSource?: Segment;
  terms?: TermMatcher;
}

/** Compares a source with a translation that is not empty. Their shared codes have the same markers. */
export interface Rule {
  /** Names its findings, and the flag `ignore-KIND`. */
  kind: string;
  /** Its errors make a program fail to build or to run, whoever wrote the translation. */
  guardsBuild?: boolean;
  check(source: Segment, target: Segment, context: RuleContext): Breach[];
  /** The coded text of a translation with the error mended, where there is only one way to do that. */
  repair?(source: Segment, target: Segment, context: RuleContext): string | undefined;
}

export const error = (message: string, ...quoted: string[]): Breach => ({ severity: 'error', message, quoted });
export const warning = (message: string, ...quoted: string[]): Breach => ({ severity: 'warning', message, quoted });

/** The text with U+FFFC, the object replacement character, for each code. */
export const wordingOf = ({ text, codes }: Segment): string =>
  codes.length === 0 ? text : withoutMarkers(text, '\uFFFC');

export const rawOf = ({ raw }: Code): string => (typeof raw === 'string' ? raw : raw.raw);

/** The items that `others` has no counterpart left for. */
export function unmatched<Item>(items: Item[], others: Item[], keyOf: (item: Item) => unknown = String): Item[] {
  if (items.length === 0) return items;
  const left = countEach(others.map(keyOf));
  return items.filter((item) => {
    const count = left.get(keyOf(item)) ?? 0;
    left.set(keyOf(item), count - 1);
    return count <= 0;
  });
}

const MOST_LISTED = 5;

export const shortened = (text: string, length: number = 80): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;

function listed(texts: string[]): string {
  const quotes = texts.slice(0, MOST_LISTED).map((text) => `“${shortened(text)}”`);
  return quotes.join(', ') + (texts.length > MOST_LISTED ? ` and ${texts.length - MOST_LISTED} more` : '');
}

/** One breach for what a translation lacks and what it adds, or none if that is nothing. */
export function difference(severity: Severity, missing: string[], added: string[] = []): Breach[] {
  if (missing.length + added.length === 0) return [];
  const parts = [
    ...(missing.length > 0 ? [`lacks ${listed(missing)}`] : []),
    ...(added.length > 0 ? [`adds ${listed(added)}`] : []),
  ];
  return [{ severity, message: `the translation ${parts.join(' and ')}`, quoted: [...missing, ...added] }];
}
