import { packLink } from '../core/rows.js';
import type { LinkedText } from './linked-text.js';
import { countScores, type PairScorer, scoreRecord } from './pair-scores.js';
import type { PhraseIndex } from './phrase-index.js';
import type { PhraseEntry, PhraseTable } from './phrase-table.js';
import * as layout from './record.js';
import { PAIR_COUNT, pairRow, REORDERING_SCORES } from './record.js';
import { type PhraseRange, phraseKey } from './suffix-array.js';

/** The links of a pair in a record, sorted by source word. */
export function linksOfPair(text: LinkedText, record: Int32Array, pair: number): number[] {
  const position = record[pairRow(pair) + layout.SOURCE_POSITION];
  const firstTarget = record[pairRow(pair) + layout.TARGET_POSITION] - text.target.starts[text.sentenceAt[position]];
  const links: number[] = [];
  for (let word = 0; word < record[layout.SOURCE_LENGTH]; word++) {
    for (let link = text.linkStarts[position + word]; link < text.linkStarts[position + word + 1]; link++) {
      const target = text.linkedTargets[link] - firstTarget;
      if (target >= 0 && target < record[pairRow(pair) + layout.TARGET_LENGTH]) links.push(packLink(word, target));
    }
  }
  return links;
}

class IndexedEntry implements PhraseEntry {
  readonly size: number;
  readonly targetWords: Int32Array;
  /** The document that the changing scores were last computed for. */
  scoredFor = -1;

  constructor(
    private readonly text: LinkedText,
    readonly record: Int32Array,
    readonly scores: Float32Array,
    readonly fluencies: Float32Array,
  ) {
    this.size = record[PAIR_COUNT];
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

const isFleeting = ({ holdsFor }: PairScorer): boolean => holdsFor === 'sentence';
const isChanging = ({ holdsFor }: PairScorer): boolean => holdsFor !== undefined;

const SLAB_WORDS = 2 ** 18;
/** With their entries, about 25 MB a thread. */
const MAX_SLABS = 16;

/** A phrase table read off the index on demand. Entries are kept for reuse until they fill their room. */
export class IndexedTable implements PhraseTable {
  readonly scoreCount: number;
  private readonly entries: Map<number, IndexedEntry> = new Map();
  private slab: ArrayBuffer = new ArrayBuffer(0);
  private slabUsed = 0;
  private slabs = 0;
  private document = 0;

  /** `scorers` end with the reordering scores. */
  constructor(
    readonly index: PhraseIndex,
    readonly scorers: PairScorer[],
    readonly limit: number,
  ) {
    this.scoreCount = countScores(scorers) - REORDERING_SCORES;
  }

  beginDocument(): void {
    this.document++;
  }

  lookUp(words: Int32Array, start: number): (PhraseEntry | undefined)[] {
    return this.index.finder.phrasesAt(words, start).map((phrase) => {
      const entry = this.entries.get(phraseKey(phrase)) ?? this.addEntry(phrase);
      scoreRecord(
        entry.record,
        this.scorers,
        entry.scores,
        entry.scoredFor === this.document ? isFleeting : isChanging,
      );
      entry.scoredFor = this.document;
      return entry;
    });
  }

  private addEntry(phrase: PhraseRange): IndexedEntry {
    let record = this.index.recordOf(phrase);
    if (record.buffer !== this.index.data.frequentRecords.values.buffer) {
      const offset = this.reserve(record.length);
      const copy = new Int32Array(this.slab, offset, record.length);
      copy.set(record);
      record = copy;
    }
    const length = record[PAIR_COUNT] * (this.scoreCount + REORDERING_SCORES);
    const entry = new IndexedEntry(this.index.data.text, record, this.floats(length), this.floats(record[PAIR_COUNT]));
    scoreRecord(record, this.scorers, entry.scores);
    entry.scoredFor = this.document;
    this.entries.set(phraseKey(phrase), entry);
    return entry;
  }

  private floats(length: number): Float32Array {
    const offset = this.reserve(length);
    return new Float32Array(this.slab, offset, length);
  }

  /** Views of one large buffer cost far less than a buffer each. Returns a byte offset in the current slab. */
  private reserve(words: number): number {
    if (this.slabUsed + words * 4 > this.slab.byteLength) {
      if (++this.slabs % MAX_SLABS === 0) this.entries.clear();
      this.slab = new ArrayBuffer(Math.max(words, SLAB_WORDS) * 4);
      this.slabUsed = 0;
    }
    this.slabUsed += words * 4;
    return this.slabUsed - words * 4;
  }
}
