import { withRoom } from './arrays.js';
import { Vocabulary } from './vocabulary.js';

const MAX_WORDS = 2 ** 18;
const LONGEST_KEPT = 64;

/** Remembers an integer for each spelling, in bounded memory, so that most words are never cut out of their text. */
export class WordCache {
  private words: Vocabulary = new Vocabulary();
  private values: Int32Array = new Int32Array(256);

  constructor(private readonly compute: (word: string) => number) {}

  get(text: string, start: number, end: number): number {
    if (end - start > LONGEST_KEPT) return this.compute(text.slice(start, end));
    const known = this.words.size;
    const id = this.words.add(text, start, end);
    if (id < known) return this.values[id];
    this.values = withRoom(this.values, id + 1);
    this.values[id] = this.compute(text.slice(start, end));
    if (id === MAX_WORDS) this.words = new Vocabulary();
    return this.values[id];
  }
}
