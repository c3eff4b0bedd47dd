import { withRoom } from '../../core/arrays.js';
import { type LexicalWeights, LOG_UNIT } from './lexical-weights.js';
import {
  firstTarget,
  isLinked,
  type LinkedText,
  lastNearTarget,
  nearTargets,
  sentenceAt,
  TOO_WIDE,
  UNLINKED,
} from './linked-text.js';
import { LOW_GRID_ROWS, PairTally } from './pair-tally.js';
import * as layout from './record.js';
import { DISCONTINUOUS, MONOTONE, ORIENTATIONS, pairRow, REORDERING_SCORES, SWAP } from './record.js';
import { MAX_PHRASE_LENGTH, type PhraseRange, type SuffixArray } from './suffix-array.js';
import { countWidenings, repeatedCount, type TargetCounts } from './target-counts.js';

export interface IndexedText {
  text: LinkedText;
  suffixArray: SuffixArray;
  lexical: LexicalWeights;
  targetCounts: TargetCounts;
}

/** Enough occurrences to tell a genre with 4% of the corpus from the rest. */
const MAX_LISTED_DOCUMENTS = 512;
const LEXICAL_MERIT = 0.2 * LOG_UNIT;
/** Occurrences whose memory is asked for together. */
const BATCH = 64;

function sumRange(values: ArrayLike<number>, start: number, length: number): number {
  let sum = 0;
  for (let at = start; at < start + length; at++) sum += values[at];
  return sum;
}

/** Most lists are so short that a call to the library's sort would cost more than the sorting. */
function sortRange(values: Int32Array, start: number, end: number): void {
  if (end - start > 16) values.subarray(start, end).sort();
  else {
    for (let next = start + 1; next < end; next++) {
      const value = values[next];
      let at = next;
      for (; at > start && values[at - 1] > value; at--) values[at] = values[at - 1];
      values[at] = value;
    }
  }
}

const orientationOf = (isMonotone: boolean, isSwapped: boolean): number =>
  isMonotone === isSwapped ? DISCONTINUOUS : isMonotone ? MONOTONE : SWAP;

/** Finds the phrase pairs that agree with the word links, by the rules of Moses. Every table comes from here. */
export class PhraseExtractor {
  private readonly text: LinkedText;
  private readonly tally: PairTally;
  /** The pair and the document of each occurrence, in turn. */
  private occurrences: Int32Array = new Int32Array(256);
  private occurrencesUsed = 0;
  private documentCursors: Int32Array = new Int32Array(64);
  private documents: Int32Array = new Int32Array(128);
  private record: Int32Array = new Int32Array(1024);
  /** What `warmCache` read. Keeping it stops the compiler from dropping the reads. */
  private readonly warmed: Int32Array = new Int32Array(1);

  constructor(private readonly index: IndexedText) {
    this.text = index.text;
    this.tally = new PairTally(index.text.target.words);
  }

  /**
   * The record of a phrase, with its `limit` likeliest pairs. The next call overwrites it. Unless `isStrict`, a word
   * that is in no pair by itself gets the words it is linked to, which is better than leaving it untranslated.
   */
  extract(phrase: PhraseRange, limit: number, isStrict: boolean = false): Int32Array {
    const { suffixes } = this.index.suffixArray;
    this.tally.clear();
    this.occurrencesUsed = 0;
    for (let first = phrase.first; first < phrase.end; first += BATCH) {
      const end = Math.min(first + BATCH, phrase.end);
      this.warmCache(first, end);
      for (let at = first; at < end; at++) this.extractAt(suffixes[at], phrase.length);
    }
    if (this.tally.size === 0 && phrase.length === 1 && !isStrict) {
      for (let at = phrase.first; at < phrase.end; at++) this.extractLinksAt(suffixes[at]);
    }
    return this.writeRecord(phrase.length, this.likeliestPairs(phrase.length, limit));
  }

  /** Occurrences lie all over the text. A loop with no branches waits for all their memory at once, not in turn. */
  private warmCache(first: number, end: number): void {
    const { text } = this;
    const { targets, sourceRanges, source, target, documentOfSentence } = text;
    const { suffixes } = this.index.suffixArray;
    let read = 0;
    for (let at = first; at < end; at++) {
      const sentence = sentenceAt(text, suffixes[at]);
      const linked = target.starts[sentence] + firstTarget(targets[suffixes[at]]) + 1;
      read ^= source.starts[sentence] ^ documentOfSentence[sentence] ^ sourceRanges[2 * linked] ^ target.words[linked];
    }
    this.warmed[0] = read;
  }

