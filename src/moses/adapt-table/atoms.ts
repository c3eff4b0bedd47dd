import { unescapeMoses } from '../../text/moses-escape.js';

const BRACKETS: Record<string, string> = { lrb: '(', rrb: ')', lsb: '[', rsb: ']', lcb: '{', rcb: '}' };
/** Scripts that are written without spaces, so that each tokeniser cuts them in its own way. */
const UNSPACED = '\\u0e00-\\u0eff\\u1000-\\u109f\\u1780-\\u17ff\\u3040-\\u30ff\\u3400-\\u9fff';
const ATOM = new RegExp(`[^\\P{L}${UNSPACED}]+|\\p{N}+|\\S`, 'gu');
const NOT_ASCII = /[^ -~]/;

/** Accents go too: lower-casers and normalisers disagree on them. */
function foldUnicode(text: string): string {
  return text
    .replace(/[‘’‚´]/g, "'")
    .normalize('NFKD')
    .replace(/[\p{M}\p{Cf}]/gu, '')
    .toLowerCase()
    .replace(/[“”„«»]/g, '"')
    .replace(/\p{Pd}/gu, '-')
    .replace(/ς/g, 'σ')
    .replace(/ı/g, 'i');
}

/**
 * Text as runs of letters, runs of digits and single other characters, without case or Moses escapes. Tokenisers
 * rarely cut inside these, so a raw sentence and a phrase from any of them agree.
 */
export function atomsOf(text: string): string[] {
  const plain = unescapeMoses(text);
  const folded = (NOT_ASCII.test(plain) ? foldUnicode(plain) : plain.toLowerCase()).replace(
    /@([-/.,])@|-([lr][rsc]b)-|``|''/g,
    (_, joiner?: string, bracket?: string) => joiner ?? (bracket ? BRACKETS[bracket] : '"'),
  );
  return folded.match(ATOM) ?? [];
}
