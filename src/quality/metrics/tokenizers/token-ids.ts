import { powerOfTwoAbove, withRoom } from '../../../core/arrays.js';

const FIRST_CAPACITY = 2 ** 12;

/**
 * Numbers tokens from 0 in order of arrival. Unlike `Vocabulary` it reads units and takes a whole line in one call,
 * which makes BLEU about a tenth faster.
 */
export class TokenIds {
  private size = 0;
  private units: Uint16Array = new Uint16Array(8 * FIRST_CAPACITY);
  private starts: Int32Array = new Int32Array(FIRST_CAPACITY);
  private hashes: Int32Array = new Int32Array(FIRST_CAPACITY);
  /** Open-addressed table of id + 1. */
  private slots: Int32Array = new Int32Array(2 * FIRST_CAPACITY);

  /** Fills `ids` for the tokens of `line` whose starts and ends are in `bounds`. */
  number(line: Uint16Array, bounds: Int32Array, ids: Int32Array): void {
    if (ids.length === 0) return;
    const mostUnits = this.starts[this.size] + bounds[2 * ids.length - 1];
    if (mostUnits > this.units.length || this.size + ids.length >= this.starts.length) this.grow(mostUnits, ids.length);
    this.numberWithinRoom(line, bounds, ids);
  }

  /** Forgets every token. */
  clear(): void {
    if (this.slots.length === 2 * FIRST_CAPACITY) this.slots.fill(0);
    else {
      this.slots = new Int32Array(2 * FIRST_CAPACITY);
      this.starts = new Int32Array(FIRST_CAPACITY);
    }
    this.size = 0;
  }

  private numberWithinRoom(line: Uint16Array, bounds: Int32Array, ids: Int32Array): void {
    const { units, starts, hashes, slots } = this;
    const mask = slots.length - 1;
    for (let token = 0; token < ids.length; token++) {
      const start = bounds[2 * token];
      const end = bounds[2 * token + 1];
      let hash = end - start;
      for (let at = start; at < end; at++) hash = Math.imul(hash ^ line[at], 0x01000193);
      hash ^= hash >>> 15;
      let slot = hash & mask;
      for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
        const shift = starts[slots[slot] - 1] - start;
        if (starts[slots[slot]] !== end + shift) continue;
        let at = start;
        while (at < end && units[at + shift] === line[at]) at++;
        if (at === end) break;
      }
      if (slots[slot] === 0) {
        let used = starts[this.size];
        for (let at = start; at < end; at++) units[used++] = line[at];
        hashes[this.size++] = hash;
        starts[this.size] = used;
        slots[slot] = this.size;
      }
      ids[token] = slots[slot] - 1;
    }
  }

  private grow(units: number, newTokens: number): void {
    this.units = withRoom(this.units, 4 * units);
    this.starts = withRoom(this.starts, 4 * (this.size + newTokens));
    this.hashes = withRoom(this.hashes, this.starts.length);
    this.slots = new Int32Array(powerOfTwoAbove(2 * this.starts.length));
    const { slots, hashes } = this;
    for (let id = 0; id < this.size; id++) {
      let slot = hashes[id] & (slots.length - 1);
      while (slots[slot] !== 0) slot = (slot + 1) & (slots.length - 1);
      slots[slot] = id + 1;
    }
  }
}
