import type { CommonOptions } from '../../core/options.js';
import type { SideData } from '../../models/source-line.js';
import type { Project, Side } from '../../project/database/project.js';
import type { StoredSystem } from '../../project/database/systems.js';
import { classLanguageModel, documentMixture } from '../../project/training/adaptation.js';
import { withAutomaticText } from '../../project/training/automatic.js';
import { cachedModel } from '../../project/training/cache.js';
import { corpusLayout, corpusSide } from '../../project/training/corpus.js';
import { documentSpaces } from '../../project/training/document-spaces.js';
import { untrainedCorpora } from '../../project/training/plan.js';
import { indexOfSubset, interpolatedModel, modelOfSubset } from './domains.js';
import { languageModelScores, tableScores } from './features/list.js';
import type { LanguageModelKind, Recipe, TableKind } from './methods.js';
import { storedParameters } from './parameters.js';
import {
  DEFAULT_BEAM,
  type IndexedTableData,
  type LanguageModelData,
  type PhraseSystem,
  type SystemModels,
  searchOfWidth,
} from './system.js';
import { vectorTargets } from './vector-targets.js';

const SIDE_FORMAT = { kind: 'words and preparation', version: 1 };

/** A side without its sentences, which translating has no use for. */
export function sideData(project: Project, side: Side, options: CommonOptions): Promise<SideData> {
  return cachedModel(project, { name: `${side}-words`, format: SIDE_FORMAT }, async () => {
    const { preparation, vocabulary } = await corpusSide(project, side, options);
    return { preparation, vocabulary };
  });
}

async function loadTable(
  project: Project,
  recipe: Recipe,
  subset: TableKind,
  options: CommonOptions,
): Promise<IndexedTableData> {
  const { vectors, sample = [], perDocument, automatic } = recipe;
  return {
    index: await indexOfSubset(project, recipe, subset, options),
    vectors: vectors && {
      targets: await vectorTargets(project, vectors, sample, options),
      similarity: vectors.similarity,
    },
    affinity: perDocument ? await documentSpaces(project, options) : undefined,
    isAutomatic: automatic && subset !== 'automatic' ? (await corpusLayout(project)).documents.isAutomatic : undefined,
  };
}

async function loadLanguageModel(
  project: Project,
  recipe: Recipe,
  kind: LanguageModelKind,
  options: CommonOptions,
): Promise<LanguageModelData> {
  if (kind === 'interpolated') return { ngrams: (await interpolatedModel(project, recipe, options)).ngrams };
  if (kind !== 'document') return { ngrams: await modelOfSubset(project, recipe, kind, options) };
  return {
    ngrams: await modelOfSubset(project, recipe, 'all', options),
    mixture: await documentMixture(project, options),
  };
}

/** The models that a recipe names, from the project's caches or built on the spot. */
export async function loadModels(project: Project, recipe: Recipe, options: CommonOptions): Promise<SystemModels> {
  // Automatic pairs go into the tables alone: they would teach a language model the system's own mistakes.
  // Those of a teacher are better than the system's own, and go into both.
  const text = recipe.automatic ? withAutomaticText(project, [recipe.automatic.corpus]) : project;
  if (recipe.automatic && text === project) {
    options.reporter?.warn(
      `the system's automatic pairs were removed; it came from the system "${recipe.automatic.origin}"`,
    );
  }
  const sides = {
    source: await sideData(text, 'source', options),
    target: await sideData(text, 'target', options),
  };
  const tables: IndexedTableData[] = [];
  for (const subset of recipe.tables) tables.push(await loadTable(text, recipe, subset, options));
  const fluent = recipe.automatic?.isTaught ? text : project;
  const languageModels: LanguageModelData[] = [];
  for (const kind of recipe.languageModels) languageModels.push(await loadLanguageModel(fluent, recipe, kind, options));
  languageModels.push(await classLanguageModel(fluent, options));
  const groupOf = (name: string, scores: object) => ({ name, size: Object.keys(scores).length });
  const modelName = (at: number): string => `LM${at}`;
  const shape = {
    tables: tables.map((table, at) => groupOf(`TranslationModel${at}`, tableScores(table))),
    languageModels: languageModelScores(languageModels, modelName).map((scores, at) => groupOf(modelName(at), scores)),
    copyValue: -1,
  };
  return {
    ...sides,
    tables,
    languageModels,
    shape,
    search: searchOfWidth(DEFAULT_BEAM, sides),
    genreAxes: recipe.genreAxes,
  };
}

export async function loadSystem(
  project: Project,
  { recipe, weights }: StoredSystem<Recipe>,
  options: CommonOptions,
): Promise<PhraseSystem> {
  const models = await loadModels(project, recipe, options);
  return { ...models, parameters: storedParameters(models, weights) };
}

export function warnOfUntrainedText(project: Project, { reporter }: CommonOptions): void {
  if (untrainedCorpora(project).length === 0) return;
  reporter?.warn('the text has changed since the last training; run "genrewise train" to use it');
}
