import { withRoom } from '../../core/arrays.js';
import { linkSource, linkTarget } from '../../core/rows.js';
import { linksOfPair } from '../../models/phrases/indexed-table.js';
import { type PairScorer, RecordScorer } from '../../models/phrases/pair-scores.js';
import type { PhraseIndex } from '../../models/phrases/phrase-index.js';
import * as layout from '../../models/phrases/record.js';
import { PAIR_COUNT, pairRow, REORDERING_SCORES } from '../../models/phrases/record.js';
import type { PhraseFinder, PhraseRange } from '../../models/phrases/suffix-array.js';
import { RowWriter, type Spelling } from './row-writer.js';

/** A source phrase's rows, and with `andLonger` those of every phrase that it begins. */
export interface TablePart {
  phrase: PhraseRange;
  andLonger: boolean;
}

/** A phrase and its one-word extensions, in the byte order of their rows. */
export function partsInOrder(finder: PhraseFinder, phrase: PhraseRange, { ranks, endRank }: Spelling): TablePart[] {
  const parts = finder.extensions(phrase).map((longer) => ({ phrase: longer, andLonger: true }));
  if (phrase.length > 0) parts.push({ phrase, andLonger: false });
  const rankOf = (part: TablePart): number => (part.andLonger ? ranks[finder.lastWord(part.phrase)] : endRank);
  return parts.length > 1 ? parts.sort((one, other) => rankOf(one) - rankOf(other)) : parts;
}

const BYTES_PER_NUMBER = 14;
/** Holds the links, the counts and the marks between fields. */
const OTHER_BYTES = 300;

/** Writes rows of a Moses phrase table and of its reordering table. */
export class TableRows {
  readonly phrases: RowWriter = new RowWriter();
  readonly reordering: RowWriter = new RowWriter();
  count = 0;
  private readonly scorer: RecordScorer;
  private readonly stride: number;
  private scores: Float64Array = new Float64Array(1024);

  constructor(
    private readonly index: PhraseIndex,
    scorers: PairScorer[],
    private readonly spellings: { source: Spelling; target: Spelling },
    private readonly isStrict: boolean,
  ) {
    this.scorer = new RecordScorer(scorers);
    this.stride = this.scorer.stride;
  }

  write({ phrase, andLonger }: TablePart): void {
    if (andLonger) {
      for (const part of partsInOrder(this.index.finder, phrase, this.spellings.source)) this.write(part);
      return;
    }
    const record = this.index.extractor.extract(phrase, Number.MAX_SAFE_INTEGER, this.isStrict);
    this.scores = withRoom(this.scores, record[PAIR_COUNT] * this.stride);
    this.scorer.score(record, this.scores);
    const pairs: number[] = [];
    for (let pair = 0; pair < record[PAIR_COUNT]; pair++) {
      if (this.scores[pair * this.stride] !== Number.NEGATIVE_INFINITY) pairs.push(pair);
    }
    if (pairs.length > 1) pairs.sort((one, other) => this.compareTargets(record, pairRow(one), pairRow(other)));
    for (const pair of pairs) this.writePair(record, pair);
    this.count += pairs.length;
  }

  private compareTargets(record: Int32Array, oneRow: number, otherRow: number): number {
    const { words } = this.index.data.text.target;
    const { ranks, endRank } = this.spellings.target;
    for (let at = 0; ; at++) {
      const oneEnds = at === record[oneRow + layout.TARGET_LENGTH];
      const otherEnds = at === record[otherRow + layout.TARGET_LENGTH];
      const one = oneEnds ? endRank : ranks[words[record[oneRow + layout.TARGET_POSITION] + at]];
      const other = otherEnds ? endRank : ranks[words[record[otherRow + layout.TARGET_POSITION] + at]];
      if (one !== other || oneEnds) return one - other;
    }
  }

  private writePair(record: Int32Array, pair: number): void {
    const { phrases, scores, stride } = this;
    const row = pairRow(pair);
    const firstReordering = (pair + 1) * stride - REORDERING_SCORES;
    this.writeWords(phrases, record, row);
    for (let at = pair * stride; at < firstReordering; at++) phrases.probability(scores[at]);
    phrases.ascii('||| ');
    const links = linksOfPair(this.index.data.text, record, pair);
    // Moses lists links by target word. They are few and nearly in order, and there are millions of lists.
    for (let target = 0; target < record[row + layout.TARGET_LENGTH]; target++) {
      for (const link of links) {
        if (linkTarget(link) !== target) continue;
        phrases.whole(linkSource(link));
        phrases.ascii('-');
        phrases.whole(target);
        phrases.ascii(' ');
      }
    }
    phrases.ascii('|||');
    for (const count of [
      record[row + layout.TARGET_COUNT],
      record[layout.SOURCE_COUNT],
      record[row + layout.JOINT_COUNT],
    ]) {
      phrases.ascii(' ');
      phrases.whole(count);
    }
    phrases.ascii(' ||| |||\n');

    this.writeWords(this.reordering, record, row);
    for (let at = firstReordering; at < (pair + 1) * stride; at++) this.reordering.probability(scores[at]);
    this.reordering.endRow();
  }

  private writeWords(writer: RowWriter, record: Int32Array, row: number): void {
    const { source, target } = this.index.data.text;
    const room = this.stride * BYTES_PER_NUMBER + OTHER_BYTES;
    writer.phrase(
      this.spellings.source,
      source.words,
      record[row + layout.SOURCE_POSITION],
      record[layout.SOURCE_LENGTH],
      room,
    );
    writer.phrase(
      this.spellings.target,
      target.words,
      record[row + layout.TARGET_POSITION],
      record[row + layout.TARGET_LENGTH],
      room,
    );
  }
}
