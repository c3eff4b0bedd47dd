import { countIds } from '../../core/counting.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { runShards } from '../../core/threads/pool.js';
import { fitSharpness } from './calibration.js';
import { learnDenseParts } from './dense-parts.js';
import type { FeatureSpace, SpaceSettings } from './feature-space.js';
import fitGenres, { ALL_DOCUMENTS } from './fit-genres.task.js';
import type { LinearWeights, TaggerModel } from './model.js';
import { familiarGain } from './spelling.js';
import { type GenreValidation, validate } from './validation.js';

/** Chosen by cross-validation on four genre corpora; see docs/tagging.md. */
export const DEFAULT_SPACE: Omit<SpaceSettings, 'languages'> = {
  mix: { words: 0.3, wordParts: 0.15, patterns: 0.25, opening: 0.08, style: 0.04, topics: 0.24 },
  functionWords: 150,
  mostFeatures: 150_000,
};

export interface TrainingLabel {
  genre: string;
  /** Documents of one group are held out together. */
  group: string;
  /** Defaults to what makes all genres weigh the same. */
  weight?: number;
}

export interface TrainOptions extends CommonOptions {
  folds?: number;
  regularization?: number;
}

const DEFAULT_FOLDS = 5;
const DEFAULT_REGULARIZATION = 0.3;
/** With fewer vector entries than this, starting threads costs more than it saves. */
const WORTH_THREADS = 200_000;
export const FEW_WORDS = 8;
// A limit gives way where more than this share of the training documents would fall below it.
const TOO_SHORT_SHARE = 0.002;
const UNFAMILIAR_SHARE = 0.01;

/** Deals the groups of each genre to the folds in turn. */
function assignFolds(labels: readonly TrainingLabel[], genreOf: Int32Array, folds: number, seed: number): Int32Array {
  const order = new Random(seed).shuffle(Array.from(labels.keys()));
  const foldOfGroup = new Map<string, number>();
  for (const document of order.sort((first, second) => genreOf[first] - genreOf[second])) {
    const { group } = labels[document];
    if (!foldOfGroup.has(group)) foldOfGroup.set(group, foldOfGroup.size % folds);
  }
  return Int32Array.from(labels, ({ group }) => foldOfGroup.get(group) as number);
}

const lowEnd = (values: Int32Array | Float32Array, share: number): number =>
  values.toSorted()[Math.floor(values.length * share)];

/** Cross-validates, calibrates and fits a tagger. `labels` follow the texts of `space`, in two groups or more. */
export async function trainTagger(
  space: FeatureSpace,
  labels: readonly TrainingLabel[],
  options: TrainOptions = {},
): Promise<{ model: TaggerModel; validation: GenreValidation }> {
  const { seed = DEFAULT_SEED, reporter = silentReporter, regularization = DEFAULT_REGULARIZATION } = options;
  const { reading, weighting, matrix } = space;
  const genres = [...new Set(labels.map(({ genre }) => genre))].sort();
  const genreOf = Int32Array.from(labels, ({ genre }) => genres.indexOf(genre));
  const sizes = countIds(genreOf, genres.length);
  const costOf = Float64Array.from(labels, ({ weight }, document) => {
    return (weight ?? labels.length / genres.length / sizes[genreOf[document]]) / regularization;
  });
  const folds = Math.min(options.folds ?? DEFAULT_FOLDS, new Set(labels.map(({ group }) => group)).size);
  const foldOf = assignFolds(labels, genreOf, folds, seed);

  const { topics, dense } = learnDenseParts(space, new Random(seed, ALL_DOCUMENTS));
  const features = weighting.idf.length;
  const context = { matrix, dense, features, genres: genres.length, genreOf, foldOf, costOf, seed };
  const shards = [ALL_DOCUMENTS, ...Array(folds).keys()];
  const threads = matrix.values.length < WORTH_THREADS ? 1 : options.threads;
  const stage = reporter.stage('Training and cross-validating', shards.length);
  const scores = new Array<Float64Array>(labels.length);
  let fitted: LinearWeights | undefined;
  for await (const { heldOut, weights } of runShards(fitGenres, context, shards, threads)) {
    fitted ??= weights;
    for (const held of heldOut) scores[held.document] = held.scores;
    stage.advance();
  }
  stage.done();

  const sharpness = fitSharpness(scores, genreOf);
  const limits = {
    words: Math.max(1, Math.min(FEW_WORDS, lowEnd(space.words, TOO_SHORT_SHARE))),
    familiarity: Math.min(familiarGain(reading.spelling), lowEnd(space.familiarity, UNFAMILIAR_SHARE)),
  };
  return {
    model: { genres, reading, weighting, topics, weights: fitted as LinearWeights, sharpness, limits },
    validation: { folds, ...validate(genres, genreOf, scores, sharpness) },
  };
}
