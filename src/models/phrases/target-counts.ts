import { hashPair, sharedArray, withRoom } from '../../core/arrays.js';
import { firstTarget, type LinkedText, lastNearTarget, TOO_WIDE, UNLINKED } from './linked-text.js';
import { buildSuffixArray, MAX_PHRASE_LENGTH, SENTENCE_END } from './suffix-array.js';

/**
 * c(e), the number of extracted pairs with a target phrase, which the source-side index cannot tell. This is an
 * open-addressed table of the phrases that pair in more than one place. Two hashes stand for a phrase: at 64 bits,
 * collisions can be ignored.
 */
export type TargetCounts = Int32Array;

const FIRST_HASH = 0;
const SECOND_HASH = 1;
const COUNT = 2;
const FIELDS = 3;
const SLOTS_PER_PHRASE = 1.25;

const hashes = new Int32Array(2);

function hashPhrase(words: Int32Array, position: number, length: number): void {
  let first = length;
  let second = ~length;
  for (let at = position; at < position + length; at++) {
    first = hashPair(first, words[at]);
    second = hashPair(words[at] + 1, second);
  }
  hashes[FIRST_HASH] = first;
  hashes[SECOND_HASH] = second;
}

function slotOf(counts: TargetCounts, first: number, second: number): number {
  let slot = (((first >>> 1) / 2 ** 31) * (counts.length / FIELDS)) | 0;
  for (slot *= FIELDS; counts[slot + COUNT] !== 0; slot = slot + FIELDS === counts.length ? 0 : slot + FIELDS) {
    if (counts[slot + FIRST_HASH] === first && counts[slot + SECOND_HASH] === second) break;
  }
  return slot;
}

/** 0 for a phrase that pairs in one place only, whose count is then that of `countWidenings`. */
export function repeatedCount(counts: TargetCounts, words: Int32Array, position: number, length: number): number {
  hashPhrase(words, position, length);
  return counts[slotOf(counts, hashes[FIRST_HASH], hashes[SECOND_HASH]) + COUNT];
}

/** How many source phrases have the same linked words as the one at the positions `start … end`. */
export function countWidenings({ targets }: LinkedText, start: number, end: number): number {
  let low = start;
  let high = end - 1;
  while (targets[low] === 0) low++;
  while (targets[high] === 0) high--;
  const spare = MAX_PHRASE_LENGTH - (high - low + 1);
  let right = 0;
  while (right < spare && targets[high + right + 1] === 0) right++;
  let phrases = right + 1;
  for (let left = 1; left <= Math.min(spare, low) && targets[low - left] === 0; left++)
    phrases += Math.min(right, spare - left) + 1;
  return phrases;
}

function linksStayWithin({ targets }: LinkedText, start: number, end: number, first: number, last: number): boolean {
  for (let position = start; position < end; position++) {
    const own = targets[position];
    if (own !== 0 && (own >= TOO_WIDE || firstTarget(own) < first || lastNearTarget(own) > last)) return false;
  }
  return true;
}

/** How many source spans pair with each target span of one sentence, by `position * MAX_PHRASE_LENGTH + length - 1`. */
function countSourceSpans(text: LinkedText, sentence: number, counts: Uint8Array): void {
  const { sourceRanges } = text;
  const sourceStart = text.source.starts[sentence];
  const targetStart = text.target.starts[sentence];
  const targetLength = text.target.starts[sentence + 1] - targetStart - 1;
  for (let first = 0; first < targetLength; first++) {
    let low = UNLINKED;
    let high = 0;
    for (let last = first; last < Math.min(targetLength, first + MAX_PHRASE_LENGTH); last++) {
      low = Math.min(low, sourceRanges[2 * (targetStart + last)]);
      high = Math.max(high, sourceRanges[2 * (targetStart + last) + 1]);
      if (low === UNLINKED) continue;
      if (high - low >= MAX_PHRASE_LENGTH) break;
      const start = sourceStart + low;
      const end = sourceStart + high + 1;
      if (linksStayWithin(text, start, end, first, last))
        counts[(targetStart + first) * MAX_PHRASE_LENGTH + last - first] = countWidenings(text, start, end);
    }
  }
}

/** The rows of the table, in no order. */
function listRepeatedPhrases(text: LinkedText, vocabularySize: number): Int32Array {
  const { words } = text.target;
  const spans = new Uint8Array(words.length * MAX_PHRASE_LENGTH);
  for (let sentence = 0; sentence < text.documentOfSentence.length; sentence++) countSourceSpans(text, sentence, spans);

  // Equal phrases are neighbours in a suffix array, so one pass sums a run for every length at once.
  const { suffixes } = buildSuffixArray(text.target, vocabularySize);
  const totals = new Int32Array(MAX_PHRASE_LENGTH);
  const places = new Int32Array(MAX_PHRASE_LENGTH);
  let rows = new Int32Array(1024 * FIELDS);
  let used = 0;
  for (let end = 1; end <= suffixes.length; end++) {
    const position = suffixes[end - 1];
    let shared = 0;
    while (end < suffixes.length && shared < MAX_PHRASE_LENGTH && words[position + shared] !== SENTENCE_END) {
      if (words[position + shared] !== words[suffixes[end] + shared]) break;
      shared++;
    }
    for (let extra = 0; extra < MAX_PHRASE_LENGTH; extra++) {
      const own = spans[position * MAX_PHRASE_LENGTH + extra];
      totals[extra] += own;
      places[extra] += Math.min(own, 1);
      if (extra < shared) continue;
      if (places[extra] > 1) {
        hashPhrase(words, position, extra + 1);
        rows = withRoom(rows, used + FIELDS);
        rows[used + FIRST_HASH] = hashes[FIRST_HASH];
        rows[used + SECOND_HASH] = hashes[SECOND_HASH];
        rows[used + COUNT] = totals[extra];
        used += FIELDS;
      }
      totals[extra] = places[extra] = 0;
    }
  }
  return rows.subarray(0, used);
}

export function countTargets(text: LinkedText, vocabularySize: number): TargetCounts {
  const rows = listRepeatedPhrases(text, vocabularySize);
  const counts = sharedArray(Int32Array, FIELDS * Math.ceil((rows.length / FIELDS) * SLOTS_PER_PHRASE + 1));
  for (let row = 0; row < rows.length; row += FIELDS) {
    const slot = slotOf(counts, rows[row + FIRST_HASH], rows[row + SECOND_HASH]);
    for (let field = 0; field < FIELDS; field++) counts[slot + field] = rows[row + field];
  }
  return counts;
}
