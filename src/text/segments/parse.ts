import { addTo } from '../../core/collections.js';
import { takeAccessKey } from './access-keys.js';
import type { Syntax } from './grammars.js';
import { type FoundCode, scan } from './scan.js';
import { type Code, type CodeKind, type Content, MARKER, onOneLine, type Segment } from './segment.js';
import { PLAIN_TEXT } from './syntax.js';

/** The marker of each kind around its number. Kinds with one shape count together. */
const SHAPES: Record<Exclude<CodeKind, 'end'>, [before: string, after: string]> = {
  argument: ['{', '}'],
  literal: ['{', '}'],
  start: ['<g', '>'],
  standalone: ['<x', '/>'],
  break: ['<br', '/>'],
  branch: ['<br', '/>'],
};
/** No grammar of plain text finds anything in a line without one of these. */
const SIGN_OF_CODE = /[%{<$&_`\\/*\]]|--|www\./;
const LEADING_SPACE = /^[ \t\n\r]*/;
const TRAILING_SPACE = /(?<![ \t\n\r])[ \t\n\r]*$/;

const hasOuterSpace = (text: string): boolean => text[0] <= ' ' || text[text.length - 1] <= ' ';

/** The white space at the two ends of content, and what lies between. */
export function splitOuterSpace(content: Content): { lead: string; core: Content; trail: string } {
  if (!content.some((part) => typeof part === 'string' && hasOuterSpace(part)))
    return { lead: '', core: content, trail: '' };
  const core = [...content];
  const cut = (at: number, pattern: RegExp): string => {
    const part = core[at];
    if (typeof part !== 'string') return '';
    core[at] = part.replace(pattern, '');
    return pattern.exec(part)?.[0] ?? '';
  };
  return { lead: cut(0, LEADING_SPACE), trail: cut(core.length - 1, TRAILING_SPACE), core };
}

/** The start of each end. One that lacks its partner, or crosses another pair, is made to stand alone. */
function pairTags(codes: FoundCode[]): Map<FoundCode, FoundCode> {
  const starts = new Map<FoundCode, FoundCode>();
  const open: FoundCode[] = [];
  const openById = new Map<string, number[]>();
  const leaveAlone = (code: FoundCode): void => {
    if (code.kind === 'start') openById.get(code.id)?.pop();
    Object.assign(code, { id: `${code.kind} ${code.id}`, kind: 'standalone' });
  };
  for (const code of codes) {
    if (code.kind === 'start') {
      addTo(openById, code.id, open.length);
      open.push(code);
    } else if (code.kind === 'end') {
      const depth = openById.get(code.id)?.pop();
      if (depth === undefined) leaveAlone(code);
      else {
        const [start, ...crossed] = open.splice(depth);
        starts.set(code, start);
        crossed.forEach(leaveAlone);
      }
    }
  }
  open.forEach(leaveAlone);
  return starts;
}

/** Numbers codes in order. A code that `source` has too gets the marker that it has there. */
function withMarkers(found: FoundCode[], source: Code[]): Code[] {
  if (found.length === 0) return [];
  const starts = pairTags(found);
  const counts = new Map<string, number>();
  const newMarker = (kind: keyof typeof SHAPES): string => {
    const [before, after] = SHAPES[kind];
    counts.set(before, (counts.get(before) ?? 0) + 1);
    return before + counts.get(before) + after;
  };
  const unclaimed = new Map<string, string[]>();
  for (const { kind, id, marker } of source.toReversed()) {
    if (kind === 'end') continue;
    newMarker(kind);
    addTo(unclaimed, `${kind} ${id}`, marker);
  }
  const markers = new Map<FoundCode | undefined, string>();
  return found.map((code) => {
    const { kind, id } = code;
    const marker =
      kind === 'end'
        ? `</${markers.get(starts.get(code))?.slice(1)}`
        : (unclaimed.get(`${kind} ${id}`)?.pop() ?? newMarker(kind));
    markers.set(code, marker);
    return { ...code, marker };
  });
}

function withoutKey(text: string, escapes: Segment['escapes'], source?: Segment): Pick<Segment, 'text' | 'accessKey'> {
  const taken = takeAccessKey(text, source?.accessKey);
  if (taken.accessKey === undefined) return taken;
  const wasEscaped = escapes?.[taken.accessKey.mark] === '&amp;';
  // Without its mark, `<_g1>` would pass for a marker.
  return wasEscaped || taken.text.split(MARKER).length !== text.split(MARKER).length ? { text } : taken;
}

export interface ParseOptions {
  /** The segment that this one translates. Codes that the two share get the same markers. */
  source?: Segment;
  /** The language that it is to be translated into, whose plural categories an ICU message gets. */
  into?: string;
}

/** Reads a string into text and codes. */
export function parseSegment(content: Content, syntax: Syntax, { source, into }: ParseOptions = {}): Segment {
  const { parts, escapes } = scan(splitOuterSpace(content).core, syntax, into);
  const codes = withMarkers(
    parts.filter((part) => typeof part !== 'string'),
    source?.codes ?? [],
  );
  let next = 0;
  const text = parts.map((part) => (typeof part === 'string' ? onOneLine(part) : codes[next++].marker)).join('');
  const label = syntax.includes('access-keys') ? withoutKey(text, escapes, source) : { text };
  return { text: label.text, codes, accessKey: label.accessKey, escapes, content, syntax };
}

/** A line in which nothing is a code, as in tokenised text. */
export const verbatimSegment = (text: string): Segment => ({ text, codes: [], content: [text], syntax: [] });

/** A line of plain text, whose outer spaces mean nothing. */
export function parseLine(line: string, options?: ParseOptions): Segment {
  const text = line.trim();
  if (SIGN_OF_CODE.test(text)) return parseSegment([text], PLAIN_TEXT, options);
  return { text, codes: [], content: [text], syntax: PLAIN_TEXT };
}
