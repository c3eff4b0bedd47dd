import { addTo } from '../../../core/collections.js';

/** The kinds of text that speak for a wording. */
export const KINDS = ['drafts', 'options', 'neighbours', 'closest', 'matches', 'source'] as const;
export type Kind = (typeof KINDS)[number];

/** The lengths of n-gram that are counted. One more count is of the word so far. */
const ORDERS = [1, 2, 3, 5];
const LONGEST = 5;
export const COUNTS_PER_KIND = ORDERS.length + 1;
/** Parts the texts. A text that is a whole sentence starts with `START`, as every hypothesis does. */
const GAP = -2;
const START = -1;

/** How many pieces before `place` in a text are the last of those written, up to `most`. */
function contextAt(text: number[], place: number, written: number[], most: number): number {
  let length = 0;
  while (
    length < most &&
    length <= written.length &&
    text[place - 1 - length] === (written[written.length - 1 - length] ?? START)
  )
    length++;
  return length;
}

/** Weighted texts in a model's pieces. The weights of an n-gram's occurrences add up to how often it is expected. */
export class Evidence {
  /** By piece: how often the drafts hold it. */
  readonly expected: Map<number, number> = new Map();
  /** Of the drafts, with the end marker. */
  expectedLength: number = 0;
  /** The pieces that are worth scoring at any step. */
  salient: number[] = [];
  private readonly pieces: number[] = [GAP];
  private readonly kinds: number[] = [0];
  private readonly weights: number[] = [0];
  private readonly places: Map<number, number[]> = new Map();

  add(kind: Kind, pieces: number[], weight: number, isSentence: boolean): void {
    const number = KINDS.indexOf(kind);
    if (kind === 'drafts') this.expectedLength += weight * pieces.length;
    for (const piece of isSentence ? [START, ...pieces, GAP] : [...pieces, GAP]) {
      if (piece !== GAP) addTo(this.places, piece, this.pieces.length);
      if (piece >= 0 && kind === 'drafts') this.expected.set(piece, (this.expected.get(piece) ?? 0) + weight);
      this.pieces.push(piece);
      this.kinds.push(number);
      this.weights.push(weight);
    }
  }

  /** The pieces that follow the last written one, in texts of at least this weight. */
  *continuations(written: number[], leastWeight: number): Generator<number> {
    for (const place of this.places.get(written.at(-1) ?? START) ?? []) {
      if (this.weights[place] >= leastWeight && this.pieces[place + 1] >= 0) yield this.pieces[place + 1];
    }
  }

  /**
   * Writes, for each kind and order, how much more often the n-gram that `piece` would end is expected than it has been
   * written. So nothing is asked for twice. `inWord` pieces of its word come before it.
   */
  countsAfter(written: number[], piece: number, inWord: number, counts: Float32Array): void {
    const add = (kind: number, context: number, weight: number): void => {
      const first = kind * COUNTS_PER_KIND;
      for (let at = 0; at < ORDERS.length && ORDERS[at] <= context + 1; at++) counts[first + at] += weight;
      if (context >= Math.min(inWord, LONGEST)) counts[first + ORDERS.length] += weight;
    };
    counts.fill(0);
    const places = this.places.get(piece);
    if (!places) return;
    for (const place of places)
      add(this.kinds[place], contextAt(this.pieces, place, written, LONGEST), this.weights[place]);
    for (let place = written.indexOf(piece); place >= 0; place = written.indexOf(piece, place + 1)) {
      const context = contextAt(written, place, written, LONGEST);
      for (let kind = 0; kind < KINDS.length; kind++) add(kind, context, -1);
    }
  }
}

/** The length of the longest n-gram that `piece` would repeat. */
export function repeatedBy(written: number[], piece: number): number {
  let longest = 0;
  for (let place = written.indexOf(piece); place >= 0; place = written.indexOf(piece, place + 1)) {
    longest = Math.max(longest, 1 + contextAt(written, place, written, LONGEST));
  }
  return longest;
}
