import { Random } from '../core/random.js';
import { defineTask } from '../parallel/task.js';
import { learnLatentTopics } from './latent-topics.js';
import { type Example, fitLinear, scoreInto } from './linear.js';
import type { LatentTopics, LinearWeights, Weighting } from './model.js';
import { DenseEncoder, type DocumentMatrix, styleAt, vectorAt } from './vectors.js';

export interface FitContext {
  matrix: DocumentMatrix;
  weighting: Weighting;
  genres: number;
  genreOf: Int32Array;
  foldOf: Int32Array;
  costOf: Float64Array;
  seed: number;
}

/** The shard that holds nothing out. */
export const ALL_DOCUMENTS = -1;

/** A fold gives a row of scores for each document that it held out; `ALL_DOCUMENTS` gives the model. */
export interface Fit {
  heldOut: { document: number; scores: Float64Array }[];
  model?: { topics: LatentTopics; weights: LinearWeights };
}

const MOST_TOPICS = 40;
const DOCUMENTS_PER_TOPIC = 3;
/** Rarer features get no loadings, which keeps the model small. */
const MOST_TOPIC_FEATURES = 8000;

function fitFold({ matrix, weighting, genres, genreOf, foldOf, costOf, seed }: FitContext, fold: number): Fit {
  const random = new Random(seed, fold);
  const documents = Array.from(foldOf.keys());
  const used = documents.filter((document) => foldOf[document] !== fold);
  const vectors = documents.map((document) => vectorAt(matrix, document));
  const features = weighting.idf.length;
  const dimensions =
    weighting.mix.topics > 0 ? Math.min(MOST_TOPICS, Math.floor(used.length / DOCUMENTS_PER_TOPIC)) : 0;
  const { topics, echoes } = learnLatentTopics(
    used.map((document) => vectors[document]),
    Math.min(features, MOST_TOPIC_FEATURES),
    dimensions,
    random,
  );

  const encoder = new DenseEncoder(weighting, topics);
  const exampleOf = (document: number): Example => {
    const sparse = vectors[document];
    const dense = encoder.encode(sparse, styleAt(matrix, document), echoes.get(sparse));
    return {
      sparse,
      dense: { ...dense, values: dense.values.slice() },
      genre: genreOf[document],
      cost: costOf[document],
    };
  };
  const weights = fitLinear(used.map(exampleOf), features, genres, random);
  const heldOut = documents
    .filter((document) => foldOf[document] === fold)
    .map((document) => {
      const { sparse, dense } = exampleOf(document);
      const scores = new Float64Array(genres);
      scoreInto(scores, weights, sparse, dense);
      return { document, scores };
    });
  return { heldOut, model: fold === ALL_DOCUMENTS ? { topics, weights } : undefined };
}

export default defineTask<FitContext, number, Fit>('fit-genres', (context) => (fold) => fitFold(context, fold));
