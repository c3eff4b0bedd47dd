import { clamp } from '../../../core/numbers.js';
import type { LogitsProcessor } from '../search/beam-search.js';
import type { FeatureReader, Guide } from './features.js';
import type { Gate } from './gate.js';

// The gate learns to predict single pieces, which is not quite what makes a good sentence. These two corrections follow
// the trust in the document's drafts, and were chosen by BLEU on English-German dev text.

/** Where the drafts are poor, up to this share of a score stays the model's own, which knows the grammar. */
const MOST_UNSTEERED = 0.5;
/** Where they are good, ending costs this much for each piece that the translation is shorter, up to a limit. */
const SHORTFALL_COST = 0.7;
const MOST_SHORTFALL_COST = 2;

/** A translation that is under this share of the drafts' length has left something out. */
const LEAST_LENGTH = 0.6;
const OMISSION_COST = 8;

/** Offers the pieces that a sentence's evidence speaks for, and scores all choices by it. */
export function steering(guide: Guide, reader: FeatureReader, gate: Gate, end: number): LogitsProcessor {
  const unsteered = clamp(-guide.trust, 0, MOST_UNSTEERED);
  return {
    process(step) {
      const { choices, written } = step;
      reader.offer(step, guide);
      const scores = gate.score(reader.read(step, guide));
      const [length, { expectedLength }] = [written.length + 1, guide.evidence];
      const shortfallCost =
        clamp(guide.trust, 0, 1) * clamp(SHORTFALL_COST * (expectedLength - length), 0, MOST_SHORTFALL_COST);
      const endCost = length < LEAST_LENGTH * expectedLength ? OMISSION_COST : shortfallCost;
      for (const [at, [piece, own]] of [...choices].entries()) {
        choices.set(piece, unsteered * own + (1 - unsteered) * scores[at] - (piece === end ? endCost : 0));
      }
    },
  };
}
