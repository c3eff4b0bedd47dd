import { indexOccurrences } from '../../align/cooccurrence.js';
import { type PairCounts, PairCountsBuilder } from '../../align/pair-table.js';
import { type Bitext, obstacleOf, type TypedSide } from '../../align/word-types.js';
import { linkSource, linkTarget, type Rows, rowCount } from '../../core/rows.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { MARIAN_LIMIT } from './shortlist.js';

/**
 * How many reference pieces an entry can be expected to cover each time that it lengthens a sentence's list. One
 * threshold on these decides both which pieces are always allowed and how long each source piece's row is.
 */
export interface Gains {
  /** Of always allowing each target piece. */
  frequent: Float32Array;
  /** Of each source piece's entries, highest first. */
  rows: PairCounts;
}

/** The share of a piece's occurrences that no row would cover. */
const UNEXPLAINED = 0.3;
/** Occurrences added to each source piece, since a rare one's next translation is often a new one. */
const SMOOTHING = 2;
/** What a target piece counts for beside a link, and anywhere else in the sentence. A linked one counts for 1. */
const BESIDE = 0.15;
const ELSEWHERE = 0.2;
/** One place is left for the source piece itself. */
const LONGEST_ROW = MARIAN_LIMIT - 1;

function countUnits(bitext: Bitext, side: Rows, size: number): Int32Array {
  const counts = new Int32Array(size);
  for (let pair = 0; pair < rowCount(side); pair++) {
    if (obstacleOf(bitext, pair)) continue;
    for (let at = side.starts[pair]; at < side.starts[pair + 1]; at++) counts[side.values[at]]++;
  }
  return counts;
}

function frequentGains(bitext: Bitext): Float32Array {
  const counts = countUnits(bitext, bitext.target, vocabularySize(bitext.targetVocabulary));
  // The added fraction ranks equal counts, and pieces never seen, in the tokeniser's order.
  const gainOf = (count: number, piece: number): number =>
    (UNEXPLAINED * (count + 0.5 / (1 + piece / 2000))) / rowCount(bitext.target);
  return Float32Array.from(counts, gainOf);
}

/** Takes one source piece at a time, so that only the best entries of each are ever stored. */
export function estimateGains(bitext: Bitext, links: Rows): Gains {
  const { source, target } = bitext;
  const frequent = frequentGains(bitext);
  const frequencies = new Int32Array(vocabularySize(bitext.sourceVocabulary));
  for (let at = 0; at < source.values.length; at++) frequencies[source.values[at]]++;
  const occurrences = indexOccurrences({ sentences: source, frequencies } as TypedSide);
  const sums = new Float32Array(frequent.length);
  const isLinked = new Uint8Array(frequent.length);
  const met = new Int32Array(frequent.length);
  let metCount = 0;
  const add = (piece: number, weight: number): void => {
    if (sums[piece] === 0) met[metCount++] = piece;
    sums[piece] += weight;
  };

  const addPair = (piece: number, pair: number): void => {
    const first = target.starts[pair];
    const end = target.starts[pair + 1];
    const share = ELSEWHERE / (end - first);
    for (let at = first; at < end; at++) add(target.values[at], share);
    for (let at = links.starts[pair]; at < links.starts[pair + 1]; at++) {
      if (source.values[source.starts[pair] + linkSource(links.values[at])] !== piece) continue;
      const linked = first + linkTarget(links.values[at]);
      add(target.values[linked], 1);
      isLinked[target.values[linked]] = 1;
      if (linked > first) add(target.values[linked - 1], BESIDE);
      if (linked + 1 < end) add(target.values[linked + 1], BESIDE);
    }
  };

  const rows = new PairCountsBuilder();
  for (let piece = 0; piece < frequencies.length; piece++) {
    for (let at = occurrences.starts[piece], last = -1; at < occurrences.starts[piece + 1]; at++) {
      const pair = occurrences.values[at];
      if (pair !== last && !obstacleOf(bitext, pair)) addPair(piece, pair);
      last = pair;
    }
    const scale = 1 / (frequencies[piece] + SMOOTHING);
    const kept: number[] = [];
    for (let at = 0; at < metCount; at++) {
      if (isLinked[met[at]] === 1 || sums[met[at]] * scale > frequent[met[at]]) kept.push(met[at]);
    }
    kept.sort((one, other) => sums[other] - sums[one] || one - other);
    for (const entry of kept.slice(0, LONGEST_ROW)) rows.add(entry, sums[entry] * scale);
    rows.endSource();
    for (; metCount > 0; metCount--) sums[met[metCount - 1]] = isLinked[met[metCount - 1]] = 0;
  }
  return { frequent, rows: rows.finish() };
}
