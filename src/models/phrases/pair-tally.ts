import { hashPair, withRoom } from '../../core/arrays.js';
import { REORDERING_SCORES } from './record.js';
import { MAX_PHRASE_LENGTH } from './suffix-array.js';

const COUNT = 0;
const LENGTH = 1;
const POSITION = 2;
const SLOT = 3;
const FIRST_VARIANT = 4;
const ORIENTATION_COUNTS = 5;
const PAIR_FIELDS = ORIENTATION_COUNTS + REORDERING_SCORES;

// A variant is one way of linking a pair's words: a 7 × 7 grid of bits, in two integers.
const LOW_BITS = 0;
const HIGH_BITS = 1;
const VARIANT_COUNT = 2;
const VARIANT_SOURCE = 3;
const VARIANT_TARGET = 4;
const NEXT_VARIANT = 5;
const VARIANT_FIELDS = 6;
const NO_VARIANT = -1;

export const LOW_GRID_ROWS = 4;

/** Counts the translations of one source phrase. It is reused from phrase to phrase. */
export class PairTally {
  size = 0;
  private pairs: Int32Array = new Int32Array(64 * PAIR_FIELDS);
  private variants: Int32Array = new Int32Array(64 * VARIANT_FIELDS);
  private variantsUsed = 0;
  private slots: Int32Array = new Int32Array(128);

  constructor(private readonly targetWords: Int32Array) {}

  clear(): void {
    for (let pair = 0; pair < this.size; pair++) this.slots[this.pairs[pair * PAIR_FIELDS + SLOT]] = 0;
    this.size = 0;
    this.variantsUsed = 0;
  }

  /** Counts an occurrence of the target phrase at `position`, and returns the number of its pair. */
  add(position: number, length: number, previous: number, next: number): number {
    const slot = this.slotOf(position, length);
    const pair = this.slots[slot] === 0 ? this.addPair(slot, position, length) : this.slots[slot] - 1;
    const row = pair * PAIR_FIELDS;
    this.pairs[row + COUNT]++;
    this.pairs[row + ORIENTATION_COUNTS + previous]++;
    this.pairs[row + ORIENTATION_COUNTS + next]++;
    return pair;
  }

  addVariant(pair: number, lowBits: number, highBits: number, sourcePosition: number, targetPosition: number): void {
    const head = pair * PAIR_FIELDS + FIRST_VARIANT;
    let { variants } = this;
    for (let variant = this.pairs[head]; variant !== NO_VARIANT; variant = variants[variant + NEXT_VARIANT]) {
      if (variants[variant + LOW_BITS] !== lowBits || variants[variant + HIGH_BITS] !== highBits) continue;
      variants[variant + VARIANT_COUNT]++;
      return;
    }
    const variant = this.variantsUsed;
    this.variantsUsed += VARIANT_FIELDS;
    if (this.variantsUsed > variants.length) variants = this.variants = withRoom(variants, this.variantsUsed);
    variants[variant + LOW_BITS] = lowBits;
    variants[variant + HIGH_BITS] = highBits;
    variants[variant + VARIANT_COUNT] = 1;
    variants[variant + VARIANT_SOURCE] = sourcePosition;
    variants[variant + VARIANT_TARGET] = targetPosition;
    variants[variant + NEXT_VARIANT] = this.pairs[head];
    this.pairs[head] = variant;
  }

  count(pair: number): number {
    return this.pairs[pair * PAIR_FIELDS + COUNT];
  }

  targetLength(pair: number): number {
    return this.pairs[pair * PAIR_FIELDS + LENGTH];
  }

  orientationCount(pair: number, orientation: number): number {
    return this.pairs[pair * PAIR_FIELDS + ORIENTATION_COUNTS + orientation];
  }

  sourcePosition(variant: number): number {
    return this.variants[variant + VARIANT_SOURCE];
  }

  targetPosition(variant: number): number {
    return this.variants[variant + VARIANT_TARGET];
  }

  /** The most frequent links. Moses breaks ties separately for each direction, by the greater list of links. */
  bestVariant(pair: number, bySourceWord: boolean): number {
    const { variants } = this;
    let best = this.pairs[pair * PAIR_FIELDS + FIRST_VARIANT];
    for (let other = variants[best + NEXT_VARIANT]; other !== NO_VARIANT; other = variants[other + NEXT_VARIANT]) {
      const lead = variants[other + VARIANT_COUNT] - variants[best + VARIANT_COUNT];
      if (lead > 0 || (lead === 0 && this.listLinks(other, bySourceWord) > this.listLinks(best, bySourceWord))) {
        best = other;
      }
    }
    return best;
  }

  /** Each word's partners as digits, then a space: such strings compare as the lists do. */
  private listLinks(variant: number, bySourceWord: boolean): string {
    let list = '';
    for (let word = 0; word < MAX_PHRASE_LENGTH; word++) {
      for (let partner = 0; partner < MAX_PHRASE_LENGTH; partner++) {
        const [source, target] = bySourceWord ? [word, partner] : [partner, word];
        const bits = this.variants[variant + (source < LOW_GRID_ROWS ? LOW_BITS : HIGH_BITS)];
        if ((bits >>> ((source % LOW_GRID_ROWS) * MAX_PHRASE_LENGTH + target)) & 1) list += partner;
      }
      list += ' ';
    }
    return list;
  }

  private slotOf(position: number, length: number): number {
    const { targetWords, slots, pairs } = this;
    let hash = length;
    for (let at = 0; at < length; at++) hash = hashPair(hash, targetWords[position + at]);
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) return slot;
      const row = (slots[slot] - 1) * PAIR_FIELDS;
      if (pairs[row + LENGTH] !== length) continue;
      let same = 0;
      while (same < length && targetWords[pairs[row + POSITION] + same] === targetWords[position + same]) same++;
      if (same === length) return slot;
    }
  }

  private addPair(slot: number, position: number, length: number): number {
    const row = this.size++ * PAIR_FIELDS;
    if (row === this.pairs.length) this.pairs = withRoom(this.pairs, row + PAIR_FIELDS);
    const { pairs } = this;
    for (let field = 0; field < PAIR_FIELDS; field++) pairs[row + field] = 0;
    pairs[row + LENGTH] = length;
    pairs[row + POSITION] = position;
    pairs[row + SLOT] = slot;
    pairs[row + FIRST_VARIANT] = NO_VARIANT;
    this.slots[slot] = this.size;
    if (this.size * 2 > this.slots.length) this.growSlots();
    return this.size - 1;
  }

  private growSlots(): void {
    this.slots = new Int32Array(this.slots.length * 2);
    for (let pair = 0; pair < this.size; pair++) {
      const row = pair * PAIR_FIELDS;
      this.pairs[row + SLOT] = this.slotOf(this.pairs[row + POSITION], this.pairs[row + LENGTH]);
      this.slots[this.pairs[row + SLOT]] = pair + 1;
    }
  }
}
