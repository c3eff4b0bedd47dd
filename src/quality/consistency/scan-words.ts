import { primaryLanguage } from '../../text/language.js';
import { scanTokens, type TokenKind, type TokenVisitor } from '../../text/tokenize.js';

/** Intl.Segmenter slows down quadratically, so it gets long lines in pieces. */
const SEGMENTED_AT_ONCE = 500;

/** A tokeniser that splits at hyphens, and gives Chinese and Japanese as words rather than characters. */
export function wordScanner(language: string): (line: string, visit: TokenVisitor) => void {
  const primary = primaryLanguage(language);
  if (primary !== 'zh' && primary !== 'ja') return (line, visit) => scanTokens(line, language, visit, false);
  const segmenter = new Intl.Segmenter(primary, { granularity: 'word' });
  return (line, visit) => {
    const wordStarts = new Set<number>();
    for (let from = 0; from < line.length; from += SEGMENTED_AT_ONCE) {
      for (const { index } of segmenter.segment(line.slice(from, from + SEGMENTED_AT_ONCE)))
        wordStarts.add(from + index);
    }
    const words: [start: number, end: number, kind: TokenKind][] = [];
    const addToken: TokenVisitor = (start, end, kind) => {
      const last = words.at(-1);
      if (last?.[1] === start && last[2] === 'word' && kind === 'word' && !wordStarts.has(start)) last[1] = end;
      else words.push([start, end, kind]);
    };
    scanTokens(line, language, addToken, false);
    for (const word of words) visit(...word);
  };
}