  private extractAt(position: number, length: number): void {
    const { text } = this;
    const { targets, sourceRanges, source, target } = text;
    let low = UNLINKED;
    let high = -1;
    for (let at = position; at < position + length; at++) {
      if (targets[at] === 0) continue;
      if (targets[at] >= TOO_WIDE) return;
      low = Math.min(low, firstTarget(targets[at]));
      high = Math.max(high, lastNearTarget(targets[at]));
    }
    if (high < 0 || high - low >= MAX_PHRASE_LENGTH) return;

    const sentence = sentenceAt(text, position);
    const sourceFirst = position - source.starts[sentence];
    const targetStart = target.starts[sentence];
    for (let at = targetStart + low; at <= targetStart + high; at++) {
      if (sourceRanges[2 * at] < sourceFirst || sourceRanges[2 * at + 1] >= sourceFirst + length) return;
    }

    let lowBits = 0;
    let highBits = 0;
    for (let word = 0; word < length; word++) {
      const own = targets[position + word];
      const bits = nearTargets(own) << ((word % LOW_GRID_ROWS) * MAX_PHRASE_LENGTH + firstTarget(own) - low);
      if (word < LOW_GRID_ROWS) lowBits |= bits;
      else highBits |= bits;
    }

    const before = position - 1;
    const after = position + length;
    const targetLength = target.starts[sentence + 1] - targetStart - 1;
    const endsSentence = after === source.starts[sentence + 1] - 1;
    for (let first = low; first >= 0 && first > high - MAX_PHRASE_LENGTH; first--) {
      if (first < low && sourceRanges[2 * (targetStart + first)] !== UNLINKED) break;
      const followsOn = (sourceFirst === 0 && first === 0) || isLinked(text, before, first - 1);
      const previous = orientationOf(followsOn, isLinked(text, after, first - 1));
      for (let last = high; last < targetLength && last < first + MAX_PHRASE_LENGTH; last++) {
        if (last > high && sourceRanges[2 * (targetStart + last)] !== UNLINKED) break;
        const leadsOn = (endsSentence && last === targetLength - 1) || isLinked(text, after, last + 1);
        const next = ORIENTATIONS + orientationOf(leadsOn, isLinked(text, before, last + 1));
        const pair = this.tally.add(targetStart + first, last - first + 1, previous, next);
        this.tally.addVariant(pair, lowBits << (low - first), highBits << (low - first), position, targetStart + first);
        this.noteOccurrence(pair, sentence);
      }
    }
  }

  private extractLinksAt(position: number): void {
    const sentence = sentenceAt(this.text, position);
    const { starts } = this.text.target;
    for (let targetPosition = starts[sentence]; targetPosition < starts[sentence + 1]; targetPosition++) {
      if (!isLinked(this.text, position, targetPosition - starts[sentence])) continue;
      const pair = this.tally.add(targetPosition, 1, DISCONTINUOUS, ORIENTATIONS + DISCONTINUOUS);
      this.tally.addVariant(pair, 1, 0, position, targetPosition);
      this.noteOccurrence(pair, sentence);
    }
  }

  private noteOccurrence(pair: number, sentence: number): void {
    if (this.occurrencesUsed === this.occurrences.length)
      this.occurrences = withRoom(this.occurrences, this.occurrencesUsed + 2);
    this.occurrences[this.occurrencesUsed++] = pair;
    this.occurrences[this.occurrencesUsed++] = this.text.documentOfSentence[sentence];
  }

