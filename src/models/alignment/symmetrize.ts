import { linkSource, linkTarget, packLink } from '../../core/rows.js';
import type { Lattice } from './lattice.js';
import type { Symmetrization } from './symmetrizations.js';
import { MAX_ALIGNED_LENGTH } from './word-types.js';

/** By `posterior`, a link is a seed if the geometric mean of its posteriors passes this. */
const AGREED_POSTERIOR = 0.3;
/** The seeds may grow into links that pass this in one direction. */
const CANDIDATE_POSTERIOR = 0.6;
// A border of one cell lets neighbours be read without a test.
const GRID_WIDTH = MAX_ALIGNED_LENGTH + 2;
const gridIndex = (link: number): number => (linkSource(link) + 1) * GRID_WIDTH + linkTarget(link) + 1;
const ascending = (first: number, second: number): number => first - second;

/** Joins the two directions of an alignment. Links are `packLink` values, and every list is sorted. */
export class Symmetrizer {
  private readonly grid: Uint8Array = new Uint8Array(GRID_WIDTH * GRID_WIDTH);
  private readonly sourceLinked: Uint8Array = new Uint8Array(MAX_ALIGNED_LENGTH);
  private readonly targetLinked: Uint8Array = new Uint8Array(MAX_ALIGNED_LENGTH);

  /** The links of a lattice that holds both directions' posteriors. */
  decode({ size, source, target }: Lattice, method: Symmetrization): number[] {
    const forward: number[] = [];
    const reverse: number[] = [];
    const bySum = method === 'posterior';
    const least = bySum ? CANDIDATE_POSTERIOR : 0.5;
    for (let cell = 0; cell < size; cell++) {
      const link = packLink(source.positions[cell], target.positions[cell]);
      const isAgreed = bySum && source.posteriors[cell] * target.posteriors[cell] > AGREED_POSTERIOR ** 2;
      if (isAgreed || target.posteriors[cell] > least) forward.push(link);
      if (isAgreed || source.posteriors[cell] > least) reverse.push(link);
    }
    return method === 'intersection' ? split(forward, reverse).both : this.growDiagFinalAnd(forward, reverse);
  }

  /** The heuristic of Koehn et al. (2005), visiting links in the order of fast_align's `atools`. */
  growDiagFinalAnd(forward: number[], reverse: number[]): number[] {
    const { both: links, either } = split(forward, reverse);
    if (either.length === 0) return links;
    const { sourceLinked, targetLinked } = this;
    for (const link of links) this.mark(link, 1);
    for (let before = -1; before < links.length; ) {
      before = links.length;
      for (const link of either) {
        if ((sourceLinked[linkSource(link)] && targetLinked[linkTarget(link)]) || !this.hasNeighbour(link)) continue;
        this.mark(link, 1);
        links.push(link);
      }
    }
    for (const direction of [forward, reverse]) {
      for (const link of direction) {
        if (sourceLinked[linkSource(link)] || targetLinked[linkTarget(link)]) continue;
        this.mark(link, 1);
        links.push(link);
      }
    }
    for (const link of links) this.mark(link, 0);
    return links.sort(ascending);
  }

  private mark(link: number, value: number): void {
    this.grid[gridIndex(link)] = value;
    this.sourceLinked[linkSource(link)] = value;
    this.targetLinked[linkTarget(link)] = value;
  }

  private hasNeighbour(link: number): boolean {
    const { grid } = this;
    const centre = gridIndex(link);
    for (let at = centre - GRID_WIDTH; at <= centre + GRID_WIDTH; at += GRID_WIDTH) {
      if (grid[at - 1] | grid[at] | grid[at + 1]) return true;
    }
    return false;
  }
}

/** The links in both lists, and those in just one. */
function split(forward: number[], reverse: number[]): { both: number[]; either: number[] } {
  const both: number[] = [];
  const either: number[] = [];
  let at = 0;
  for (const link of forward) {
    while (at < reverse.length && reverse[at] < link) either.push(reverse[at++]);
    if (at < reverse.length && reverse[at] === link) both.push(reverse[at++]);
    else either.push(link);
  }
  while (at < reverse.length) either.push(reverse[at++]);
  return { both, either };
}
