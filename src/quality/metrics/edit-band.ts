import { withRoom } from '../../core/arrays.js';

const BEAM = 25;
const UNREACHABLE = 2 ** 28;

/** Which words an optimal edit path changes, and where it puts each reference word. */
export interface EditAlignment {
  /** The hypothesis word at or before each reference word; -1 before the first. */
  positions: Int32Array;
  /** Running counts: the wrong words before each position. */
  hypothesisErrors: Int32Array;
  referenceErrors: Int32Array;
}

/**
 * Edit distance within TER's band around the diagonal, so time and memory are linear in the lengths.
 * It keeps the cost of every prefix and suffix; pricing a shift then takes only the rows that the shift changes.
 */
export class EditBand {
  private reference: Int32Array = new Int32Array(0);
  private rows = 0;
  /** Row `r` spans columns `firsts[r] … ends[r]`, and its column `c` is cell `origins[r] + c`. */
  private firsts: Int32Array = new Int32Array(0);
  private ends: Int32Array = new Int32Array(0);
  private origins: Int32Array = new Int32Array(0);
  private prefixCosts: Int32Array = new Int32Array(0);
  private suffixCosts: Int32Array = new Int32Array(0);
  private trialCosts: Int32Array = new Int32Array(0);

  /** Lays out the band for hypotheses of `length` words, at least one. */
  reset(reference: Int32Array, length: number): void {
    this.reference = reference;
    this.rows = length;
    this.firsts = withRoom(this.firsts, length + 1);
    this.ends = withRoom(this.ends, length + 1);
    this.origins = withRoom(this.origins, length + 1);
    const slope = reference.length / length;
    const beam = slope / 2 > BEAM ? Math.ceil(slope / 2 + BEAM) : BEAM;
    let cells = 0;
    for (let row = 0; row <= length; row++) {
      const diagonal = Math.floor(row * slope);
      const reach = row === 0 || row === length ? Number.POSITIVE_INFINITY : diagonal + beam;
      this.firsts[row] = Math.max(0, diagonal - beam);
      this.ends[row] = Math.min(reference.length + 1, reach);
      this.origins[row] = cells - this.firsts[row];
      cells += this.ends[row] - this.firsts[row];
    }
    this.prefixCosts = withRoom(this.prefixCosts, cells);
    this.suffixCosts = withRoom(this.suffixCosts, cells);
    this.trialCosts = withRoom(this.trialCosts, cells);
    for (let column = 0; column <= reference.length; column++) this.prefixCosts[column] = column;
  }

  /** The distance of `words`, which `alignment` and `distanceOfVariant` then refer to. */
  measure(words: Int32Array): number {
    const { prefixCosts, rows } = this;
    for (let row = 1; row <= rows; row++) this.extendPrefix(prefixCosts, prefixCosts, row, words[row - 1]);
    this.fillSuffixCosts(words);
    return this.costAt(prefixCosts, rows, this.reference.length);
  }

  /** The distance of words that differ from the measured ones only in `start … end`, which is not empty. */
  distanceOfVariant(words: Int32Array, start: number, end: number): number {
    const { trialCosts, suffixCosts } = this;
    this.extendPrefix(this.prefixCosts, trialCosts, start + 1, words[start]);
    for (let row = start + 2; row <= end; row++) this.extendPrefix(trialCosts, trialCosts, row, words[row - 1]);
    let best = UNREACHABLE;
    for (let cell = this.origins[end] + this.firsts[end]; cell < this.origins[end] + this.ends[end]; cell++) {
      best = Math.min(best, trialCosts[cell] + suffixCosts[cell]);
    }
    return best;
  }

  /** Ties go to a match or substitution, then to dropping a hypothesis word, as in Tercom. */
  alignment(words: Int32Array): EditAlignment {
    const { reference, prefixCosts } = this;
    const positions = new Int32Array(reference.length);
    const hypothesisErrors = new Int32Array(words.length + 1);
    const referenceErrors = new Int32Array(reference.length + 1);
    for (let row = words.length, column = reference.length; row > 0 || column > 0; ) {
      const cost = this.costAt(prefixCosts, row, column);
      const mismatch = Number(row === 0 || column === 0 || words[row - 1] !== reference[column - 1]);
      if (row > 0 && this.costAt(prefixCosts, row - 1, column - 1) + mismatch === cost) {
        hypothesisErrors[row--] = mismatch;
        referenceErrors[column--] = mismatch;
        positions[column] = row;
      } else if (row > 0 && this.costAt(prefixCosts, row - 1, column) + 1 === cost) {
        hypothesisErrors[row--] = 1;
      } else {
        referenceErrors[column--] = 1;
        positions[column] = row - 1;
      }
    }
    for (let at = 1; at <= words.length; at++) hypothesisErrors[at] += hypothesisErrors[at - 1];
    for (let at = 1; at <= reference.length; at++) referenceErrors[at] += referenceErrors[at - 1];
    return { positions, hypothesisErrors, referenceErrors };
  }

  private costAt(costs: Int32Array, row: number, column: number): number {
    return column >= this.firsts[row] && column < this.ends[row] ? costs[this.origins[row] + column] : UNREACHABLE;
  }

  private extendPrefix(from: Int32Array, to: Int32Array, row: number, word: number): void {
    const { reference } = this;
    const origin = this.origins[row];
    const end = this.ends[row];
    const originAbove = this.origins[row - 1];
    const endAbove = this.ends[row - 1];
    let diagonal = this.costAt(from, row - 1, this.firsts[row] - 1);
    let cost = UNREACHABLE;
    for (let column = this.firsts[row]; column < end; column++) {
      const above = column < endAbove ? from[originAbove + column] : UNREACHABLE;
      cost = Math.min(
        Math.min(cost, above) + 1,
        column > 0 && reference[column - 1] === word ? diagonal : diagonal + 1,
      );
      to[origin + column] = cost;
      diagonal = above;
    }
  }

  private fillSuffixCosts(words: Int32Array): void {
    const { reference, suffixCosts, firsts, ends, origins, rows } = this;
    for (let column = firsts[rows]; column < ends[rows]; column++) {
      suffixCosts[origins[rows] + column] = reference.length - column;
    }
    for (let row = rows - 1; row > 0; row--) {
      let diagonal = this.costAt(suffixCosts, row + 1, ends[row]);
      let cost = UNREACHABLE;
      for (let column = ends[row] - 1; column >= firsts[row]; column--) {
        const below = column >= firsts[row + 1] ? suffixCosts[origins[row + 1] + column] : UNREACHABLE;
        const isMatch = column < reference.length && reference[column] === words[row];
        cost = Math.min(Math.min(cost, below) + 1, isMatch ? diagonal : diagonal + 1);
        suffixCosts[origins[row] + column] = cost;
        diagonal = below;
      }
    }
  }
}
