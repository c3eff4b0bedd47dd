import { withRoom } from '../core/arrays.js';
import { type LexicalWeights, LOG_UNIT } from './lexical-weights.js';
import { type LinkedText, UNLINKED } from './linked-text.js';
import { LOW_GRID_ROWS, PairTally } from './pair-tally.js';
import * as layout from './record.js';
import { DISCONTINUOUS, MONOTONE, ORIENTATIONS, pairRow, REORDERING_SCORES, SWAP } from './record.js';
import { MAX_PHRASE_LENGTH, type PhraseRange, type SuffixArray } from './suffix-array.js';
import { type TargetCounts, targetCount } from './target-counts.js';

export interface IndexedText {
  text: LinkedText;
  suffixArray: SuffixArray;
  lexical: LexicalWeights;
  targetCounts: TargetCounts;
}

/** Enough occurrences to tell a genre with 4% of the corpus from the rest. */
const MAX_LISTED_DOCUMENTS = 512;
const LEXICAL_MERIT = 0.2 * LOG_UNIT;

function sumRange(values: Int32Array, start: number, length: number): number {
  let sum = 0;
  for (let at = start; at < start + length; at++) sum += values[at];
  return sum;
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
    for (let at = phrase.first; at < phrase.end; at++) this.extractAt(suffixes[at], phrase.length);
    if (this.tally.size === 0 && phrase.length === 1 && !isStrict) {
      for (let at = phrase.first; at < phrase.end; at++) this.extractLinksAt(suffixes[at]);
    }
    return this.writeRecord(phrase.length, this.likeliestPairs(phrase.length, limit));
  }

  private extractAt(position: number, length: number): void {
    const { linkStarts, linkedTargets, firstSource, lastSource, source, target } = this.text;
    let low = UNLINKED;
    let high = -1;
    for (let link = linkStarts[position]; link < linkStarts[position + length]; link++) {
      low = Math.min(low, linkedTargets[link]);
      high = Math.max(high, linkedTargets[link]);
    }
    if (high < 0 || high - low >= MAX_PHRASE_LENGTH) return;

    const sentence = this.text.sentenceAt[position];
    const sourceFirst = position - source.starts[sentence];
    const targetStart = target.starts[sentence];
    for (let at = targetStart + low; at <= targetStart + high; at++) {
      if (firstSource[at] < sourceFirst || lastSource[at] >= sourceFirst + length) return;
    }

    let lowBits = 0;
    let highBits = 0;
    for (let word = 0; word < length; word++) {
      for (let link = linkStarts[position + word]; link < linkStarts[position + word + 1]; link++) {
        const bit = 1 << ((word % LOW_GRID_ROWS) * MAX_PHRASE_LENGTH + linkedTargets[link] - low);
        if (word < LOW_GRID_ROWS) lowBits |= bit;
        else highBits |= bit;
      }
    }

    const before = position - 1;
    const after = position + length;
    const targetLength = target.starts[sentence + 1] - targetStart - 1;
    const endsSentence = after === source.starts[sentence + 1] - 1;
    for (let first = low; first >= 0 && first > high - MAX_PHRASE_LENGTH; first--) {
      if (first < low && firstSource[targetStart + first] !== UNLINKED) break;
      const followsOn = (sourceFirst === 0 && first === 0) || this.isLinked(before, first - 1);
      const previous = orientationOf(followsOn, this.isLinked(after, first - 1));
      for (let last = high; last < targetLength && last < first + MAX_PHRASE_LENGTH; last++) {
        if (last > high && firstSource[targetStart + last] !== UNLINKED) break;
        const leadsOn = (endsSentence && last === targetLength - 1) || this.isLinked(after, last + 1);
        const next = ORIENTATIONS + orientationOf(leadsOn, this.isLinked(before, last + 1));
        const pair = this.tally.add(targetStart + first, last - first + 1, previous, next);
        this.tally.addVariant(pair, lowBits << (low - first), highBits << (low - first), position, targetStart + first);
        this.noteOccurrence(pair, sentence);
      }
    }
  }

  private extractLinksAt(position: number): void {
    const { linkStarts, linkedTargets, sentenceAt, target } = this.text;
    for (let link = linkStarts[position]; link < linkStarts[position + 1]; link++) {
      const targetPosition = target.starts[sentenceAt[position]] + linkedTargets[link];
      const pair = this.tally.add(targetPosition, 1, DISCONTINUOUS, ORIENTATIONS + DISCONTINUOUS);
      this.tally.addVariant(pair, 1, 0, position, targetPosition);
      this.noteOccurrence(pair, sentenceAt[position]);
    }
  }

  private noteOccurrence(pair: number, sentence: number): void {
    this.occurrences = withRoom(this.occurrences, this.occurrencesUsed + 2);
    this.occurrences[this.occurrencesUsed++] = pair;
    this.occurrences[this.occurrencesUsed++] = this.text.documentOfSentence[sentence];
  }

  private isLinked(sourcePosition: number, target: number): boolean {
    if (sourcePosition < 0) return false;
    const { linkStarts, linkedTargets } = this.text;
    for (let link = linkStarts[sourcePosition]; link < linkStarts[sourcePosition + 1]; link++) {
      if (linkedTargets[link] === target) return true;
    }
    return false;
  }

  /** By count, with the lexical weights deciding among rare pairs. */
  private likeliestPairs(sourceLength: number, limit: number): number[] {
    const { tally } = this;
    const pairs: number[] = [];
    for (let pair = 0; pair < tally.size; pair++) pairs.push(pair);
    if (pairs.length <= limit) return pairs;
    const { sourceGivenTarget, targetGivenSource } = this.index.lexical;
    const merits = pairs.map((pair) => {
      const variant = tally.bestVariant(pair, false);
      const lexical =
        sumRange(sourceGivenTarget, tally.sourcePosition(variant), sourceLength) +
        sumRange(targetGivenSource, tally.targetPosition(variant), tally.targetLength(pair));
      return Math.log(tally.count(pair)) + lexical * LEXICAL_MERIT;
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
      record[row + layout.SOURCE_POSITION] = tally.sourcePosition(variant);
      record[row + layout.TARGET_POSITION] = position;
      record[row + layout.TARGET_LENGTH] = length;
      record[row + layout.JOINT_COUNT] = tally.count(pair);
      record[row + layout.TARGET_COUNT] = Math.max(
        targetCount(targetCounts, this.text.target.words, position, length),
        tally.count(pair),
      );
      record[row + layout.LEXICAL_SOURCE] = sumRange(lexical.sourceGivenTarget, inversePosition, sourceLength);
      record[row + layout.LEXICAL_TARGET] = sumRange(lexical.targetGivenSource, position, length);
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
    if (count > 1) this.documents.subarray(first, first + count).sort();
    for (let at = 0; at < listed; at++) {
      this.record[start + at] = this.documents[first + Math.floor(((at + 0.5) * count) / listed)];
    }
    return start + listed;
  }
}
