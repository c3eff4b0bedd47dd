import { InputError } from '../../../core/errors.js';
import { type CommonOptions, type Reporter, silentReporter } from '../../../core/options.js';
import { type Rows, rowAt, rowCount, rowsFrom } from '../../../core/rows.js';
import { UNKNOWN_WORD } from '../../../core/vocabulary.js';
import { type PairCounts, PairCountsBuilder } from '../../../models/alignment/pair-table.js';
import type { EncodedPairs, UnitEncoders } from './encode.js';
import { frequentGains, learnRows, type PieceText } from './ibm-model.js';
import { END_PIECE, type Entry, MARIAN_LIMIT, type Shortlist } from './shortlist.js';

export interface ShortlistCoverage {
  /** The mean number of pieces allowed for a sentence. */
  size: number;
  /** The share of the reference's pieces that are allowed, from 0 to 1. */
  coverage: number;
}

/**
 * How many reference pieces an entry can be expected to cover each time that it lengthens a sentence's list. One
 * threshold on these decides both which pieces are always allowed and how long each source piece's row is.
 */
interface Gains {
  /** Of always allowing each target piece. */
  frequent: Float32Array;
  /** Of each source piece's entries, highest first. */
  rows: PairCounts;
}

const SAMPLE_SENTENCES = 300;
const LEAST_GAIN = 1e-11;
const BISECTIONS = 15;
/** An entry that gains less than its piece would as a frequent one adds nothing, but a row keeps its leaders. */
const LEADER_SHARE = 0.25;
/** Entries for frequent pieces are written from this gain up, for readers that keep only some frequent pieces. */
const SPARE_GAIN = 0.005;

/** Keeps each row's highest gains, leaving one of Marian's places for the source piece itself. */
function estimateGains(text: PieceText, reporter: Reporter): Gains {
  const frequent = frequentGains(text);
  const best = new PairCountsBuilder();
  // Positive floats sort as their bits do, so a gain above its target makes a key that sorts without a callback.
  const keys = new BigUint64Array(frequent.length);
  const [keyTargets, keyGains] = [new Int32Array(keys.buffer), new Float32Array(keys.buffer)];
  learnRows(text, reporter, (targets, gains, count) => {
    let highest = 0;
    for (let at = 0; at < count; at++) if (gains[at] > highest) highest = gains[at];
    let size = 0;
    for (let at = 0; at < count; at++) {
      if (gains[at] <= frequent[targets[at]] && gains[at] < LEADER_SHARE * highest) continue;
      keyTargets[2 * size] = targets[at];
      keyGains[2 * size++ + 1] = gains[at];
    }
    if (size > 1) keys.subarray(0, size).sort();
    for (let at = size - 1; at >= 0 && at > size - MARIAN_LIMIT; at--)
      best.add(keyTargets[2 * at], keyGains[2 * at + 1]);
    best.endSource();
  });
  return { frequent, rows: best.finish() };
}

/** Turns the gains of entries into probabilities. */
function normalized(entries: Entry[]): Entry[] {
  const total = entries.reduce((sum, { probability }) => sum + probability, 0);
  for (const entry of entries) entry.probability /= total;
  return entries;
}

/** What a text teaches about translations of pieces. A shortlist of any size is cut from it by a threshold. */
export class Lexicon {
  /** Source sentences spread over the text, on which sizes are measured. */
  private readonly sample: Rows;
  private readonly gains: Gains;
  /** The target piece that is spelled like each source piece, where the two sides number theirs differently. */
  private readonly copies?: Int32Array;

  /** `file` names the text in errors. */
  constructor(
    { source, target }: EncodedPairs,
    private readonly encoders: UnitEncoders,
    { file, background, reporter = silentReporter }: CommonOptions & { file: string; background?: Int32Array },
  ) {
    const pairs = rowCount(source);
    if (pairs === 0) throw new InputError('there is no pair with text on both sides to learn from', { file });
    const length = Math.min(pairs, SAMPLE_SENTENCES);
    this.sample = rowsFrom(Array.from({ length }, (_, at) => rowAt(source, Math.floor((at * pairs) / length))));
    const [from, to] = [encoders.source.vocabulary, encoders.target.vocabulary];
    if (from !== to) this.copies = Int32Array.from(from.words(), (piece) => to.idOf(piece));
    const sizes = { sourcePieces: from.size, targetPieces: to.size, isClosed: encoders.target.isClosed };
    this.gains = estimateGains({ source, target, background, ...sizes }, reporter);
  }

