import { DASH, DIGIT, ISOLATED, isWhiteSpace, LETTER, MARK, type TokenizerRules } from './scanner.js';

function classifyAscii(character: string): number {
  if (character > '~' || character < '!' || /[A-Za-z']/.test(character)) return LETTER;
  if (character >= '0' && character <= '9') return DIGIT;
  if (character === '.' || character === ',') return MARK;
  return character === '-' ? DASH : ISOLATED;
}

function classifyUnicode(character: string): number {
  if (/\p{N}/u.test(character)) return DIGIT;
  if (/\p{P}/u.test(character)) return MARK;
  return /\p{S}/u.test(character) ? ISOLATED : LETTER;
}

function undoMarkup(line: string): string {
  if (!/[<&\n]/.test(line)) return line;
  let end = line.length;
  while (isWhiteSpace(line.charCodeAt(end - 1))) end--;
  return line
    .slice(0, end)
    .replaceAll('<skipped>', '')
    .replaceAll('-\n', '')
    .replaceAll('&quot;', '"')
    .replaceAll('&amp;', '&')
    .replaceAll('&lt;', '<')
    .replaceAll('&gt;', '>');
}

// sacreBLEU's ranges as they take effect: the one meant for U+20000 onwards covers U+2001 to U+2A6D.
const CHINESE =
  /[\u2001-\u2a6d\u2e80-\u2fdf\u2ff0-\u303f\u3100-\u312f\u31a0-\u31ef\u3200-\u4db5\u4e00-\u9fbb\uf900-\ufa2d\ufa30-\ufa6a\ufa70-\ufad9\ufe10-\ufe1f\ufe30-\ufe4f\uff00-\uffef]/;

/** The tokenisers of published scores. Their quirks are part of the definition. */
export const TOKENIZERS = {
  '13a': { classify: classifyAscii, rewrite: undoMarkup, isPadded: true },
  intl: { classify: classifyUnicode, keepsLeadingSpace: true },
  zh: { classify: (character: string): number => (CHINESE.test(character) ? ISOLATED : classifyAscii(character)) },
  char: { classify: (): number => ISOLATED },
  none: { classify: (): number => LETTER },
} satisfies Record<string, TokenizerRules>;

export type TokenizerName = keyof typeof TOKENIZERS;
