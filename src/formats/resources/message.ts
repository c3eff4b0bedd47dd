import type { Syntax } from '../../text/segments/grammars.js';
import { type Content, type SegmentLabels, textOfContent } from '../../text/segments/segment.js';
import { flatten } from '../spacing.js';
import type { LanguagePair, Unit, Variant } from '../types.js';

/** One string of a file, or one plural form of it. Without a `state` it is to be translated. */
export interface Message extends SegmentLabels {
  /** In a file of one language, its only text. */
  source: Content;
  target?: Content;
  syntax: Syntax;
  line: number;
  document?: string;
  /** A subtitle that carries on the sentence of the one before. */
  isContinuation?: boolean;
}

export interface Translation {
  /** Absent if the message is left untranslated. */
  content?: Content;
  origin?: 'memory' | 'repaired' | 'machine' | 'source';
  /** How alike its source and the memory's are, from 0 to 1. */
  match?: number;
  /** The stored pair that it is 75 to 99% like. */
  nearMatch?: { source: string; target: string };
  /** Why it was left untranslated, or needs a look. */
  problems?: string[];
}

export const matchPercent = ({ match = 1 }: Translation): number => Math.round(match * 100);

export const isOpen = ({ state = 'new' }: Message): boolean => state === 'new' || state === 'fuzzy';

export const labelsOf = ({ key, context, plural, state, maxLength, seconds, flags }: SegmentLabels): SegmentLabels => ({
  key,
  context,
  plural,
  state,
  maxLength,
  seconds,
  flags,
});

export const lineOf = (content: Content): string => flatten(textOfContent(content));

/** A message for the corpus readers. `languages` are those that a bilingual file declares. */
export function unitOf(message: Message, languages?: LanguagePair): Unit {
  const { source, target = [], state, line, document } = message;
  const isDraft = target.length === 0 || (state !== 'final' && state !== 'locked');
  const variants: Variant[] = languages
    ? [
        { text: lineOf(source), content: source, language: languages.from, role: 'source' },
        { text: lineOf(target), content: target, language: languages.to, role: 'target', isDraft },
      ]
    : [{ text: lineOf(source), content: source, role: 'only' }];
  return { variants, line, document, labels: labelsOf(message) };
}
