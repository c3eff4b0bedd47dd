import { groupBy } from '../../../src/core/collections.js';
import { Random } from '../../../src/core/random.js';
import type { DocumentMark } from '../../../src/formats/types.js';
import { documentsOf } from '../../../src/quality/consistency/measures.js';
import type { ConsistencyFinding } from '../../../src/quality/consistency/types.js';
import { stopWordsFor } from '../../../src/text/stem.js';

export interface Plant {
  /** Counted from 1. */
  line: number;
  /** The source word, in lower case. */
  term: string;
  replaced: string;
  word: string;
  occurrences: number;
}

export interface Plot {
  source: string[];
  target: string[];
  marks?: DocumentMark[];
  from: string;
  to: string;
}

const isUnspaced = (language: string) => /^(?:zh|ja)/.test(language);

function longerWords(line: string, language: string): string[] {
  if (!isUnspaced(language)) return line.match(/[\p{L}\p{M}]{4,}/gu) ?? [];
  const words = [...new Intl.Segmenter(language.slice(0, 2), { granularity: 'word' }).segment(line)];
  return words.map(({ segment }) => segment).filter((word) => /^[\p{sc=Han}\p{sc=Katakana}ー]{2,}$/u.test(word));
}

/** The lines in which each longer word stands, once per occurrence. */
function linesOfWords(text: string[], lines: number[], language: string, fold: (word: string) => string) {
  const stopWords = stopWordsFor(language);
  const found = new Map<string, number[]>();
  for (const line of lines) {
    for (const word of longerWords(text[line].replace(/[@#]\S+|https?:\S+/g, ''), language)) {
      if (stopWords.has(word.toLowerCase())) continue;
      found.set(fold(word), [...(found.get(fold(word)) ?? []), line]);
    }
  }
  return found;
}

/**
 * Swaps one occurrence of repeated terms for a word of the same case drawn from `donor`, at most once in a line.
 * Terms are found with no aligner: a source word and a target word that alone stand in exactly the same lines.
 */
export function plantSwaps(plot: Plot, donor: string[], leastLines: number, seed: number) {
  const random = new Random(seed);
  const target = [...plot.target];
  const pool = [...linesOfWords(donor, [...donor.keys()], plot.to, (word) => word).keys()];
  const isCapitalized = (word: string) => /^\p{Lu}/u.test(word);
  const plants: Plant[] = [];
  for (const { lines } of documentsOf(target.length, plot.marks)) {
    const byLines = (found: Map<string, number[]>) => groupBy(found, ([, where]) => where.join());
    const terms = byLines(linesOfWords(plot.source, lines, plot.from, (word) => word.toLowerCase()));
    for (const [key, words] of byLines(linesOfWords(plot.target, lines, plot.to, (word) => word))) {
      const [[replaced, where]] = words;
      const [[term] = [], rival] = terms.get(key) ?? [];
      const line = where[random.below(where.length)];
      if (!term || rival || words.length > 1 || new Set(where).size < leastLines) continue;
      if (target[line] !== plot.target[line]) continue;
      let word = replaced;
      while (word[0] === replaced[0] || isCapitalized(word) !== isCapitalized(replaced)) {
        word = pool[random.below(pool.length)];
      }
      const whole = new RegExp(`(?<![\\p{L}@#])${replaced}(?!\\p{L})`, 'u');
      target[line] = target[line].replace(isUnspaced(plot.to) ? replaced : whole, word);
      plants.push({ line: line + 1, term, replaced, word, occurrences: where.length });
    }
  }
  return { target, plants };
}

/** Runs of `size` lines, each as one document. */
export const windowsOf = ({ source, target, from, to }: Plot, size: number): Plot[] =>
  Array.from({ length: Math.floor(source.length / size) }, (_, index) => {
    const cut = (lines: string[]) => lines.slice(index * size, (index + 1) * size);
    return { source: cut(source), target: cut(target), from, to };
  });

/** Whether a finding for the term sets the planted line against the word that was replaced. */
export const isFound = ({ line, term, replaced }: Plant, findings: ConsistencyFinding[]) =>
  findings.some(({ source, renderings }) => {
    const usual = renderings.find(({ text }) => text.toLowerCase().includes(replaced.slice(0, 4).toLowerCase()));
    const isApart = usual && renderings.some((other) => other !== usual && other.lines.includes(line));
    return isApart && source.toLowerCase().includes(term.slice(0, 4));
  });
