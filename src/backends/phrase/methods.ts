import { checkOptions, listOf, NAME, oneOf } from '../../core/checks.js';
import type { GenreAxes } from '../../genre/vsm/genre-axes.js';
import { SIMILARITIES, type SimilarityName } from '../../genre/vsm/similarity.js';
import { SPACE_NAMES, type SpaceName } from '../../genre/vsm/spaces.js';
import type { Side } from '../../project/database/project.js';

export type Subset = 'all' | 'in-domain' | 'out-of-domain';
export type TableKind = Subset | 'automatic';
export type LanguageModelKind = Subset | 'interpolated' | 'document';

export interface VectorChoice {
  spaces: SpaceName[];
  side: Side;
  similarity: SimilarityName;
}

/** A document, or a window of one, with its translation. */
export interface SampleDocument {
  source: string[];
  target: string[];
}

/** What a system is made of. It holds no word or document numbers, so it outlives retraining and added text. */
export interface Recipe {
  tables: TableKind[];
  languageModels: LanguageModelKind[];
  /** The label of the in-domain text. With none, it is the documents most like `sample`. */
  inDomain?: string;
  vectors?: VectorChoice;
  /** Phrase scores and weights follow each document that is translated. */
  perDocument?: boolean;
  genreAxes?: GenreAxes;
  /** The content hash of automatic pairs that the tables hold too, and the system that self-training started from. */
  automatic?: { corpus: string; origin: string; isTaught?: boolean };
  /** The dev text, for the methods that adapt to it. */
  sample?: SampleDocument[];
}

const METHODS = {
  document: { tables: ['all'], languageModels: ['document'], perDocument: true },
  baseline: { tables: ['all'], languageModels: ['all'] },
  vsm: { tables: ['all'], languageModels: ['all'] },
  'out-of-domain': { tables: ['out-of-domain'], languageModels: ['out-of-domain'] },
  'in-domain': { tables: ['in-domain'], languageModels: ['in-domain'] },
  'in-domain-lm': { tables: ['all'], languageModels: ['in-domain'] },
  'interpolated-lm': { tables: ['all'], languageModels: ['interpolated'] },
  'two-lms': { tables: ['all'], languageModels: ['in-domain', 'out-of-domain'] },
  'two-tables': { tables: ['in-domain', 'out-of-domain'], languageModels: ['in-domain', 'out-of-domain'] },
} satisfies Record<string, Recipe>;

export type MethodName = keyof typeof METHODS;
export const METHOD_NAMES = Object.keys(METHODS) as MethodName[];
export const DEFAULT_METHOD: MethodName = 'document';

export interface MethodOptions {
  /** The provenance label of the in-domain text. Defaults to the documents most like the dev set. */
  inDomain?: string;
  /** For `vsm`. Defaults to topic and genre. */
  vectors?: SpaceName[];
  /** For `vsm`: the side whose topics and signals are used. Defaults to the source. */
  side?: Side;
  /** For `vsm`. Defaults to the Bhattacharyya coefficient. */
  similarity?: SimilarityName;
}

export const splitsDomains = ({ tables, languageModels }: Recipe): boolean =>
  [...tables, ...languageModels].some((part) => part !== 'all' && part !== 'document' && part !== 'automatic');

export const needsSample = (recipe: Recipe): boolean =>
  recipe.vectors !== undefined ||
  recipe.languageModels.includes('interpolated') ||
  (splitsDomains(recipe) && recipe.inDomain === undefined);

/** A method's recipe, still without what it takes from the dev set. Options that the method has no use for are ignored. */
export function recipeOf(method: MethodName, options: MethodOptions): Recipe {
  checkOptions(
    { ...options, method },
    {
      method: oneOf(METHOD_NAMES),
      inDomain: NAME,
      vectors: listOf(oneOf(SPACE_NAMES)),
      side: oneOf(['source', 'target']),
      similarity: oneOf(Object.keys(SIMILARITIES)),
    },
  );
  const { inDomain, vectors = ['topic', 'genre'], side = 'source', similarity = 'bhattacharyya' } = options;
  const recipe: Recipe = METHODS[method];
  if (splitsDomains(recipe)) return { ...recipe, inDomain };
  const spaces = SPACE_NAMES.filter((space) => vectors.includes(space));
  return method === 'vsm' ? { ...recipe, vectors: { spaces, side, similarity } } : { ...recipe };
}
