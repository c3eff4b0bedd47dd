import { hashPair } from '../../core/arrays.js';
import { addTo, commonestFirst } from '../../core/collections.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { similarity } from './similarity.js';

/** The latest holders of a word that are looked at, which keeps a search from growing with the pool. */
const HOLDERS_SEEN = 40;
/** A word in more of the pairs than this is in those that the other words bring. */
const COMMON_SHARE = 0.1;
const PAIRS_PER_WORD = 2;
const CLOSEST_PAIRS = 4;

/** Words, and hashes of neighbouring words. The hashes are negative. */
const gramsOf = (words: Int32Array): Set<number> =>
  new Set([...words].flatMap((word, at) => (at === 0 ? word : [word, hashPair(words[at - 1], word) | (-1 << 30)])));

/** A growing set of pairs, from which each sentence draws those that show how its words were translated. */
export class ExamplePool<Pair extends { document: string | null }> {
  private readonly vocabulary = new Vocabulary();
  private readonly entries: { pair: Pair; words: Int32Array }[] = [];
  private readonly holders: Map<number, number[]> = new Map();

  get size(): number {
    return this.entries.length;
  }

  add(pair: Pair, sourceTokens: string[]): void {
    const words = Int32Array.from(sourceTokens, (token) => this.vocabulary.add(token));
    for (const gram of gramsOf(words)) addTo(this.holders, gram, this.size);
    this.entries.push({ pair, words });
  }

  /** The closest pairs, and for each word and pair of words the latest that hold it, here and anywhere. Latest first. */
  find(tokens: string[], document: string | null): { pair: Pair; match: number }[] {
    const words = Int32Array.from(tokens, (token) => this.vocabulary.idOf(token));
    const overlaps = new Map<number, number>();
    const chosen = new Set<number>();
    for (const gram of gramsOf(words)) {
      const holders = this.holders.get(gram) ?? [];
      const latest = holders.slice(-HOLDERS_SEEN).reverse();
      const weight = Math.log(1 + this.size / holders.length);
      for (const entry of latest) overlaps.set(entry, (overlaps.get(entry) ?? 0) + weight);
      if (holders.length > COMMON_SHARE * this.size + HOLDERS_SEEN / 4) continue;
      const own = latest.filter((entry) => this.entries[entry].pair.document === document);
      for (const entry of [...latest.slice(0, PAIRS_PER_WORD), ...own.slice(0, PAIRS_PER_WORD)]) chosen.add(entry);
    }
    for (const [entry, overlap] of overlaps)
      overlaps.set(entry, overlap / Math.max(words.length, this.entries[entry].words.length));
    for (const entry of commonestFirst(overlaps).slice(0, CLOSEST_PAIRS)) chosen.add(entry);
    return [...chosen]
      .sort((one, other) => other - one)
      .map((entry) => ({ pair: this.entries[entry].pair, match: similarity(words, this.entries[entry].words) }));
  }
}
