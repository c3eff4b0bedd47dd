import { withRoom } from '../core/arrays.js';
import { NgramTrie, ROOT } from './ngram-trie.js';

export type Statistics = Int32Array | Float64Array;

/** How many n-grams of `order` a sequence of `length` tokens has. */
export const ngramCount = (length: number, order: number): number => Math.max(0, length - order + 1);

/** The n-grams of one segment's references. Each may be matched as often as it occurs in any one of them. */
export class ReferenceNgrams {
  readonly trie: NgramTrie = new NgramTrie();
  /** By n-gram: how often the latest hypothesis matched it. */
  matched: Int32Array = new Int32Array(0);
  private limits: Int32Array = new Int32Array(0);

  constructor(private readonly order: number) {}

  load(references: Int32Array[]): void {
    let capacity = 0;
    for (let index = 0; index < references.length; index++) capacity += references[index].length * this.order;
    this.trie.reset(capacity);
    this.matched = withRoom(this.matched, capacity + 1);
    this.limits = withRoom(this.limits, capacity + 1).fill(0, 0, capacity + 1);
    for (let index = 0; index < references.length; index++) {
      this.matched.fill(0, 0, capacity + 1);
      this.addReference(references[index]);
    }
  }

  /** Writes the clipped matches of each order from `out[at]` on. */
  match(hypothesis: Int32Array, out: Statistics, at: number): void {
    const { trie, matched, limits, order } = this;
    matched.fill(0, 0, trie.size);
    for (let offset = 0; offset < order; offset++) out[at + offset] = 0;
    for (let start = 0; start < hypothesis.length; start++) {
      const longest = Math.min(order, hypothesis.length - start);
      let ngram = ROOT;
      for (let offset = 0; offset < longest; offset++) {
        ngram = trie.find(ngram, hypothesis[start + offset]);
        if (ngram === ROOT) break;
        if (matched[ngram] < limits[ngram]) {
          matched[ngram]++;
          out[at + offset]++;
        }
      }
    }
  }

  private addReference(reference: Int32Array): void {
    const { trie, matched: counts, limits, order } = this;
    for (let start = 0; start < reference.length; start++) {
      const end = Math.min(start + order, reference.length);
      let ngram = ROOT;
      for (let last = start; last < end; last++) {
        ngram = trie.add(ngram, reference[last]);
        if (++counts[ngram] > limits[ngram]) limits[ngram]++;
      }
    }
  }
}
