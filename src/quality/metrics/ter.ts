import { sumBy } from '../../core/numbers.js';
import { type EditAlignment, EditBand } from './edit-band.js';
import { caseSignature, foldedIf, type Metric, type SegmentCounter } from './metric.js';
import { wordEncoder } from './tokenizers/encoder.js';
import { scannerFor } from './tokenizers/tokenize.js';

// Tercom's limits.
const LONGEST_SHIFT = 10;
const FARTHEST_SHIFT = 50;
const MOST_CANDIDATES = 1000;

/** Moves `length` words from `start` to before `target`. */
interface Shift {
  start: number;
  length: number;
  target: number;
}

/** Shifts of a wrong span to where the reference has it and is not matched yet. Stops once past `limit`. */
function candidateShifts(words: Int32Array, reference: Int32Array, alignment: EditAlignment, limit: number): Shift[] {
  const { positions, hypothesisErrors, referenceErrors } = alignment;
  const shifts: Shift[] = [];
  for (let start = 0; start < words.length && shifts.length < limit; start++) {
    const lastPlace = Math.min(reference.length - 1, start + FARTHEST_SHIFT);
    for (let place = Math.max(0, start - FARTHEST_SHIFT); place <= lastPlace; place++) {
      const longest = Math.min(LONGEST_SHIFT, words.length - start, reference.length - place);
      for (let length = 1; length <= longest && words[start + length - 1] === reference[place + length - 1]; length++) {
        if (hypothesisErrors[start + length] === hypothesisErrors[start]) continue;
        if (referenceErrors[place + length] === referenceErrors[place]) continue;
        if (positions[place] >= start && positions[place] < start + length) continue;
        for (let before = place - 1, previous = -1; before < place + length; before++) {
          const target = before < 0 ? 0 : positions[before] + 1;
          if (target !== previous) shifts.push({ start, length, target });
          previous = target;
        }
      }
    }
  }
  return shifts;
}

/** The span that a shift changes, and the word that comes to its front. */
function rotationOf({ start, length, target }: Shift, wordCount: number): [first: number, pivot: number, end: number] {
  if (target < start) return [target, start, start + length];
  // A target inside the span counts from the span's end.
  return [start, start + length, target > start + length ? target : Math.min(wordCount, target + length)];
}

function rotate(words: Int32Array, [first, pivot, end]: [number, number, number], out: Int32Array): void {
  let at = first;
  for (let from = pivot; from < end; from++) out[at++] = words[from];
  for (let from = first; from < pivot; from++) out[at++] = words[from];
}

/** Of shifts that gain as much, the longest wins, then the earliest, then the one with the earliest target. */
const precedes = (shift: Shift, other: Shift): boolean =>
  (other.length - shift.length || shift.start - other.start || shift.target - other.target) < 0;

/** Shifts, made greedily while they help, plus the edit distance that remains. */
function countEdits(hypothesis: Int32Array, reference: Int32Array, band: EditBand): number {
  if (hypothesis.length === 0 || reference.length === 0) return hypothesis.length + reference.length;
  band.reset(reference, hypothesis.length);
  const variant = new Int32Array(hypothesis.length);
  let words = hypothesis;
  let allowance = MOST_CANDIDATES;
  for (let shiftsMade = 0; ; shiftsMade++) {
    const distance = band.measure(words);
    const shifts = candidateShifts(words, reference, band.alignment(words), allowance);
    allowance -= shifts.length;
    if (allowance <= 0) return shiftsMade + distance;
    let best: Shift | undefined;
    let bestDistance = distance;
    for (const shift of shifts) {
      const rotation = rotationOf(shift, words.length);
      rotate(words, rotation, variant);
      const shifted = band.distanceOfVariant(variant, rotation[0], rotation[2]);
      if (shifted < bestDistance || (shifted === bestDistance && best && precedes(shift, best))) {
        best = shift;
        bestDistance = shifted;
      }
    }
    if (!best) return shiftsMade + distance;
    const before = words;
    words = before.slice();
    rotate(before, rotationOf(best, words.length), words);
  }
}

/** Statistics are the fewest edits to any reference, and the mean reference length. */
export const terMetric: Metric = {
  size: 2,
  signature: ({ letterCase }) => `${caseSignature(letterCase !== 'mixed')}|tok:tercom|norm:no|punct:yes|asian:no`,
  counter({ letterCase }): SegmentCounter {
    const encodeWords = wordEncoder(scannerFor('none'));
    const encode = (line: string): Int32Array => encodeWords(foldedIf(letterCase !== 'mixed', line));
    const band = new EditBand();
    return (lines) => {
      const references = lines.map(encode);
      const meanLength = sumBy(references, (reference) => reference.length) / references.length;
      return (hypothesis, out, at) => {
        const words = encode(hypothesis);
        out[at] = Math.min(...references.map((reference) => countEdits(words, reference, band)));
        out[at + 1] = meanLength;
      };
    };
  },
  score: (statistics) => 100 * (statistics[1] > 0 ? statistics[0] / statistics[1] : Math.sign(statistics[0])),
};
