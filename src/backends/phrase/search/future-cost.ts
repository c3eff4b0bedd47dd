import { withRoom } from '../../../core/arrays.js';
import { DISCONTINUOUS, MONOTONE } from '../../../models/phrases/record.js';
import { ESTIMATE, NEXT_ORIENTATION, OPTION_VALUES, PREVIOUS_ORIENTATION } from './option-pruning.js';
import type { Options } from './options.js';
import { FIRST_OPTION, MAX_DISTORTION, SPAN_FIELDS, SPAN_LENGTH, type Spans } from './spans.js';

const WINDOW = MAX_DISTORTION + 1;

/** The future cost of each stretch of a sentence, as in Moses a score: the best that its options could earn. */
export class FutureCosts {
  /** The mean price of a jump, in reordering scores. */
  jumpCost = 0;
  private length = 0;
  private stretches: Float64Array = new Float64Array(64 * WINDOW);
  private tails: Float64Array = new Float64Array(64);

  /** Words `start … end` are near each other or run to the end of the sentence. */
  of(start: number, end: number): number {
    return end === this.length ? this.tails[start] : this.stretches[start * WINDOW + end - start];
  }

  estimate({ length, spans, spanStarts }: Spans, { values }: Options, distortionLimit: number): void {
    this.length = length;
    this.stretches = withRoom(this.stretches, (length + 1) * WINDOW);
    this.tails = withRoom(this.tails, length + 1);
    const { stretches, tails } = this;
    stretches.fill(Number.NEGATIVE_INFINITY, 0, (length + 1) * WINDOW);
    stretches[length * WINDOW] = 0;
    tails[length] = 0;
    let jumpCosts = 0;
    for (let start = length - 1; start >= 0; start--) {
      stretches[start * WINDOW] = 0;
      tails[start] = Number.NEGATIVE_INFINITY;
      for (let span = spanStarts[start]; span < spanStarts[start + 1]; span += SPAN_FIELDS) {
        const covered = spans[span + SPAN_LENGTH];
        const best = spans[span + FIRST_OPTION] * OPTION_VALUES;
        const score = values[best + ESTIMATE];
        tails[start] = Math.max(tails[start], score + tails[start + covered]);
        for (let stretch = covered; stretch <= distortionLimit; stretch++) {
          const rest = stretches[(start + covered) * WINDOW + stretch - covered];
          stretches[start * WINDOW + stretch] = Math.max(stretches[start * WINDOW + stretch], score + rest);
        }
        for (
          let side = best + PREVIOUS_ORIENTATION;
          side <= best + NEXT_ORIENTATION;
          side += NEXT_ORIENTATION - PREVIOUS_ORIENTATION
        ) {
          jumpCosts += values[side + MONOTONE] - values[side + DISCONTINUOUS];
        }
      }
    }
    this.jumpCost = Math.max(0, (jumpCosts * SPAN_FIELDS) / Math.max(spanStarts[length], 1));
  }
}
