import { hashPair, sharedArray, withRoom } from '../core/arrays.js';
import { FIRST_WORD, indexChildren, type NgramData, type NgramTrie, ROOT } from './ngram-data.js';

// Fields of an entry.
const CONTEXT = 0;
const SYMBOL = 1;
const SUFFIX = 2;
const LENGTH = 3;
const FIELDS = 4;

/** Gathers n-grams in any order and sorts them into a model. An entry's number holds only until `sort`. */
export class NgramSet {
  size = ROOT + 1;
  private entries: Int32Array = new Int32Array(1024 * FIELDS);
  private slots: Int32Array = new Int32Array(2048);

  /** The entry of `context` followed by `symbol`. A new one brings its suffixes with it. */
  add(context: number, symbol: number): number {
    const known = this.slots[this.slotOf(context, symbol)];
    if (known !== 0) return known;
    const suffix = context === ROOT ? ROOT : this.add(this.entries[context * FIELDS + SUFFIX], symbol);
    const entry = this.size++;
    const entries = withRoom(this.entries, this.size * FIELDS);
    this.entries = entries;
    entries[entry * FIELDS + CONTEXT] = context;
    entries[entry * FIELDS + SYMBOL] = symbol;
    entries[entry * FIELDS + SUFFIX] = suffix;
    entries[entry * FIELDS + LENGTH] = entries[context * FIELDS + LENGTH] + 1;
    this.slots[this.slotOf(context, symbol)] = entry;
    if (this.size * 2 > this.slots.length) this.growSlots();
    return entry;
  }

  /** Adds every n-gram of a model, and returns their entries. */
  addAll({ firstChild, lastSymbol }: NgramTrie, rename: (symbol: number) => number = (symbol) => symbol): Int32Array {
    const entries = new Int32Array(lastSymbol.length);
    for (let context = ROOT; context < firstChild.length - 1; context++) {
      for (let child = firstChild[context]; child < firstChild[context + 1]; child++) {
        entries[child] = this.add(entries[context], rename(lastSymbol[child]));
      }
    }
    return entries;
  }

  /** A model whose probabilities are all NaN and back-offs all 0, and the n-gram that each entry became. */
  sort(order: number, symbols: number): { data: NgramData; ngramOfEntry: Int32Array } {
    const { entries, size } = this;
    const orderStarts = [ROOT, ROOT + 1, symbols];
    const byLength = this.entriesByLength(order, symbols);
    for (let length = 2; length <= order; length++) orderStarts.push(orderStarts[length] + byLength[length].length);
    const total = orderStarts[order + 1];
    const lastSymbol = sharedArray(Int32Array, total);
    const suffix = sharedArray(Int32Array, total);
    const firstChild = sharedArray(Int32Array, orderStarts[order] + 1);
    const ngramOfEntry = new Int32Array(size);
    for (let symbol = 0; symbol < symbols; symbol++) lastSymbol[symbol] = symbol;
    for (const entry of byLength[1]) ngramOfEntry[entry] = entries[entry * FIELDS + SYMBOL];
    firstChild[ROOT] = ROOT + 1;
    for (let length = 2; length <= order; length++) {
      const members = byLength[length];
      for (let at = 0; at < members.length; at++) firstChild[ngramOfEntry[entries[members[at] * FIELDS + CONTEXT]]]++;
      // Each context first points past its children, then steps back as they are placed.
      for (let context = orderStarts[length - 1], end = orderStarts[length]; context < orderStarts[length]; context++) {
        end += firstChild[context];
        firstChild[context] = end;
      }
      for (let at = members.length - 1; at >= 0; at--) {
        const fields = members[at] * FIELDS;
        const ngram = --firstChild[ngramOfEntry[entries[fields + CONTEXT]]];
        ngramOfEntry[members[at]] = ngram;
        lastSymbol[ngram] = entries[fields + SYMBOL];
        suffix[ngram] = ngramOfEntry[entries[fields + SUFFIX]];
      }
    }
    firstChild[orderStarts[order]] = total;
    const trie = { order, orderStarts, lastSymbol, suffix, firstChild };
    const logProbability = sharedArray(Float32Array, total).fill(Number.NaN);
    const logBackoff = sharedArray(Float32Array, orderStarts[order]);
    return { data: { ...trie, logProbability, logBackoff, childIndex: indexChildren(trie) }, ngramOfEntry };
  }

  /** The entries of each length, by last symbol. */
  private entriesByLength(order: number, symbols: number): Int32Array[] {
    const { entries, size } = this;
    const keyOf = (entry: number): number =>
      entries[entry * FIELDS + LENGTH] * symbols + entries[entry * FIELDS + SYMBOL];
    const starts = new Int32Array((order + 1) * symbols + 1);
    for (let entry = 1; entry < size; entry++) starts[keyOf(entry) + 1]++;
    for (let key = 1; key < starts.length; key++) starts[key] += starts[key - 1];
    const sorted = new Int32Array(size);
    const byLength = Array.from({ length: order + 1 }, (_, length) =>
      sorted.subarray(starts[length * symbols], starts[(length + 1) * symbols]),
    );
    for (let entry = 1; entry < size; entry++) sorted[starts[keyOf(entry)]++] = entry;
    return byLength;
  }

  private slotOf(context: number, symbol: number): number {
    const { entries, slots } = this;
    const mask = slots.length - 1;
    for (let slot = hashPair(context, symbol) & mask; ; slot = (slot + 1) & mask) {
      const fields = slots[slot] * FIELDS;
      if (fields === 0 || (entries[fields + CONTEXT] === context && entries[fields + SYMBOL] === symbol)) return slot;
    }
  }

  private growSlots(): void {
    const { entries } = this;
    const slots = new Int32Array(this.slots.length * 2);
    const mask = slots.length - 1;
    for (let entry = 1; entry < this.size; entry++) {
      let slot = hashPair(entries[entry * FIELDS + CONTEXT], entries[entry * FIELDS + SYMBOL]) & mask;
      while (slots[slot] !== 0) slot = (slot + 1) & mask;
      slots[slot] = entry;
    }
    this.slots = slots;
  }
}

/** The same model for a vocabulary in which its word `w` is `ids[w]`. */
export function renumberWords(model: NgramData, ids: number[], vocabularySize: number): NgramData {
  const ngrams = new NgramSet();
  const entries = ngrams.addAll(model, (symbol) =>
    symbol < FIRST_WORD ? symbol : ids[symbol - FIRST_WORD] + FIRST_WORD,
  );
  const { data, ngramOfEntry } = ngrams.sort(model.order, vocabularySize + FIRST_WORD);
  entries.forEach((entry, ngram) => {
    data.logProbability[ngramOfEntry[entry]] = model.logProbability[ngram];
    if (ngram < model.logBackoff.length) data.logBackoff[ngramOfEntry[entry]] = model.logBackoff[ngram];
  });
  return data;
}
