import { hashPair, powerOfTwoAbove } from '../../core/arrays.js';

/** The empty n-gram, which is also the answer for one that is absent. */
export const ROOT = 0;

/** Numbers n-grams from 1 by their prefix and last token. Its memory is reused from one segment to the next. */
export class NgramTrie {
  /** Counts the root. */
  size = 1;
  private mask = 0;
  /** Most n-grams have one extension. It is kept here, and only further ones are hashed. */
  private firstChildren: Int32Array = new Int32Array(1);
  private slots: Int32Array = new Int32Array(1);
  prefixes: Int32Array = new Int32Array(1);
  lastTokens: Int32Array = new Int32Array(1);

  /** Empties the trie and makes room for `capacity` n-grams. */
  reset(capacity: number): void {
    const slotCount = powerOfTwoAbove(2 * capacity + 2);
    if (slotCount > this.slots.length) {
      this.slots = new Int32Array(slotCount);
      this.firstChildren = new Int32Array(slotCount / 2);
      this.prefixes = new Int32Array(slotCount / 2);
      this.lastTokens = new Int32Array(slotCount / 2);
    } else {
      this.slots.fill(ROOT, 0, slotCount);
      this.firstChildren.fill(ROOT, 0, this.size);
    }
    this.mask = (slotCount - 1) | 0;
    this.size = 1;
  }

  find(prefix: number, token: number): number {
    const first = this.firstChildren[prefix];
    return first === ROOT || this.lastTokens[first] === token ? first : this.slots[this.slotOf(prefix, token)];
  }

  add(prefix: number, token: number): number {
    const { firstChildren, lastTokens, size } = this;
    const first = firstChildren[prefix];
    if (first === ROOT) firstChildren[prefix] = size;
    else {
      if (lastTokens[first] === token) return first;
      const slot = this.slotOf(prefix, token);
      if (this.slots[slot] !== ROOT) return this.slots[slot];
      this.slots[slot] = size;
    }
    this.prefixes[size] = prefix;
    lastTokens[size] = token;
    this.size = size + 1;
    return size;
  }

  private slotOf(prefix: number, token: number): number {
    const { slots, prefixes, lastTokens, mask } = this;
    for (let slot = hashPair(prefix, token) & mask; ; slot = (slot + 1) & mask) {
      const ngram = slots[slot];
      if (ngram === ROOT || (prefixes[ngram] === prefix && lastTokens[ngram] === token)) return slot;
    }
  }
}
