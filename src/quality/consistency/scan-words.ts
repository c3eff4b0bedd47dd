import { primaryLanguage } from '../../text/language.js';
import { stopWordsFor } from '../../text/stem.js';
import { scanTokens, type TokenKind, type TokenVisitor } from '../../text/tokenize.js';

/** Intl.Segmenter slows down quadratically, so it gets long lines in pieces. */
const SEGMENTED_AT_ONCE = 500;

type Token = [start: number, end: number, kind: TokenKind];

/** The segmenter leaves a word that its dictionary lacks, as `文档` and `加载` are, in single characters. */
function withLoneCharactersPaired(line: string, words: Token[]): Token[] {
  const isLone = ([start, end]: Token): boolean =>
    end - start === 1 && /\p{sc=Han}/u.test(line[start]) && !stopWordsFor('zh').has(line[start]);
  const paired: Token[] = [];
  for (const word of words) {
    const last = paired.at(-1);
    if (last?.[1] === word[0] && isLone(last) && isLone(word)) last[1] = word[1];
    else paired.push(word);
  }
  return paired;
}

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
    const words: Token[] = [];
    const addToken: TokenVisitor = (start, end, kind) => {
      const last = words.at(-1);
      if (last?.[1] === start && last[2] === 'word' && kind === 'word' && !wordStarts.has(start)) last[1] = end;
      else words.push([start, end, kind]);
    };
    scanTokens(line, language, addToken, false);
    for (const word of primary === 'zh' ? withLoneCharactersPaired(line, words) : words) visit(...word);
  };
}
