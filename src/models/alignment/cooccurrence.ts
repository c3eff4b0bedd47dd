import { sharedArray } from '../../core/arrays.js';
import { type Rows, rowCount, startsOf } from '../../core/rows.js';
import { DIAGONAL, POSITION_STEPS, relativePosition } from './diagonal.js';
import { PairCountsBuilder, type PairPart } from './pair-table.js';
import type { TypedBitext, TypedSide } from './word-types.js';

// A pair is a candidate if it is common for its rarer word and not far below chance, or repeated and well above chance.
const COMMON_SHARE = 0.005;
const COMMON_LIFT = 0.6;
const REPEATED_COUNT = 0.15;
const REPEATED_LIFT = 3;

/** Where each source type occurs: a row of sentence numbers per type, and the relative position in each. */
export interface Occurrences extends Rows {
  positions: Uint8Array;
}

export function indexOccurrences({
  sentences,
  frequencies,
}: Pick<TypedSide, 'sentences' | 'frequencies'>): Occurrences {
  const starts = startsOf(frequencies);
  const next = starts.slice();
  const values = sharedArray(Int32Array, sentences.values.length);
  const positions = sharedArray(Uint8Array, values.length);
  for (let sentence = 0; sentence < rowCount(sentences); sentence++) {
    const first = sentences.starts[sentence];
    const length = sentences.starts[sentence + 1] - first;
    for (let position = 0; position < length; position++) {
      const at = next[sentences.values[first + position]]++;
      values[at] = sentence;
      positions[at] = relativePosition(position, length);
    }
  }
  return { starts, values, positions };
}

/**
 * The first round of training for a range of source types, when only position speaks for a link. Taking one type at a
 * time lets hopeless pairs be dropped before they are stored, so the full co-occurrence table never exists.
 */
export function countCooccurrences(text: TypedBitext, occurrences: Occurrences, start: number, end: number): PairPart {
  const { values: targets, starts: targetStarts } = text.target.sentences;
  const { frequencies } = text.target;
  const { starts, values: sentences, positions } = occurrences;
  const sourceStarts = text.source.sentences.starts;
  const diagonal = DIAGONAL;
  const sums = new Float64Array(frequencies.length);
  const met = new Int32Array(frequencies.length + 1);
  const pairs = new PairCountsBuilder();
  for (let source = start; source < end; source++) {
    let metCount = 0;
    for (let at = starts[source]; at < starts[source + 1]; at++) {
      const sentence = sentences[at];
      const first = targetStarts[sentence];
      const length = targetStarts[sentence + 1] - first;
      const share = 2 / (length + sourceStarts[sentence + 1] - sourceStarts[sentence]);
      const step = POSITION_STEPS / length;
      const origin = POSITION_STEPS - positions[at] + step / 2;
      for (let position = 0; position < length; position++) {
        const target = targets[first + position];
        if (sums[target] === 0) met[metCount++] = target;
        sums[target] += share * diagonal[(origin + position * step) | 0];
      }
    }
    const frequency = starts[source + 1] - starts[source];
    const byChance = frequency / targets.length;
    for (let at = 0; at < metCount; at++) {
      const target = met[at];
      const expected = byChance * frequencies[target];
      const common = Math.max(COMMON_SHARE * Math.min(frequency, frequencies[target]), COMMON_LIFT * expected);
      const repeated = Math.max(REPEATED_COUNT, REPEATED_LIFT * expected);
      if (sums[target] >= common || sums[target] >= repeated) pairs.add(target, sums[target]);
      sums[target] = 0;
    }
    pairs.endSource();
  }
  return { ...pairs.finish(), firstSource: start };
}
