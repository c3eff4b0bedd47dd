import { addTo, highest } from '../../core/collections.js';
import { idf } from '../../core/tf-idf.js';
import type { Pair } from './prompt.js';

const LATEST = 2;
const ALIKE = 2;

const segmenter = new Intl.Segmenter('und', { granularity: 'word' });
const wordsOf = (text: string): Set<string> =>
  new Set([...segmenter.segment(text.toLowerCase())].flatMap(({ segment, isWordLike }) => (isWordLike ? segment : [])));

/** How a document has been translated so far. */
export class Renderings {
  private readonly pairs: Pair[] = [];
  private readonly placesOfWord: Map<string, number[]> = new Map();

  add(pair: Pair): void {
    for (const word of wordsOf(pair.source)) addTo(this.placesOfWord, word, this.pairs.length);
    this.pairs.push(pair);
  }

  /** The latest pairs, and before them those that share the most rare words with the text. In the document's order. */
  bearingOn(text: string): Pair[] {
    const { pairs } = this;
    const overlaps = new Float64Array(pairs.length);
    for (const word of wordsOf(text)) {
      const places = this.placesOfWord.get(word) ?? [];
      for (const place of places) overlaps[place] += idf(places.length, pairs.length + 1) ** 2;
    }
    const alike = highest(pairs.length - LATEST, ALIKE, (place) => overlaps[place]);
    return pairs.filter((_, place) => place >= pairs.length - LATEST || (alike.includes(place) && overlaps[place] > 0));
  }
}
