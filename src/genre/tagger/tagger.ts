import { Vocabulary } from '../../core/vocabulary.js';
import { bestOf, probabilityOf } from './calibration.js';
import { FeatureCounter } from './counter.js';
import { findEvidence, type GenreEvidence } from './evidence.js';
import { scoreInto } from './linear.js';
import { type TaggerModel, UNKNOWN_GENRE } from './model.js';
import { DenseEncoder, weighCounts } from './vectors.js';

export interface GenreJudgement {
  genre: string;
  /** The chance that `genre` is right; 0 for `unknown`. */
  confidence: number;
  /** Why the genre is `unknown`. */
  reason?: 'too few words' | 'unfamiliar language';
  evidence?: GenreEvidence[];
}

const CONFIDENCE_STEPS = 1e4;

/** Judges texts in memory, one at a time. */
export class GenreTagger {
  /** The scores of the last text that was judged, in the order of the model's genres. */
  readonly scores: Float64Array;
  private readonly counter: FeatureCounter;
  private readonly encoder: DenseEncoder;

  constructor(readonly model: TaggerModel) {
    const features = new Vocabulary(model.weighting.features);
    this.counter = new FeatureCounter(model.reading, (name) => features.idOf(name));
    this.encoder = new DenseEncoder(model.weighting, model.topics);
    this.scores = new Float64Array(model.genres.length);
  }

  tag(text: string, explain: boolean = false): GenreJudgement {
    const { model, counter, encoder, scores } = this;
    counter.count(text);
    if (counter.tally.words < model.limits.words)
      return { genre: UNKNOWN_GENRE, confidence: 0, reason: 'too few words' };
    if (counter.familiarity < model.limits.familiarity) {
      return { genre: UNKNOWN_GENRE, confidence: 0, reason: 'unfamiliar language' };
    }
    const sparse = { features: counter.features, values: counter.counts, start: 0, end: counter.size };
    weighCounts(sparse, model.weighting);
    scoreInto(scores, model.weights, sparse, encoder.encode(sparse, counter.style));
    const best = bestOf(scores);
    const confidence = Math.round(probabilityOf(best, scores, model.sharpness) * CONFIDENCE_STEPS) / CONFIDENCE_STEPS;
    const judgement = { genre: model.genres[best], confidence };
    return explain ? { ...judgement, evidence: findEvidence(model, best, sparse, encoder) } : judgement;
  }
}
