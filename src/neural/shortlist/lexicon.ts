import { trainAligner } from '../../align/aligner.js';
import { obstacleOf } from '../../align/word-types.js';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { type Rows, rowAt, rowCount, rowsFrom } from '../../core/rows.js';
import { UNKNOWN_WORD } from '../../core/vocabulary.js';
import type { EncodedPairs, UnitEncoders } from './encode.js';
import { estimateGains, type Gains } from './gains.js';
import { END_PIECE, type Entry, type Shortlist } from './shortlist.js';

export interface ShortlistCoverage {
  /** The mean number of pieces allowed for a sentence. */
  size: number;
  /** The share of the reference's pieces that are allowed, from 0 to 1. */
  coverage: number;
}

const SAMPLE_SENTENCES = 300;
const LEAST_GAIN = 1e-12;
const BISECTIONS = 20;

/** Normalises gains into probabilities. */
function entriesOf(gains: [piece: string, gain: number][]): Entry[] {
  const total = gains.reduce((sum, [, gain]) => sum + gain, 0);
  return gains.map(([piece, gain]) => ({ piece, probability: gain / total }));
}

/** What a text teaches about translations of pieces. A shortlist of any size is cut from it by a threshold. */
export class Lexicon {
  /** Source sentences spread over the text, on which sizes are measured. */
  private readonly sample: Rows;

  private constructor(
    private readonly encoders: UnitEncoders,
    private readonly gains: Gains,
    source: Rows,
    /** The pairs that it learnt from: those with no empty or overlong side. */
    readonly pairs: number[],
  ) {
    const step = Math.ceil(pairs.length / SAMPLE_SENTENCES);
    this.sample = rowsFrom(pairs.filter((_, at) => at % step === 0).map((pair) => rowAt(source, pair)));
  }

  static async learn(
    text: EncodedPairs,
    encoders: UnitEncoders,
    file: string,
    options: CommonOptions,
  ): Promise<Lexicon> {
    const [sourceVocabulary, targetVocabulary] = [encoders.source, encoders.target].map((side) =>
      side.vocabulary.toData(),
    );
    const bitext = { ...text, sourceVocabulary, targetVocabulary };
    const pairs = Array.from({ length: rowCount(text.source) }, (_, pair) => pair).filter(
      (pair) => !obstacleOf(bitext, pair),
    );
    if (pairs.length === 0) throw new InputError('there is no pair with text on both sides to learn from', { file });
    const { links } = await trainAligner(bitext, { threads: options.threads, reporter: options.reporter });
    return new Lexicon(encoders, estimateGains(bitext, links), text.source, pairs);
  }

  /** The lowest threshold that allows no more than `size` pieces for the average sentence of the text. */
  thresholdFor(size: number): number {
    const copies = this.copies();
    let [low, high] = [LEAST_GAIN, 1];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = Math.sqrt(low * high);
      if (this.measure(middle, this.sample, undefined, copies).size > size) low = middle;
      else high = middle;
    }
    return high;
  }

  /** The size of the list at a threshold, on `source`, and its coverage of `reference`. */
  measure(threshold: number, source = this.sample, reference?: Rows, copies = this.copies()): ShortlistCoverage {
    const { frequent, rows } = this.gains;
    const always = frequent.reduce((count, gain) => count + Number(gain >= threshold), 0);
    const allowedIn = new Int32Array(this.encoders.target.vocabulary.size).fill(-1);
    const isAllowed = (piece: number, sentence: number): boolean =>
      allowedIn[piece] === sentence || frequent[piece] >= threshold;
    let added = 0;
    let covered = 0;
    const allow = (piece: number, sentence: number): void => {
      if (piece === UNKNOWN_WORD || isAllowed(piece, sentence)) return;
      allowedIn[piece] = sentence;
      added++;
    };
    for (let sentence = 0; sentence < rowCount(source); sentence++) {
      for (const piece of rowAt(source, sentence)) {
        allow(copies[piece], sentence);
        const end = rows.starts[piece + 1] ?? 0;
        for (let at = rows.starts[piece]; at < end && rows.counts[at] >= threshold; at++)
          allow(rows.targets[at], sentence);
      }
      if (reference) for (const piece of rowAt(reference, sentence)) covered += Number(isAllowed(piece, sentence));
    }
    return { size: always + added / rowCount(source), coverage: covered / (reference?.values.length || 1) };
  }

  cut(threshold: number): Shortlist {
    const { frequent, rows } = this.gains;
    const copies = this.copies();
    const targets = this.encoders.target.vocabulary.words();
    const always = [...frequent.keys()]
      .filter((piece) => frequent[piece] >= threshold && targets[piece] !== END_PIECE)
      .sort((one, other) => frequent[other] - frequent[one] || one - other)
      .map((piece): [string, number] => [targets[piece], frequent[piece]]);
    const list: Shortlist = { frequent: entriesOf([[END_PIECE, 1], ...always]), rows: new Map(), first: 0 };
    if (this.encoders.target.isClosed && !targets.includes(END_PIECE)) list.frequent.shift();
    for (let piece = 0; piece + 1 < rows.starts.length; piece++) {
      const source = this.encoders.source.vocabulary.wordOf(piece);
      const row: [string, number][] = [];
      for (let at = rows.starts[piece]; at < rows.starts[piece + 1] && rows.counts[at] >= threshold; at++) {
        row.push([targets[rows.targets[at]], rows.counts[at]]);
      }
      const isCopyable = copies[piece] !== UNKNOWN_WORD || !this.encoders.target.isClosed;
      if (isCopyable && !row.some(([target]) => target === source)) row.push([source, (row.at(-1)?.[1] ?? 1) / 2]);
      list.rows.set(source, entriesOf(row));
    }
    return list;
  }

  /** The target piece that is spelled like each source piece. */
  private copies(): Int32Array {
    const { source, target } = this.encoders;
    return Int32Array.from(source.vocabulary.words(), (piece) => target.vocabulary.idOf(piece));
  }
}
