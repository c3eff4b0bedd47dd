import { highest } from '../../core/collections.js';
import { probabilitiesOf } from './calibration.js';
import type { GenreEvidence } from './evidence.js';
import type { Flaw } from './prose.js';

export const UNKNOWN_GENRE = 'unknown';

export interface Verdict {
  genre: string;
  /** The chance that `genre` is right; 0 for `unknown`. */
  confidence: number;
  /** All that apply, `genre` first. Empty for `unknown`. */
  genres: string[];
  /** The chance of each of the tagger's genres. Empty for `unknown`. */
  scores: Record<string, number>;
}

export interface GenreJudgement extends Verdict {
  /** The text's language as an ISO 639-1 code, or `und`. */
  lang: string;
  /** Why the genre is `unknown`. */
  reason?: 'too few words' | 'unfamiliar language' | Flaw;
  evidence?: GenreEvidence[];
}

const CHANCE_STEPS = 1e4;
/** A further genre applies from this chance on. */
const ALSO_APPLIES = 0.3;
const MOST_APPLYING = Math.floor(1 / ALSO_APPLIES);

export function noJudgement(reason: GenreJudgement['reason'], lang: string): GenreJudgement {
  return { genre: UNKNOWN_GENRE, confidence: 0, genres: [], scores: {}, lang, reason };
}

/** `scores` follow `names`, and are multiplied by `sharpness` before the softmax. */
export function verdictOf(names: string[], scores: Float64Array, sharpness: number): Verdict {
  const chances = probabilitiesOf(scores, sharpness).map((chance) => Math.round(chance * CHANCE_STEPS) / CHANCE_STEPS);
  const [best, ...others] = highest(names.length, MOST_APPLYING, (genre) => scores[genre]);
  return {
    genre: names[best],
    confidence: chances[best],
    genres: [best, ...others.filter((genre) => chances[genre] >= ALSO_APPLIES)].map((genre) => names[genre]),
    scores: Object.fromEntries(names.map((name, genre) => [name, chances[genre]])),
  };
}
