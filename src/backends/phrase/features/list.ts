import type { PairScorer } from '../../../models/phrases/pair-scores.js';
import type { IndexedTableData, LanguageModelData, Sides } from '../system.js';
import { adaptedModel } from './adapted-model.js';
import { affinity } from './affinity.js';
import { automaticShare } from './automatic-share.js';
import { classModel } from './class-model.js';
import type { FeatureScorer, InitialWeights, LanguageModelFeature, PairFeature, TableFeature } from './feature.js';
import { vectorSimilarity } from './pair-vectors.js';
import { rarity } from './rarity.js';
import { reliability } from './reliability.js';
import { repetition } from './repetition.js';
import { translationModel } from './translation-model.js';
import { wordModel } from './word-model.js';

/** Weights are stored in this order, so a new feature goes last. Systems tuned before it then weigh it 0. */
const PAIR_FEATURES: PairFeature[] = [
  translationModel,
  vectorSimilarity,
  affinity,
  repetition,
  rarity,
  reliability,
  automaticShare,
];

export const featuresOf = (table: IndexedTableData, features: PairFeature[] = PAIR_FEATURES): TableFeature[] =>
  features.flatMap((feature) => feature(table) ?? []);

export const tableScores = (table: IndexedTableData, features?: PairFeature[]): InitialWeights =>
  Object.assign({}, ...featuresOf(table, features).map(({ scores }) => scores));

/** What scores the pairs of one table, for the decoder and for export alike. */
export const tableScorers = (
  table: IndexedTableData,
  sides: Sides,
  features?: PairFeature[],
): (FeatureScorer & PairScorer)[] =>
  featuresOf(table, features).map(({ scores, start }) => Object.assign(start(sides), { names: Object.keys(scores) }));

export function languageModelFeature({ ngrams, classes, mixture }: LanguageModelData): LanguageModelFeature {
  if (classes) return classModel(ngrams, classes);
  return mixture ? adaptedModel(ngrams, mixture) : wordModel(ngrams);
}

/** The scores of each of a system's language models. */
export function languageModelScores(models: LanguageModelData[], nameOf: (model: number) => string): InitialWeights[] {
  const wordModels = models.filter(({ classes }) => !classes).length;
  return models.map((model, at) =>
    languageModelFeature(model).scores(
      wordModels > 1 ? `language model ${nameOf(at)}` : 'language model',
      1 / wordModels,
    ),
  );
}