  /** The lowest threshold that allows no more than `size` pieces for the average sentence of the text. */
  thresholdFor(size: number): number {
    if (this.measure(LEAST_GAIN).size <= size) return LEAST_GAIN;
    let [low, high] = [LEAST_GAIN, 1];
    for (let step = 0; step < BISECTIONS; step++) {
      const middle = Math.sqrt(low * high);
      if (this.measure(middle).size > size) low = middle;
      else high = middle;
    }
    return high;
  }

  /** The size of the list at a threshold, on `source`, and its coverage of `reference`. */
  measure(threshold: number, source: Rows = this.sample, reference?: Rows): ShortlistCoverage {
    const { frequent } = this.gains;
    const { starts, targets, counts } = this.gains.rows;
    // By target piece: the last sentence that allows it.
    const allowedUntil = new Int32Array(this.encoders.target.vocabulary.size).fill(-1);
    const sentences = rowCount(source);
    let allowed = 0;
    let covered = 0;
    for (let piece = 0; piece < frequent.length; piece++) {
      if (frequent[piece] < threshold) continue;
      allowedUntil[piece] = sentences;
      allowed += sentences;
    }
    const allow = (piece: number, sentence: number): void => {
      if (piece === UNKNOWN_WORD || allowedUntil[piece] >= sentence) return;
      allowedUntil[piece] = sentence;
      allowed++;
    };
    for (let sentence = 0; sentence < sentences; sentence++) {
      for (const piece of rowAt(source, sentence)) {
        allow(this.copies?.[piece] ?? piece, sentence);
        // A word that the training text lacks has no row.
        const end = piece + 1 < starts.length ? starts[piece + 1] : 0;
        for (let at = starts[piece]; at < end && counts[at] >= threshold; at++) allow(targets[at], sentence);
      }
      if (reference) for (const piece of rowAt(reference, sentence)) covered += Number(allowedUntil[piece] >= sentence);
    }
    return { size: allowed / sentences, coverage: covered / (reference?.values.length || 1) };
  }

  cut(threshold: number): Shortlist {
    const { frequent } = this.gains;
    const { target } = this.encoders;
    const names = target.vocabulary.words();
    const always = names.includes(END_PIECE) || !target.isClosed ? [{ piece: END_PIECE, probability: 1 }] : [];
    for (let id = 0; id < frequent.length; id++) {
      if (frequent[id] >= threshold && names[id] !== END_PIECE)
        always.push({ piece: names[id], probability: frequent[id] });
    }
    always.sort((one, other) => other.probability - one.probability);
    // Rows are made as they are read, since those of a large text would not fit on the heap.
    return { frequent: normalized(always), rows: { [Symbol.iterator]: () => this.rowsAt(threshold, names) }, first: 0 };
  }

  private *rowsAt(threshold: number, names: string[]): Generator<[string, Entry[]]> {
    const { frequent } = this.gains;
    const { starts, targets, counts } = this.gains.rows;
    const { source } = this.encoders;
    for (let piece = 0; piece + 1 < starts.length; piece++) {
      // The vocabulary of words holds the target's too.
      if (!source.isClosed && starts[piece] === starts[piece + 1]) continue;
      const row: Entry[] = [];
      let copy = this.copies?.[piece] ?? piece;
      for (let at = starts[piece]; at < starts[piece + 1] && counts[at] >= threshold; at++) {
        if (frequent[targets[at]] >= threshold && counts[at] < SPARE_GAIN) continue;
        row.push({ piece: names[targets[at]], probability: counts[at] });
        if (targets[at] === copy) copy = UNKNOWN_WORD;
      }
      if (copy !== UNKNOWN_WORD) row.push({ piece: names[copy], probability: (row.at(-1)?.probability ?? 1) / 2 });
      yield [this.copies ? source.vocabulary.wordOf(piece) : names[piece], normalized(row)];
    }
  }
}
