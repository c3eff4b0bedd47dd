import { countIds } from '../../core/counting.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { runShards } from '../../core/threads/pool.js';
import fitGenres, { ALL_DOCUMENTS, type FitContext } from './fit-genres.task.js';
import type { LinearWeights } from './model.js';

export interface TrainingLabel {
  genre: string;
  /** Documents of one group are held out together. */
  group: string;
  /** Defaults to what makes all genres weigh the same. */
  weight?: number;
}

/** Each document's genre, weight and fold. */
export interface TrainingPlan {
  genres: string[];
  folds: number;
  genreOf: Int32Array;
  weightOf: Float64Array;
  foldOf: Int32Array;
}

const DEFAULT_FOLDS = 5;
/** With fewer vector entries than this, starting threads costs more than it saves. */
const WORTH_THREADS = 200_000;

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

export function planTraining(
  labels: readonly TrainingLabel[],
  options: { folds?: number; seed?: number },
): TrainingPlan {
  const genres = [...new Set(labels.map(({ genre }) => genre))].sort();
  const genreOf = Int32Array.from(labels, ({ genre }) => genres.indexOf(genre));
  const sizes = countIds(genreOf, genres.length);
  const weightOf = Float64Array.from(labels, ({ weight }, document) => {
    return weight ?? labels.length / genres.length / sizes[genreOf[document]];
  });
  const folds = Math.min(options.folds ?? DEFAULT_FOLDS, new Set(labels.map(({ group }) => group)).size);
  return {
    genres,
    folds,
    genreOf,
    weightOf,
    foldOf: assignFolds(labels, genreOf, folds, options.seed ?? DEFAULT_SEED),
  };
}

/** Weights fitted to all documents, and each document's scores from when its fold was held out. */
export async function crossValidate(
  { genres, folds, genreOf, foldOf }: TrainingPlan,
  examples: Pick<FitContext, 'matrix' | 'dense' | 'features' | 'costOf'>,
  { seed = DEFAULT_SEED, reporter = silentReporter, threads }: CommonOptions,
): Promise<{ weights: LinearWeights; scores: Float64Array[] }> {
  const context = { ...examples, genres: genres.length, genreOf, foldOf, seed };
  const shards = [ALL_DOCUMENTS, ...Array(folds).keys()];
  const isSmall = examples.matrix.values.length < WORTH_THREADS;
  const stage = reporter.stage('Training and cross-validating', shards.length);
  const scores = new Array<Float64Array>(genreOf.length);
  let fitted: LinearWeights | undefined;
  for await (const { heldOut, weights } of runShards(fitGenres, context, shards, isSmall ? 1 : threads)) {
    fitted ??= weights;
    for (const held of heldOut) scores[held.document] = held.scores;
    stage.advance();
  }
  stage.done();
  return { weights: fitted as LinearWeights, scores };
}
