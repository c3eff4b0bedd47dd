import { hashPair, sharedArray } from './arrays.js';

const FIELDS = 3;

/** Numbers pairs of integers from 0 in order of arrival, on shared memory. A Map would stop at 16 million. */
export class PairMap {
  size = 0;

  /** `slots` of another map wraps it for reading. */
  constructor(public slots: Int32Array = sharedArray(Int32Array, 1024 * FIELDS)) {}

  /** The pair's number, or -1. */
  find(first: number, second: number): number {
    return this.slots[this.slotOf(first, second) + 2] - 1;
  }

  add(first: number, second: number): number {
    const slot = this.slotOf(first, second);
    if (this.slots[slot + 2] !== 0) return this.slots[slot + 2] - 1;
    this.store(slot, first, second, ++this.size);
    if (this.size * FIELDS * 1.5 > this.slots.length) this.grow();
    return this.size - 1;
  }

  private store(slot: number, first: number, second: number, entry: number): void {
    this.slots[slot] = first;
    this.slots[slot + 1] = second;
    this.slots[slot + 2] = entry;
  }

  private slotOf(first: number, second: number): number {
    const { slots } = this;
    const mask = slots.length / FIELDS - 1;
    for (let place = hashPair(first, second) & mask; ; place = (place + 1) & mask) {
      const slot = place * FIELDS;
      if (slots[slot + 2] === 0 || (slots[slot] === first && slots[slot + 1] === second)) return slot;
    }
  }

  private grow(): void {
    const old = this.slots;
    this.slots = sharedArray(Int32Array, old.length * 2);
    for (let slot = 0; slot < old.length; slot += FIELDS) {
      if (old[slot + 2] !== 0)
        this.store(this.slotOf(old[slot], old[slot + 1]), old[slot], old[slot + 1], old[slot + 2]);
    }
  }
}
