import { hashPair, sharedArray, sharedCopy } from '../core/arrays.js';
import { type LinkedText, UNLINKED } from './linked-text.js';
import { buildSuffixArray, findKey, MAX_PHRASE_LENGTH, SENTENCE_END } from './suffix-array.js';

const LARGE = 255;

/** c(e): how many extracted pairs have each target phrase, which the source-side index cannot tell. */
export interface TargetCounts {
  /** By `position * MAX_PHRASE_LENGTH + length - 1`; `LARGE` refers to the two arrays below. */
  small: Uint8Array;
  largeKeys: Float64Array;
  largeCounts: Int32Array;
}

/** A 52-bit hash of a phrase. Only some thousands of phrases have a large count, so collisions can be ignored. */
function largeKey(words: Int32Array, position: number, length: number): number {
  let low = length;
  let high = ~length;
  for (let at = position; at < position + length; at++) {
    low = hashPair(low, words[at]);
    high = hashPair(words[at] + 1, high);
  }
  return (high >>> 12) * 2 ** 32 + (low >>> 0);
}

export function targetCount(counts: TargetCounts, words: Int32Array, position: number, length: number): number {
  const count = counts.small[position * MAX_PHRASE_LENGTH + length - 1];
  return count < LARGE ? count : counts.largeCounts[findKey(counts.largeKeys, largeKey(words, position, length))];
}

/** How many source spans pair with each target span of one sentence. */
function countSourceSpans(text: LinkedText, sentence: number, counts: Uint8Array): void {
  const { linkStarts, linkedTargets, firstSource, lastSource } = text;
  const sourceStart = text.source.starts[sentence];
  const sourceLength = text.source.starts[sentence + 1] - sourceStart - 1;
  const targetStart = text.target.starts[sentence];
  const targetLength = text.target.starts[sentence + 1] - targetStart - 1;
  for (let first = 0; first < targetLength; first++) {
    let low = UNLINKED;
    let high = 0;
    for (let last = first; last < Math.min(targetLength, first + MAX_PHRASE_LENGTH); last++) {
      low = Math.min(low, firstSource[targetStart + last]);
      high = Math.max(high, lastSource[targetStart + last]);
      if (low === UNLINKED) continue;
      const spare = MAX_PHRASE_LENGTH - (high - low + 1);
      if (spare < 0) break;
      const firstLink = linkStarts[sourceStart + low];
      const endLink = linkStarts[sourceStart + high + 1];
      let link = firstLink;
      while (link < endLink && linkedTargets[link] >= first && linkedTargets[link] <= last) link++;
      if (link < endLink) continue;

      let right = 0;
      while (right < spare && high + right + 1 < sourceLength) {
        if (linkStarts[sourceStart + high + right + 2] !== endLink) break;
        right++;
      }
      let spans = 0;
      for (let left = 0; left <= Math.min(spare, low) && linkStarts[sourceStart + low - left] === firstLink; left++) {
        spans += Math.min(right, spare - left) + 1;
      }
      counts[(targetStart + first) * MAX_PHRASE_LENGTH + last - first] = spans;
    }
  }
}

export function countTargets(text: LinkedText, vocabularySize: number): TargetCounts {
  const { words } = text.target;
  const small = sharedArray(Uint8Array, words.length * MAX_PHRASE_LENGTH);
  for (let sentence = 0; sentence < text.documentOfSentence.length; sentence++) countSourceSpans(text, sentence, small);

  // Equal phrases are neighbours in a suffix array, so one pass sums a run for every length at once.
  const { suffixes } = buildSuffixArray(text.target, vocabularySize);
  const large = new Map<number, number>();
  const runStarts = new Int32Array(MAX_PHRASE_LENGTH);
  for (let end = 1; end <= suffixes.length; end++) {
    const position = suffixes[end - 1];
    let shared = 0;
    while (end < suffixes.length && shared < MAX_PHRASE_LENGTH && words[position + shared] !== SENTENCE_END) {
      if (words[position + shared] !== words[suffixes[end] + shared]) break;
      shared++;
    }
    for (let extra = shared; extra < MAX_PHRASE_LENGTH; extra++) {
      const first = runStarts[extra];
      runStarts[extra] = end;
      if (end - first === 1) continue;
      let count = 0;
      for (let at = first; at < end; at++) count += small[suffixes[at] * MAX_PHRASE_LENGTH + extra];
      for (let at = first; at < end; at++) small[suffixes[at] * MAX_PHRASE_LENGTH + extra] = Math.min(count, LARGE);
      if (count >= LARGE) large.set(largeKey(words, position, extra + 1), count);
    }
  }
  const largeKeys = Float64Array.from(large.keys()).sort();
  const largeCounts = Int32Array.from(largeKeys, (key) => large.get(key) as number);
  return { small, largeKeys: sharedCopy(largeKeys), largeCounts: sharedCopy(largeCounts) };
}
