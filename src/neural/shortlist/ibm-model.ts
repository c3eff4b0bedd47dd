import { indexOccurrences, type Occurrences } from '../../align/cooccurrence.js';
import { DIAGONAL, POSITION_STEPS } from '../../align/diagonal.js';
import { type PairCounts, PairCountsBuilder } from '../../align/pair-table.js';
import type { Reporter } from '../../core/options.js';
import { type Rows, rowCount } from '../../core/rows.js';

export interface PieceText {
  source: Rows;
  target: Rows;
  sourcePieces: number;
  targetPieces: number;
  /** Whether target pieces that the text lacks may be needed too. */
  isClosed: boolean;
  /** How often each target piece occurs in general text. */
  background?: Int32Array;
}

/**
 * How many reference pieces an entry can be expected to cover each time that it lengthens a sentence's list. One
 * threshold on these decides both which pieces are always allowed and how long each source piece's row is.
 */
export interface Gains {
  /** Of always allowing each target piece. */
  frequent: Float32Array;
  /** Of each source piece's entries, in no order: its expected links for each occurrence. */
  rows: PairCounts;
}

// Chosen by the coverage of dev data. More rounds sharpen the rows, which lowers it.
const ROUNDS = 2;
/** The weight of the empty word, against 1 for the average source piece. */
const EMPTY_WEIGHT = 2;
/** Added to each source piece's count, since a rare one's next translation is often a new one. */
const SMOOTHING = 6;
/** The share of a piece's occurrences that no row would cover. */
const UNEXPLAINED = 0.1;
/** What an occurrence in general text counts for, against 1 in the domain. */
const PRIOR_WEIGHT = 0.1;
const LEAST_ENTRY = 1e-4;

function countsOf({ values }: Rows, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let at = 0; at < values.length; at++) counts[values[at]]++;
  return counts;
}

/**
 * IBM Model 2 with the diagonal prior of Dyer et al. (2013). A round takes one source piece at a time, so that the
 * piece's row lies in a plain array and no table is ever searched.
 */
class Trainer {
  private readonly occurrences: Occurrences;
  /** By target piece, for the current source piece. It is all zeros between pieces. */
  private readonly row: Float64Array;
  /** The target pieces that the current source piece occurs with. */
  private readonly met: Int32Array;
  /** For each target token, 1 over the summed weights of all that could have produced it. */
  private shares: Float32Array;
  /** Absent before the first round, when all translations are equally likely. */
  private table?: PairCounts;

  constructor(
    private readonly text: PieceText,
    private readonly targetCounts: Int32Array,
  ) {
    const { source, target, sourcePieces, targetPieces } = text;
    this.occurrences = indexOccurrences({
      sentences: source,
      frequencies: countsOf(source, sourcePieces),
    });
    this.row = new Float64Array(targetPieces);
    this.met = new Int32Array(targetPieces + 1);
    this.shares = new Float32Array(target.values.length);
    for (let pair = 0; pair < rowCount(source); pair++) {
      const length = source.starts[pair + 1] - source.starts[pair];
      this.shares.fill(1 / (length + EMPTY_WEIGHT), target.starts[pair], target.starts[pair + 1]);
    }
  }

  /** One round of expectation maximisation. */
  round(isLast: boolean): PairCounts {
    const { row, met, targetCounts, occurrences } = this;
    const tokens = this.text.target.values;
    const weights = new Float32Array(isLast ? 0 : tokens.length);
    const next = new PairCountsBuilder();
    for (let piece = 0; piece < this.text.sourcePieces; piece++) {
      const frequency = occurrences.starts[piece + 1] - occurrences.starts[piece];
      const metCount = this.gather(piece);
      const kept = this.estimate(piece, 1 / (frequency + SMOOTHING), metCount);
      for (let at = 0; at < kept; at++) next.add(met[at], row[met[at]]);
      next.endSource();
      if (!isLast) this.spread(piece, weights);
      for (let at = 0; at < kept; at++) row[met[at]] = 0;
    }
    const emptyScale = EMPTY_WEIGHT / tokens.length;
    for (let at = 0; at < weights.length; at++) weights[at] = 1 / (weights[at] + emptyScale * targetCounts[tokens[at]]);
    this.shares = weights;
    this.table = next.finish();
    return this.table;
  }

  /** Sums into `row` the shares of the target tokens that occur with a piece, and returns how many pieces they are. */
  private gather(piece: number): number {
    const { row, met, shares } = this;
    const { values: tokens, starts } = this.text.target;
    const { starts: firsts, values: pairs, positions } = this.occurrences;
    let count = 0;
    for (let at = firsts[piece]; at < firsts[piece + 1]; at++) {
      const end = starts[pairs[at] + 1];
      const step = POSITION_STEPS / (end - starts[pairs[at]]);
      let offset = POSITION_STEPS - positions[at] + step / 2;
      for (let token = starts[pairs[at]]; token < end; token++, offset += step) {
        const target = tokens[token];
        met[count] = target;
        count += +(row[target] === 0);
        row[target] += shares[token] * DIAGONAL[offset | 0];
      }
    }
    return count;
  }

  /** Turns the sums into probabilities, moves the pieces worth keeping to the front of `met` and counts them. */
  private estimate(piece: number, scale: number, count: number): number {
    const { row, met, table } = this;
    // A sum times the last round's probability is an expected count. Negating it tells it from the dropped entries.
    if (table)
      for (let at = table.starts[piece]; at < table.starts[piece + 1]; at++)
        row[table.targets[at]] *= -table.counts[at];
    const factor = table ? -scale : scale;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const probability = row[met[at]] * factor;
      row[met[at]] = probability < LEAST_ENTRY ? 0 : probability;
      if (probability >= LEAST_ENTRY) met[kept++] = met[at];
    }
    return kept;
  }

  /** Adds the piece's new probabilities to the weights of the target tokens that it occurs with. */
  private spread(piece: number, weights: Float32Array): void {
    const { row } = this;
    const { values: tokens, starts } = this.text.target;
    const { starts: firsts, values: pairs, positions } = this.occurrences;
    for (let at = firsts[piece]; at < firsts[piece + 1]; at++) {
      const end = starts[pairs[at] + 1];
      const step = POSITION_STEPS / (end - starts[pairs[at]]);
      let offset = POSITION_STEPS - positions[at] + step / 2;
      for (let token = starts[pairs[at]]; token < end; token++, offset += step) {
        weights[token] += row[tokens[token]] * DIAGONAL[offset | 0];
      }
    }
  }
}

export function estimateGains(text: PieceText, reporter: Reporter): Gains {
  const counts = countsOf(text.target, text.targetPieces);
  const trainer = new Trainer(text, counts);
  const stage = reporter.stage('Training the IBM model', ROUNDS);
  for (let round = 1; round < ROUNDS; round++) {
    trainer.round(false);
    stage.advance();
  }
  const rows = trainer.round(true);
  stage.done();
  const gainOf = (count: number, piece: number): number => {
    // This fraction ranks equal counts, and pieces never seen, in the tokeniser's order.
    const byOrder = count > 0 || text.isClosed ? 1 / (2 + piece / 1000) : 0;
    const prior = PRIOR_WEIGHT * ((text.background?.[piece] ?? 0) + byOrder);
    return (UNEXPLAINED * (count + prior)) / rowCount(text.target);
  };
  return { frequent: Float32Array.from(counts, gainOf), rows };
}