  /** By count, with the lexical weights deciding among rare pairs. */
  private likeliestPairs(sourceLength: number, limit: number): number[] {
    const { tally } = this;
    const pairs: number[] = [];
    for (let pair = 0; pair < tally.size; pair++) pairs.push(pair);
    if (pairs.length <= limit) return pairs;
    const { sourceGivenTarget, targetGivenSource, step } = this.index.lexical;
    const merits = pairs.map((pair) => {
      const variant = tally.bestVariant(pair, false);
      const lexical =
        sumRange(sourceGivenTarget, tally.sourcePosition(variant), sourceLength) +
        sumRange(targetGivenSource, tally.targetPosition(variant), tally.targetLength(pair));
      return Math.log(tally.count(pair)) + lexical * step * LEXICAL_MERIT;
    });
    return pairs.sort((one, other) => merits[other] - merits[one]).slice(0, limit);
  }

  private writeRecord(sourceLength: number, kept: number[]): Int32Array {
    const { tally } = this;
    const { lexical, targetCounts } = this.index;
    let size = pairRow(kept.length);
    for (const pair of kept) size += Math.min(tally.count(pair), MAX_LISTED_DOCUMENTS);
    this.record = withRoom(this.record, size);
    const { record } = this;

    record[layout.PAIR_COUNT] = kept.length;
    record[layout.SOURCE_COUNT] = this.occurrencesUsed / 2;
    record[layout.SOURCE_LENGTH] = sourceLength;
    for (let orientation = 0; orientation < REORDERING_SCORES; orientation++) {
      let total = 0;
      for (let pair = 0; pair < tally.size; pair++) total += tally.orientationCount(pair, orientation);
      record[layout.SOURCE_ORIENTATIONS + orientation] = total;
    }

    this.groupDocuments();
    let listEnd = pairRow(kept.length);
    for (let rank = 0; rank < kept.length; rank++) {
      const pair = kept[rank];
      const row = pairRow(rank);
      const variant = tally.bestVariant(pair, false);
      const position = tally.targetPosition(variant);
      const length = tally.targetLength(pair);
      const inversePosition = tally.sourcePosition(tally.bestVariant(pair, true));
      const sourcePosition = tally.sourcePosition(variant);
      record[row + layout.SOURCE_POSITION] = sourcePosition;
      record[row + layout.TARGET_POSITION] = position;
      record[row + layout.TARGET_LENGTH] = length;
      record[row + layout.JOINT_COUNT] = tally.count(pair);
      record[row + layout.TARGET_COUNT] = Math.max(
        repeatedCount(targetCounts, this.text.target.words, position, length) ||
          countWidenings(this.text, sourcePosition, sourcePosition + sourceLength),
        tally.count(pair),
      );
      record[row + layout.LEXICAL_SOURCE] =
        lexical.step * sumRange(lexical.sourceGivenTarget, inversePosition, sourceLength);
      record[row + layout.LEXICAL_TARGET] = lexical.step * sumRange(lexical.targetGivenSource, position, length);
      for (let orientation = 0; orientation < REORDERING_SCORES; orientation++) {
        record[row + layout.PAIR_ORIENTATIONS + orientation] = tally.orientationCount(pair, orientation);
      }
      record[row + layout.DOCUMENTS_START] = listEnd;
      listEnd = this.listDocuments(pair, listEnd);
      record[row + layout.DOCUMENTS_END] = listEnd;
    }
    return record.subarray(0, size);
  }

  /** Sorts the occurrences' documents by pair, leaving each pair's cursor at the end of its list. */
  private groupDocuments(): void {
    this.documentCursors = withRoom(this.documentCursors, this.tally.size);
    this.documents = withRoom(this.documents, this.occurrencesUsed / 2);
    const { documentCursors, documents, occurrences } = this;
    for (let pair = 0, start = 0; pair < this.tally.size; start += this.tally.count(pair++))
      documentCursors[pair] = start;
    for (let at = 0; at < this.occurrencesUsed; at += 2)
      documents[documentCursors[occurrences[at]]++] = occurrences[at + 1];
  }

  /** Writes a pair's documents into the record, evenly thinned if they are many, and returns where they end. */
  private listDocuments(pair: number, start: number): number {
    const count = this.tally.count(pair);
    const first = this.documentCursors[pair] - count;
    const listed = Math.min(count, MAX_LISTED_DOCUMENTS);
    if (count > 1) sortRange(this.documents, first, first + count);
    for (let at = 0; at < listed; at++) {
      this.record[start + at] = this.documents[first + Math.floor(((at + 0.5) * count) / listed)];
    }
    return start + listed;
  }
}
