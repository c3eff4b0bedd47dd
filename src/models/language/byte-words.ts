import { hashPair, withRoom } from '../../core/arrays.js';

// A slot holds two halves of a key, where a long word's bytes are kept, and the word's id.
const KEY = 0;
const SIZED_KEY = 1;
const SPELLING = 2;
const ID = 3;
const SLOT_SIZE = 4;
const LONG = 1 << 31;
export const NO_ID = -1;

/** Remembers the id of each spelling in UTF-8, so that a word becomes a string only the first time. */
export class ByteWords {
  private slots: Int32Array = new Int32Array(1024 * SLOT_SIZE);
  private count = 0;
  private spellings: Int32Array = new Int32Array(1024);
  private used = 0;
  /** Where the word of the last failed search belongs, and its key. */
  private readonly missed: Int32Array = new Int32Array(3);

  /** A word of up to seven bytes is its own key: `low` has the first four, and `high` the rest. */
  findShort(low: number, high: number, length: number): number {
    const { slots } = this;
    const sized = high | (length << 24);
    const mask = slots.length - SLOT_SIZE;
    for (let slot = hashPair(low, sized) & mask; ; slot = (slot + SLOT_SIZE) & mask) {
      if (slots[slot + KEY] === low && slots[slot + SIZED_KEY] === sized) return slots[slot + ID];
      if (slots[slot + SIZED_KEY] === 0) return this.miss(slot, low, sized);
    }
  }

  /** `fours` has the word's `length` bytes, four to an integer and padded with zeros. */
  findLong(hash: number, fours: Int32Array, length: number): number {
    const { slots, spellings } = this;
    const sized = LONG | length;
    const mask = slots.length - SLOT_SIZE;
    for (let slot = hashPair(hash, sized) & mask; ; slot = (slot + SLOT_SIZE) & mask) {
      if (slots[slot + SIZED_KEY] === 0) return this.miss(slot, hash, sized);
      if (slots[slot + KEY] !== hash || slots[slot + SIZED_KEY] !== sized) continue;
      const start = slots[slot + SPELLING];
      let differences = 0;
      for (let at = 0; at <= length >> 2; at++) differences |= spellings[start + at] ^ fours[at];
      if (differences === 0) return slots[slot + ID];
    }
  }

  /** Gives an id to the word that was just not found. */
  addMissed(id: number, fours: Int32Array): void {
    const { slots, missed, used } = this;
    const slot = missed[0];
    slots[slot + KEY] = missed[1];
    slots[slot + SIZED_KEY] = missed[2];
    slots[slot + SPELLING] = used;
    slots[slot + ID] = id;
    if (missed[2] & LONG) {
      this.used += ((missed[2] & ~LONG) >> 2) + 1;
      this.spellings = withRoom(this.spellings, this.used);
      for (let at = used; at < this.used; at++) this.spellings[at] = fours[at - used];
    }
    if (++this.count * 3 * SLOT_SIZE > slots.length) this.grow();
  }

  private miss(slot: number, key: number, sized: number): number {
    this.missed[0] = slot;
    this.missed[1] = key;
    this.missed[2] = sized;
    return NO_ID;
  }

  private grow(): void {
    const old = this.slots;
    const slots = new Int32Array(old.length * 2);
    const mask = slots.length - SLOT_SIZE;
    for (let from = 0; from < old.length; from += SLOT_SIZE) {
      if (old[from + SIZED_KEY] === 0) continue;
      let slot = hashPair(old[from + KEY], old[from + SIZED_KEY]) & mask;
      while (slots[slot + SIZED_KEY] !== 0) slot = (slot + SLOT_SIZE) & mask;
      for (let field = 0; field < SLOT_SIZE; field++) slots[slot + field] = old[from + field];
    }
    this.slots = slots;
  }
}
