import { packLink } from '../../core/rows.js';
import { LikelyPairs, type RoughWeights } from './likely-pairs.js';
import { isLinked, type LinkedText, sentenceAt } from './linked-text.js';
import { type PairScorer, RecordScorer } from './pair-scores.js';
import type { PhraseIndex } from './phrase-index.js';
import type { PhraseEntry, PhraseTable } from './phrase-table.js';
import * as layout from './record.js';
import { PAIR_COUNT, PAIR_SIZE, pairRow } from './record.js';
import { type PhraseRange, phraseKey } from './suffix-array.js';

/** The links of a pair in a record, sorted by source word. */
export function linksOfPair(text: LinkedText, record: Int32Array, pair: number): number[] {
  const position = record[pairRow(pair) + layout.SOURCE_POSITION];
  const firstTarget = record[pairRow(pair) + layout.TARGET_POSITION] - text.target.starts[sentenceAt(text, position)];
  const links: number[] = [];
  for (let word = 0; word < record[layout.SOURCE_LENGTH]; word++) {
    for (let target = 0; target < record[pairRow(pair) + layout.TARGET_LENGTH]; target++) {
      if (isLinked(text, position + word, firstTarget + target)) links.push(packLink(word, target));
    }
  }
  return links;
}

class IndexedEntry implements PhraseEntry {
  /** The likely pairs alone, and without their lists of documents. */
  readonly record: Int32Array;
  readonly scores: Float32Array;
  readonly fluencies: Float32Array;
  readonly targetWords: Int32Array;

  constructor(
    private readonly text: LinkedText,
    readonly size: number,
    scoresPerPair: number,
  ) {
    const buffer = new ArrayBuffer(4 * (pairRow(size) + size * scoresPerPair + size));
    this.record = new Int32Array(buffer, 0, pairRow(size));
    this.scores = new Float32Array(buffer, this.record.byteLength, size * scoresPerPair);
    this.fluencies = new Float32Array(buffer, this.record.byteLength + this.scores.byteLength);
    this.targetWords = text.target.words;
  }

  targetStart(pair: number): number {
    return this.record[pairRow(pair) + layout.TARGET_POSITION];
  }

  targetLength(pair: number): number {
    return this.record[pairRow(pair) + layout.TARGET_LENGTH];
  }

  links(pair: number): number[] {
    return linksOfPair(this.text, this.record, pair);
  }
}

/** Those of about a hundred sentences. */
const MOST_KEPT_ENTRIES = 2500;

/** A phrase table read off the index on demand. Its entries hold for one document. */
export class IndexedTable implements PhraseTable {
  private readonly entries: Map<number, IndexedEntry> = new Map();
  private readonly likely: LikelyPairs;
  private readonly allScores: RecordScorer;
  private readonly fleetingScores: RecordScorer;
  /** Entries to fill again, by size. New ones would live just long enough to swell the heap. */
  private readonly spares: IndexedEntry[][] = [];
  /** What `warmCache` read. Keeping it stops the compiler from dropping the reads. */
  private readonly warmed: Int32Array = new Int32Array(1);

  /** `scorers` end with the reordering scores. */
  constructor(
    readonly index: PhraseIndex,
    scorers: PairScorer[],
    readonly limit: number,
    /** How far behind the favourite a pair may seem at first sight, and still be scored in full. */
    private readonly margin: number,
  ) {
    this.allScores = new RecordScorer(scorers);
    this.fleetingScores = new RecordScorer(scorers, ({ isFleeting }) => isFleeting);
    this.likely = new LikelyPairs(scorers, index.data.text.target.words.length);
  }

  beginDocument(weights: RoughWeights): void {
    this.likely.weigh(weights);
    this.dropEntries();
  }

  /** The entries of earlier sentences may be overwritten from now on. */
  beginSentence(): void {
    if (this.entries.size > MOST_KEPT_ENTRIES) this.dropEntries();
  }

  private dropEntries(): void {
    for (const entry of this.entries.values()) this.spares[entry.size].push(entry);
    this.entries.clear();
  }

  lookUp(words: Int32Array, start: number): (PhraseEntry | undefined)[] {
    return this.index.finder.phrasesAt(words, start).map((phrase) => {
      const known = this.entries.get(phraseKey(phrase));
      if (known) this.fleetingScores.score(known.record, known.scores);
      return known ?? this.addEntry(phrase);
    });
  }

  private addEntry(phrase: PhraseRange): IndexedEntry {
    const { likely } = this;
    const whole = this.index.recordOf(phrase);
    let entry = this.entryOf(whole, likely.choose(whole, this.margin));
    // A favourite that turns out to be barred is no yardstick for the others.
    if (entry.size < whole[PAIR_COUNT] && this.isBarred(entry, likely.favourite))
      entry = this.entryOf(whole, likely.choose(whole, Number.POSITIVE_INFINITY));
    this.entries.set(phraseKey(phrase), entry);
    return entry;
  }

  private isBarred({ scores }: IndexedEntry, pair: number): boolean {
    return scores[pair * this.allScores.stride] === Number.NEGATIVE_INFINITY;
  }

  /** Asks for the words and links of all pairs at once, which scorers would wait for one by one. */
  private warmCache(record: Int32Array): void {
    const { target, targets } = this.index.data.text;
    let read = 0;
    for (let row = pairRow(0); row < record.length; row += PAIR_SIZE)
      read ^= target.words[record[row + layout.TARGET_POSITION]] ^ targets[record[row + layout.SOURCE_POSITION]];
    this.warmed[0] = read;
  }

  private entryOf(whole: Int32Array, size: number): IndexedEntry {
    const { likely, spares } = this;
    while (spares.length <= size) spares.push([]);
    const entry = spares[size].pop() ?? new IndexedEntry(this.index.data.text, size, this.allScores.stride);
    const { record, scores, fluencies } = entry;
    for (let field = 0; field < pairRow(0); field++) record[field] = whole[field];
    record[PAIR_COUNT] = size;
    for (let pair = 0; pair < size; pair++) {
      const from = pairRow(likely.pairs[pair]);
      for (let field = 0; field < PAIR_SIZE; field++) record[pairRow(pair) + field] = whole[from + field];
      fluencies[pair] = likely.fluencyOf(record, pair);
    }
    this.warmCache(record);
    this.allScores.score(record, scores, whole);
    return entry;
  }
}
