import { sharedArray } from '../../core/arrays.js';
import { type NgramTrie, ngramCount, ROOT } from './ngram-data.js';

const NO_SYMBOL = 2 ** 31 - 1;

/** Every n-gram of any of the tries. They are all sorted alike, so one merging pass finds them. */
export function unionOf(tries: NgramTrie[]): NgramTrie {
  const order = Math.max(...tries.map((trie) => trie.order));
  const room = tries.reduce((sum, trie) => sum + ngramCount(trie), 1);
  const lastSymbol = sharedArray(Int32Array, room);
  const suffix = sharedArray(Int32Array, room);
  const firstChild = sharedArray(Int32Array, room);
  // For each trie: its n-grams' numbers in the union, its next context, its next child, and the end of those to merge.
  const numbers = tries.map((trie) => new Int32Array(ngramCount(trie)));
  const nextContext = new Int32Array(tries.length);
  const nextChild = new Int32Array(tries.length).fill(ROOT + 1);
  const ends = nextChild.slice();
  const symbolIn = (index: number): number =>
    nextChild[index] < ends[index] ? tries[index].lastSymbol[nextChild[index]] : NO_SYMBOL;
  let size = ROOT + 1;

  const mergeChildren = (context: number): void => {
    firstChild[context] = size;
    for (let index = 0; index < tries.length; index++) {
      const own = nextContext[index];
      if (own + 1 < tries[index].firstChild.length && numbers[index][own] === context) {
        ends[index] = tries[index].firstChild[++nextContext[index]];
      }
    }
    for (; ; size++) {
      let least = NO_SYMBOL;
      for (let index = 0; index < tries.length; index++) least = Math.min(least, symbolIn(index));
      if (least === NO_SYMBOL) return;
      lastSymbol[size] = least;
      for (let index = 0; index < tries.length; index++) {
        if (symbolIn(index) !== least) continue;
        suffix[size] = numbers[index][tries[index].suffix[nextChild[index]]];
        numbers[index][nextChild[index]++] = size;
      }
    }
  };

  const orderStarts = [ROOT, ROOT + 1];
  for (let length = 0; length < order; length++) {
    for (let context = orderStarts[length]; context < orderStarts[length + 1]; context++) mergeChildren(context);
    orderStarts.push(size);
  }
  firstChild[orderStarts[order]] = size;
  return {
    order,
    orderStarts,
    lastSymbol: lastSymbol.subarray(0, size),
    suffix: suffix.subarray(0, size),
    firstChild: firstChild.subarray(0, orderStarts[order] + 1),
  };
}
