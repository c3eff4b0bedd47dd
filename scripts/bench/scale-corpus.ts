import { appendFileSync } from 'node:fs';
import { hashPair } from '../../src/core/arrays.js';
import { setLines } from './engine-data.js';

const WORD = /\p{L}{2,}/gu;
/** Commoner words are mostly function words, which a larger corpus has no more of. */
const COMMON_COUNT = 1000;
const SPELLINGS = 4;
const NEW_RARE_WORD_EVERY = 3;
const SPLICE_EVERY = 4;

const draw = (one: number, other: number, choices: number): number =>
  (hashPair(hashPair(one, other), 1) >>> 8) % choices;
const countWords = (line: string): number => line.split(' ').length;

/** Rewrites a line for one copy of the corpus. Within a copy a word is always spelt the same. */
function respellerOf(lines: string[]): (line: string, copy: number) => string {
  const words = new Map<string, { id: number; count: number }>();
  for (const line of lines) {
    for (const word of line.toLowerCase().match(WORD) ?? []) {
      const entry = words.get(word) ?? { id: words.size, count: 0 };
      entry.count++;
      words.set(word, entry);
    }
  }
  const spellingOf = (word: string, copy: number): number => {
    const { id, count } = words.get(word.toLowerCase()) ?? { id: 0, count: COMMON_COUNT };
    if (copy === 0 || count >= COMMON_COUNT) return 0;
    if (count > 1) return draw(id, copy, SPELLINGS);
    return draw(id, copy, NEW_RARE_WORD_EVERY) === 0 ? copy : 0;
  };
  // The letters go into the middle, as a stemmer would drop an ending.
  const respell = (word: string, spelling: number): string =>
    spelling === 0 ? word : `${word.slice(0, 2)}${String.fromCharCode(96 + spelling)}q${word.slice(2)}`;
  return (line, copy) => line.replace(WORD, (word) => respell(word, spellingOf(word, copy)));
}

/**
 * Writes `stem.{de,en,docs}` with at least `words` words a side, from copies of the German-English training text.
 * Each copy respells most words in its own way and joins other neighbouring lines, so words and phrases keep coming.
 */
export function writeScaleCorpus(stem: string, words: number): { pairs: number; words: number[] } {
  const marks = setLines('train.docs.gz');
  const sides = ['de', 'en'].map((language) => {
    const lines = setLines(`train.${language}.gz`);
    return { language, lines, respell: respellerOf(lines), words: 0 };
  });
  const isShort = (): boolean => sides.some((side) => side.words < words);
  let pairs = 0;
  for (let copy = 0; isShort(); copy++) {
    const groups: number[][] = [];
    for (let row = 0; row < marks.length && isShort(); ) {
      const isSpliced = marks[row] === marks[row + 1] && draw(row, copy, SPLICE_EVERY) === 0;
      const rows = isSpliced ? [row + 1, row] : [row];
      for (const side of sides) for (const at of rows) side.words += countWords(side.lines[at]);
      groups.push(rows);
      row += rows.length;
    }
    const append = (suffix: string, lineOf: (rows: number[]) => string): void =>
      appendFileSync(`${stem}.${suffix}`, groups.map((rows) => `${lineOf(rows)}\n`).join(''));
    append('docs', ([row]) => `${marks[row]}-${copy}`);
    for (const { language, lines, respell } of sides) {
      append(language, (rows) => respell(rows.map((row) => lines[row]).join(' '), copy));
    }
    pairs += groups.length;
  }
  return { pairs, words: sides.map((side) => side.words) };
}
