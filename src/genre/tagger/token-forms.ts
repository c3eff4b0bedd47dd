import { normalizeWord } from '../../text/normalize.js';
import type { TokenKind } from '../../text/tokenize.js';

/** Longer tokens are read up to here. */
export const LONGEST_TOKEN = 40;
/** Only the start of a longer document is read, which bounds the memory that any one can take. */
export const MOST_CHARACTERS_READ = 2 ** 22;

/** What a token that is no function word looks like. The names hold a space, which no token does. */
export const SHAPES = [
  'start of text',
  'end of text',
  'line break',
  'a word',
  'a Capitalised word',
  'a word in CAPITALS',
  'a number',
  'a four-digit number',
  'a mark',
  'a symbol',
  'an emoticon',
  'an address or @name',
  'a placeholder or tag',
] as const;
export type Shape = (typeof SHAPES)[number];

const SHAPE_OF_KIND: Record<TokenKind, Shape> = {
  word: 'a word',
  number: 'a number',
  punctuation: 'a mark',
  symbol: 'a symbol',
  emoticon: 'an emoticon',
  address: 'an address or @name',
  placeholder: 'a placeholder or tag',
};

export function shapeOf(token: string, kind: TokenKind): Shape {
  if (kind === 'number' && /^\d{4}$/.test(token)) return 'a four-digit number';
  if (kind !== 'word' || token[0] === token[0].toLowerCase()) return SHAPE_OF_KIND[kind];
  return token.length > 1 && token === token.toUpperCase() ? 'a word in CAPITALS' : 'a Capitalised word';
}

/** A token without what depends on the keyboard or the case: the style of quotes and dashes tells sources apart. */
export function plainForm(token: string): string {
  const lower = token.toLowerCase();
  if (/^[ -~]*$/.test(lower)) return lower;
  return normalizeWord(lower)
    .replace(/[‘’‚´]/g, "'")
    .replace(/[“”„«»]/g, '"')
    .replace(/[–—]/g, '-')
    .replace('…', '...');
}

export const PARTS_PER_WORD = 3;

/** The start of a word, which is near its stem, and two endings, which show its grammar. `-` marks the cut. */
export function wordParts(form: string): string[] {
  if (form.length < 4) return [];
  return [`${form.slice(0, 5)}-`, `-${form.slice(-3)}`, `-${form.slice(-2)}`];
}
