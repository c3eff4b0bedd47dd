import { Random } from '../../../src/core/random.js';
import type { LanguageModel } from '../../../src/models/language/language-model.js';

export function stateAfterWords(model: LanguageModel, words: Iterable<number>) {
  let state = model.beginState;
  for (const word of words) {
    model.score(state, word);
    state = model.nextState;
  }
  return state;
}

export function sentenceScore(model: LanguageModel, words: Iterable<number>) {
  let state = model.beginState;
  let total = 0;
  for (const word of words) {
    total += model.score(state, word);
    state = model.nextState;
  }
  return total + model.scoreEnd(state);
}

/** The probability of the known words, the unknown word and the end, together. */
export function massAfter(model: LanguageModel, state: number, knownWords: Iterable<number>) {
  let mass = Math.exp(model.scoreEnd(state)) + Math.exp(model.score(state, -1));
  for (const word of knownWords) mass += Math.exp(model.score(state, word));
  return mass;
}

/** Sentences of the word ids `first … first + words`, low ones more often. */
export function randomSentences(seed: number, count: number, words: number, first = 0) {
  const random = new Random(seed);
  return Array.from({ length: count }, () =>
    Int32Array.from({ length: 1 + random.below(9) }, () => first + Math.floor(words * random.next() ** 3)),
  );
}

/** The textbook back-off rule on the rows of an ARPA file, in log10. */
export function plainArpaScorer(text: string) {
  const rows = new Map<string, [number, number]>();
  let order = 0;
  for (const line of text.split('\n')) {
    order = Number(/^\\(\d+)-grams:/.exec(line)?.[1] ?? order);
    const [probability, ngram, backoff = '0'] = line.split('\t');
    if (ngram) rows.set(ngram, [Number(probability), Number(backoff)]);
  }
  const score = (words: string[]): number =>
    rows.get(words.join(' '))?.[0] ??
    (rows.get(words.slice(0, -1).join(' '))?.[1] ?? 0) + (words.length === 1 ? -100 : score(words.slice(1)));
  const scoreSentence = (words: string[]) => {
    const marked = ['<s>', ...words.map((word) => (rows.has(word) ? word : '<unk>')), '</s>'];
    return marked.slice(1).reduce((sum, _, at) => sum + score(marked.slice(Math.max(0, at + 2 - order), at + 2)), 0);
  };
  return { rows, scoreSentence };
}
