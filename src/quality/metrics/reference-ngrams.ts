import { withRoom } from '../../core/arrays.js';
import { NgramTrie, ROOT } from './ngram-trie.js';

export type Statistics = Int32Array | Float64Array;

/** How many n-grams of `order` a sequence of `length` tokens has. */
export const ngramCount = (length: number, order: number): number => Math.max(0, length - order + 1);

/**
 * The n-grams of one segment's references. Each may be matched as often as it occurs in any one of them.
 *
 * Each n-gram links to itself without its first token, so a hypothesis is matched as in Aho-Corasick search: only the
 * longest match at each position is looked up, and its count is handed down the links afterwards.
 */
export class ReferenceNgrams {
  readonly trie: NgramTrie = new NgramTrie();
  /** By n-gram: how often the latest hypothesis has it, and how many of those count. */
  private counts: Int32Array = new Int32Array(0);
  private limits: Int32Array = new Int32Array(0);
  private suffixes: Int32Array = new Int32Array(0);
  orders: Int32Array = new Int32Array(0);
  /** By order: the n-grams that end at the current position, or a hypothesis's matches. */
  private readonly byOrder: Int32Array;

  constructor(private readonly order: number) {
    this.byOrder = new Int32Array(order + 1);
  }

  load(references: Int32Array[]): void {
    let capacity = 1;
    for (let index = 0; index < references.length; index++) capacity += references[index].length * this.order;
    this.trie.reset(capacity);
    this.counts = withRoom(this.counts, capacity);
    this.suffixes = withRoom(this.suffixes, capacity);
    this.orders = withRoom(this.orders, capacity);
    this.limits = withRoom(this.limits, capacity).fill(0, 0, capacity);
    for (let index = 0; index < references.length; index++) {
      this.counts.fill(0, 0, capacity);
      this.byOrder.fill(ROOT);
      this.addReference(references[index]);
    }
  }

  /** Writes the clipped matches of each order from `out[at]` on. */
  match(hypothesis: Int32Array, out: Statistics, at: number): void {
    const { trie, counts, limits, suffixes, orders, order, byOrder } = this;
    counts.fill(0, 0, trie.size);
    for (let position = 0, context = ROOT; position < hypothesis.length; position++) {
      let ngram = ROOT;
      for (;;) {
        ngram = trie.find(context, hypothesis[position]);
        if (ngram !== ROOT || context === ROOT) break;
        context = suffixes[context];
      }
      counts[ngram]++;
      context = orders[ngram] === order ? suffixes[ngram] : ngram;
    }
    for (let each = 1; each <= order; each++) byOrder[each] = 0;
    // A suffix is numbered before the n-grams that link to it.
    for (let ngram = trie.size - 1; ngram > ROOT; ngram--) {
      const count = counts[ngram];
      const excess = count - limits[ngram];
      counts[suffixes[ngram]] += count;
      byOrder[orders[ngram]] += count - (excess & ~(excess >> 31));
    }
    for (let each = 1; each <= order; each++) out[at + each - 1] = byOrder[each];
  }

  /** The clipped matches of one n-gram in the latest hypothesis. */
  matchesOf(ngram: number): number {
    return Math.min(this.counts[ngram], this.limits[ngram]);
  }

  private addReference(reference: Int32Array): void {
    const { trie, counts, limits, suffixes, orders, byOrder } = this;
    for (let position = 0, longest = 0; position < reference.length; position++) {
      const token = reference[position];
      if (longest < this.order) longest++;
      for (let order = 1, prefix = ROOT, suffix = ROOT; order <= longest; order++) {
        const ngram = trie.add(prefix, token);
        prefix = byOrder[order];
        suffixes[ngram] = suffix;
        byOrder[order] = suffix = ngram;
        orders[ngram] = order;
        if (counts[ngram]++ === limits[ngram]) limits[ngram]++;
      }
    }
  }
}
