import { Random } from '../../core/random.js';
import { defineTask } from '../../core/threads/task.js';
import { type Example, fitLinear, scoreInto } from './linear.js';
import type { LinearWeights } from './model.js';
import { type DocumentMatrix, vectorAt } from './vectors.js';

export interface FitContext {
  matrix: DocumentMatrix;
  /** The dense part of each document's vector, row after row. */
  dense: Float32Array;
  features: number;
  genres: number;
  genreOf: Int32Array;
  foldOf: Int32Array;
  costOf: Float64Array;
  seed: number;
}

/** The shard that holds nothing out. */
export const ALL_DOCUMENTS = -1;

/** A fold gives a row of scores for each document that it held out; `ALL_DOCUMENTS` gives the weights. */
export interface Fit {
  heldOut: { document: number; scores: Float64Array }[];
  weights?: LinearWeights;
}

function fitFold(context: FitContext, fold: number): Fit {
  const { matrix, features, genres, genreOf, foldOf, costOf, seed } = context;
  const documents = Array.from(foldOf.keys());
  const used = documents.filter((document) => foldOf[document] !== fold);
  const width = context.dense.length / documents.length;
  const columns = Int32Array.from({ length: width }, (_, column) => column);
  const exampleOf = (document: number): Example => {
    const values = context.dense.subarray(document * width, (document + 1) * width);
    return {
      sparse: vectorAt(matrix, document),
      dense: { features: columns, values, start: 0, end: columns.length },
      genre: genreOf[document],
      cost: costOf[document],
    };
  };
  const weights = fitLinear(used.map(exampleOf), features, genres, new Random(seed, fold));
  const heldOut = documents
    .filter((document) => foldOf[document] === fold)
    .map((document) => {
      const { sparse, dense } = exampleOf(document);
      const scores = new Float64Array(genres);
      scoreInto(scores, weights, sparse, dense);
      return { document, scores };
    });
  return { heldOut, weights: fold === ALL_DOCUMENTS ? weights : undefined };
}

export default defineTask<FitContext, number, Fit>('fit-genres', (context) => (fold) => fitFold(context, fold));
