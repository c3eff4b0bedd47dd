import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { fitSharpness } from './calibration.js';
import { crossValidate, planTraining, type TrainingLabel } from './cross-validation.js';
import { learnDenseParts } from './dense-parts.js';
import { isSettled } from './encoder/head.js';
import { type Encodings, trainHead } from './encoder/train-head.js';
import type { FeatureSpace, SpaceSettings } from './feature-space.js';
import { ALL_DOCUMENTS } from './fit-genres.task.js';
import { verdictOf } from './judgement.js';
import type { TaggerModel } from './model.js';
import { learnScreening } from './screening.js';
import { type GenreValidation, validate } from './validation.js';

/** Chosen by cross-validation on four genre corpora; see docs/taggers.md. */
export const DEFAULT_SPACE: Omit<SpaceSettings, 'languages'> = {
  mix: { words: 0.3, wordParts: 0.15, patterns: 0.25, opening: 0.08, style: 0.04, topics: 0.24 },
  functionWords: 150,
  mostFeatures: 150_000,
};

export interface TrainOptions extends CommonOptions {
  folds?: number;
  regularization?: number;
  /** The share of a genre's examples that may be no prose without making that normal for the genre. */
  strayShare?: number;
  /** Gives the tagger a head on the encoder that made these. */
  encodings?: Encodings;
}

const DEFAULT_REGULARIZATION = 0.3;

/** Cross-validates, calibrates and fits a tagger. `labels` follow the texts of `space`, in two groups or more. */
export async function trainTagger(
  space: FeatureSpace,
  labels: readonly TrainingLabel[],
  options: TrainOptions = {},
): Promise<{ model: TaggerModel; validation: GenreValidation & { folds: number } }> {
  const { seed = DEFAULT_SEED, regularization = DEFAULT_REGULARIZATION, encodings } = options;
  const { reading, weighting, matrix } = space;
  const plan = planTraining(labels, options);
  const { genres, folds, genreOf } = plan;
  const { topics, dense } = learnDenseParts(space, new Random(seed, ALL_DOCUMENTS));
  const costOf = plan.weightOf.map((weight) => weight / regularization);
  const { weights, scores } = await crossValidate(
    plan,
    { matrix, dense, features: weighting.idf.length, costOf },
    options,
  );
  const sharpness = fitSharpness(scores, genreOf);
  const given = labels.map(({ genre }) => genre);
  const model: TaggerModel = {
    genres,
    reading,
    weighting,
    topics,
    weights,
    sharpness,
    ...learnScreening(space, given, options.strayShare),
  };
  let verdicts = scores.map((row) => verdictOf(genres, row, sharpness));
  if (encodings) {
    const { head, blended } = await trainHead(plan, encodings, scores, options);
    model.head = head;
    verdicts = verdicts.map((verdict, document) =>
      isSettled(verdict) ? verdict : verdictOf(genres, blended[document], head.blendSharpness),
    );
  }
  return { model, validation: { folds, ...validate(given, verdicts) } };
}
