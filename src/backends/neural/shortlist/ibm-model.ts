import type { Reporter } from '../../../core/options.js';
import { type Rows, rowCount } from '../../../core/rows.js';
import { indexOccurrences, type Occurrences } from '../../../models/alignment/cooccurrence.js';
import { DIAGONAL, POSITION_STEPS, relativePosition } from '../../../models/alignment/diagonal.js';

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

/** Is given a source piece's translations, in no order. The arrays hold `size` of them, and are used again. */
export type RowVisitor = (targets: Int32Array, probabilities: Float32Array, size: number) => void;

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

/** Where each token stands in its sentence. */
function placesOf({ values, starts }: Rows): Uint8Array {
  const places = new Uint8Array(values.length);
  for (let row = 0; row + 1 < starts.length; row++) {
    const length = starts[row + 1] - starts[row];
    for (let position = 0; position < length; position++)
      places[starts[row] + position] = relativePosition(position, length);
  }
  return places;
}

/**
 * Two rounds of IBM Model 2 with the diagonal prior of Dyer et al. (2013); more would sharpen the rows, which lowers
 * their coverage. A round takes one source piece at a time, so that the piece's row lies in a plain array. The second
 * works out the first's row again as it goes, so no table is ever stored.
 */
class Trainer {
  private readonly occurrences: Occurrences;
  private readonly places: Uint8Array;
  /** For the current source piece, two sums by target piece, one for each round. It is all zeros between pieces. */
  private readonly sums: Float64Array;
  /** The target pieces that the current source piece occurs with. */
  private readonly met: Int32Array;
  private readonly probabilities: Float32Array;
  /** By target token: the summed weights of all that could have produced it, and in the second round 1 over that. */
  private readonly weights: Float32Array;

  constructor(private readonly text: PieceText) {
    const { source, target, sourcePieces, targetPieces } = text;
    this.occurrences = indexOccurrences({ sentences: source, frequencies: countsOf(source, sourcePieces) });
    this.places = placesOf(target);
    this.sums = new Float64Array(2 * targetPieces);
    this.met = new Int32Array(targetPieces + 1);
    this.probabilities = new Float32Array(targetPieces);
    this.weights = new Float32Array(target.values.length);
  }

  firstRound(piece: number): void {
    const { sums, met } = this;
    const count = this.gather(piece);
    const scale = this.scaleOf(piece);
    for (let at = 0; at < count; at++) {
      const probability = sums[2 * met[at]] * scale;
      sums[2 * met[at]] = probability < LEAST_ENTRY ? 0 : probability;
    }
    this.spread(piece);
    for (let at = 0; at < count; at++) sums[2 * met[at]] = sums[2 * met[at] + 1] = 0;
  }

  invertWeights(): void {
    const { weights } = this;
    const tokens = this.text.target.values;
    const counts = countsOf(this.text.target, this.text.targetPieces);
    const emptyScale = EMPTY_WEIGHT / tokens.length;
    for (let at = 0; at < weights.length; at++) weights[at] = 1 / (weights[at] + emptyScale * counts[tokens[at]]);
  }

  secondRound(piece: number, visit: RowVisitor): void {
    const { sums, met, probabilities } = this;
    const count = this.gather(piece);
    const scale = this.scaleOf(piece);
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const target = met[at];
      const first = sums[2 * target] * scale;
      const second = first * sums[2 * target + 1] * scale;
      sums[2 * target] = sums[2 * target + 1] = 0;
      met[kept] = target;
      probabilities[kept] = second;
      kept += +(Math.min(first, second) >= LEAST_ENTRY);
    }
    visit(met, probabilities, kept);
  }

  private scaleOf(piece: number): number {
    return 1 / (this.occurrences.starts[piece + 1] - this.occurrences.starts[piece] + SMOOTHING);
  }

  /** Sums the shares of the target tokens that occur with a piece, and returns how many pieces they are. */
  private gather(piece: number): number {
    const { sums, met, weights, places } = this;
    const { values: tokens, starts } = this.text.target;
    const sourceStarts = this.text.source.starts;
    const { starts: firsts, values: pairs, positions } = this.occurrences;
    const diagonal = DIAGONAL;
    let count = 0;
    for (let at = firsts[piece], last = firsts[piece + 1]; at < last; at++) {
      const pair = pairs[at];
      // In the first round all translations are equally likely.
      const evenShare = 1 / (sourceStarts[pair + 1] - sourceStarts[pair] + EMPTY_WEIGHT);
      const origin = POSITION_STEPS - positions[at];
      for (let token = starts[pair], end = starts[pair + 1]; token < end; token++) {
        const target = tokens[token];
        const prior = diagonal[origin + places[token]];
        const sum = sums[2 * target];
        met[count] = target;
        count += +(sum === 0);
        sums[2 * target] = sum + evenShare * prior;
        sums[2 * target + 1] += weights[token] * prior;
      }
    }
    return count;
  }

  /** Adds the piece's probabilities to the weights of the target tokens that it occurs with. */
  private spread(piece: number): void {
    const { sums, weights, places } = this;
    const { values: tokens, starts } = this.text.target;
    const { starts: firsts, values: pairs, positions } = this.occurrences;
    const diagonal = DIAGONAL;
    for (let at = firsts[piece], last = firsts[piece + 1]; at < last; at++) {
      const origin = POSITION_STEPS - positions[at];
      for (let token = starts[pairs[at]], end = starts[pairs[at] + 1]; token < end; token++) {
        weights[token] += sums[2 * tokens[token]] * diagonal[origin + places[token]];
      }
    }
  }
}

/** Visits each source piece in turn with its expected links for each occurrence. */
export function learnRows(text: PieceText, reporter: Reporter, visit: RowVisitor): void {
  const trainer = new Trainer(text);
  const stage = reporter.stage('Training the IBM model', 2);
  for (let piece = 0; piece < text.sourcePieces; piece++) trainer.firstRound(piece);
  trainer.invertWeights();
  stage.advance();
  for (let piece = 0; piece < text.sourcePieces; piece++) trainer.secondRound(piece, visit);
  stage.done();
}

/** For each target piece, how many reference pieces of a sentence it can be expected to cover if always allowed. */
export function frequentGains({ target, targetPieces, isClosed, background }: PieceText): Float32Array {
  const counts = countsOf(target, targetPieces);
  const gains = new Float32Array(targetPieces);
  const scale = UNEXPLAINED / rowCount(target);
  for (let piece = 0; piece < targetPieces; piece++) {
    // This fraction ranks equal counts, and pieces never seen, in the tokeniser's order.
    const byOrder = counts[piece] > 0 || isClosed ? 1 / (2 + piece / 1000) : 0;
    gains[piece] = scale * (counts[piece] + PRIOR_WEIGHT * ((background?.[piece] ?? 0) + byOrder));
  }
  return gains;
}
