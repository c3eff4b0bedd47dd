import { withRoom } from '../../core/arrays.js';
import { sumBy } from '../../core/numbers.js';
import { NgramTrie, ROOT } from '../metrics/ngram-trie.js';

/** No token has this id. It extends one occurrence of an n-gram to the next. */
const REPEAT = -1;

/**
 * Clipped n-gram matches between all pairs of a list, with each n-gram looked up once.
 *
 * The k-th occurrence of an n-gram in a candidate is a feature, so the clipped matches of two candidates are the
 * features that they share. Each feature lists the candidates that have it or, if those are the majority, the ones that
 * lack it. Candidates of one sentence are much alike, so most lists are short.
 */
export class ListOverlap {
  private readonly trie: NgramTrie = new NgramTrie();
  private size = 0;
  private orders = 0;
  /** The features of candidate `c` and order `n` start at `spans[(n - 1) * size + c]`. */
  private features: Int32Array = new Int32Array(0);
  private spans: Int32Array = new Int32Array(0);
  /** By feature: how many candidates have it, and where its list lies in `members`. */
  private holders: Int32Array = new Int32Array(0);
  private listStarts: Int32Array = new Int32Array(0);
  private listEnds: Int32Array = new Int32Array(0);
  private members: Int32Array = new Int32Array(0);
  /** By n-gram: the latest candidate that had it, counted from 1, and the feature of that occurrence. */
  private latestHolder: Int32Array = new Int32Array(0);
  private latestFeature: Int32Array = new Int32Array(0);
  /** By token of the list: the n-gram of the current order that starts there. */
  private ngrams: Int32Array = new Int32Array(0);

  load(candidates: readonly Int32Array[], orders: number): void {
    const tokens = sumBy(candidates, ({ length }) => length);
    const capacity = tokens * orders + 1;
    this.size = candidates.length;
    this.orders = orders;
    this.trie.reset(capacity);
    this.features = withRoom(this.features, capacity);
    this.members = withRoom(this.members, capacity);
    this.latestFeature = withRoom(this.latestFeature, capacity);
    this.spans = withRoom(this.spans, orders * this.size + 1);
    this.holders = withRoom(this.holders, capacity).fill(0, 0, capacity);
    this.latestHolder = withRoom(this.latestHolder, capacity).fill(0, 0, capacity);
    this.ngrams = withRoom(this.ngrams, tokens).fill(ROOT, 0, tokens);
    for (let order = 1; order <= orders; order++) this.numberFeatures(candidates, order);
    this.placeLists();
    this.fillLists();
  }

  /** Writes the matches of `candidate` with candidate `c` at order `n` to `out[(n - 1) * size + c]`. */
  matchesOf(candidate: number, out: Int32Array): void {
    const { size, features, spans, holders, listStarts, listEnds, members } = this;
    out.fill(0);
    for (let row = 0; row < this.orders * size; row += size) {
      let common = 0;
      for (let at = spans[row + candidate]; at < spans[row + candidate + 1]; at++) {
        const feature = features[at];
        const step = 2 * holders[feature] > size ? -1 : 1;
        if (step < 0) common++;
        const end = listEnds[feature];
        for (let member = listStarts[feature]; member < end; member++) out[row + members[member]] += step;
      }
      for (let other = 0; other < size; other++) out[row + other] += common;
    }
  }

  private numberFeatures(candidates: readonly Int32Array[], order: number): void {
    const { trie, features, spans, holders, latestHolder, latestFeature, ngrams, size } = this;
    let count = spans[(order - 1) * size];
    for (let candidate = 0, first = 0; candidate < size; candidate++) {
      const tokens = candidates[candidate];
      for (let start = 0; start + order <= tokens.length; start++) {
        const ngram = trie.add(ngrams[first + start], tokens[start + order - 1]);
        ngrams[first + start] = ngram;
        const feature = latestHolder[ngram] === candidate + 1 ? trie.add(latestFeature[ngram], REPEAT) : ngram;
        latestHolder[ngram] = candidate + 1;
        latestFeature[ngram] = feature;
        holders[feature]++;
        features[count++] = feature;
      }
      spans[(order - 1) * size + candidate + 1] = count;
      first += tokens.length;
    }
  }

  private placeLists(): void {
    const { holders, size, trie } = this;
    this.listStarts = withRoom(this.listStarts, trie.size);
    this.listEnds = withRoom(this.listEnds, trie.size);
    for (let feature = 0, start = 0; feature < trie.size; feature++) {
      this.listStarts[feature] = start;
      this.listEnds[feature] = start;
      start += Math.min(holders[feature], size - holders[feature]);
    }
  }

  private fillLists(): void {
    const { features, spans, holders, listEnds, members, size, trie } = this;
    // Candidates arrive in order, so those that lack a feature are the gaps between those that have it.
    const nextUnseen = this.latestHolder.fill(0, 0, trie.size);
    for (let span = 0; span < this.orders * size; span++) {
      const candidate = span % size;
      for (let at = spans[span]; at < spans[span + 1]; at++) {
        const feature = features[at];
        if (2 * holders[feature] <= size) members[listEnds[feature]++] = candidate;
        else for (let other = nextUnseen[feature]; other < candidate; other++) members[listEnds[feature]++] = other;
        nextUnseen[feature] = candidate + 1;
      }
    }
    for (let feature = 1; feature < trie.size; feature++) {
      if (2 * holders[feature] <= size) continue;
      for (let other = nextUnseen[feature]; other < size; other++) members[listEnds[feature]++] = other;
    }
  }
}
