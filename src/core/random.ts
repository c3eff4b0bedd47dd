import { hashPair } from './arrays.js';

/** A seeded generator (xorshift128). Give each shard or document its own `stream`, so that order cannot matter. */
export class Random {
  // A typed array keeps the words as machine integers on every platform.
  private readonly state: Int32Array = new Int32Array(4);

  constructor(seed: number, stream: number = 0) {
    let mixed = hashPair(hashPair(seed, 0x5bd1e995), stream);
    for (let word = 0; word < 4; word++) {
      mixed = hashPair(mixed, word + 1);
      this.state[word] = mixed;
    }
  }

  /** Uniform in [0, 1). */
  next(): number {
    const state = this.state;
    const oldest = state[0] ^ (state[0] << 11);
    const newest = state[3];
    state[0] = state[1];
    state[1] = state[2];
    state[2] = newest;
    state[3] = newest ^ (newest >>> 19) ^ oldest ^ (oldest >>> 8);
    return (state[3] >>> 0) / 4294967296;
  }

  /** A whole number in [0, limit). */
  below(limit: number): number {
    return Math.floor(this.next() * limit);
  }

  /** Shuffles in place. */
  shuffle<Items extends { length: number; [index: number]: unknown }>(items: Items): Items {
    for (let last = items.length - 1; last > 0; last--) {
      const other = this.below(last + 1);
      const item = items[last];
      items[last] = items[other];
      items[other] = item;
    }
    return items;
  }
}
