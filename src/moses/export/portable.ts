import { FeatureLayout, MOSES_COPY_VALUE, type NamedWeights } from '../../backends/phrase/features/layout.js';
import { featuresOf, languageModelFeature, tableScores } from '../../backends/phrase/features/list.js';
import { translationModel } from '../../backends/phrase/features/translation-model.js';
import type { IndexedTableData, PhraseSystem } from '../../backends/phrase/system.js';
import { weightsInContext } from '../../backends/phrase/tuning/pool.js';
import type { CommonOptions } from '../../core/options.js';
import { genreContext } from '../../genre/vsm/genre-axes.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import type { SourceLine } from '../../models/source-line.js';
import type { Project } from '../../project/database/project.js';
import { backgroundLanguageModel } from '../../project/training/language-model.js';
import { phraseIndex } from '../../project/training/phrase-index.js';

/** A system cut down to what Moses can run. */
interface Portable {
  tables: { data: IndexedTableData; scores: string[]; weights: number[] }[];
  languageModels: { ngrams: NgramData; weight: number }[];
  weights: NamedWeights;
  omitted: string[];
}

/** The models of a project with no system, under the default weights of Moses. */
export async function plainModels(project: Project, options: CommonOptions): Promise<Portable> {
  const data = { index: await phraseIndex(project, options) };
  return {
    tables: [{ data, scores: Object.keys(tableScores(data, [translationModel])), weights: [0.2, 0.2, 0.2, 0.2] }],
    languageModels: [{ ngrams: await backgroundLanguageModel(project, options), weight: 0.5 }],
    weights: {
      UnknownWordPenalty0: [1],
      WordPenalty0: [-1],
      PhrasePenalty0: [0.2],
      Distortion0: [0.3],
      LexicalReordering0: new Array(6).fill(0.3),
    },
    omitted: [],
  };
}

export function portableModels(system: PhraseSystem, text: SourceLine[] | undefined): Portable {
  const layout = new FeatureLayout(system.shape);
  const context = text
    ? genreContext(
        system.genreAxes,
        text.flatMap(({ tokens }) => tokens),
      )
    : [1];
  const weights = layout.toNamed(weightsInContext(system.parameters, context, new Float64Array(layout.size)));
  weights.UnknownWordPenalty0[0] *= layout.copyValue / MOSES_COPY_VALUE;
  const sentences = text?.map(({ words }) => words);
  const exported = system.languageModels.map((model, at) =>
    languageModelFeature(model).export(weights[layout.languageModels[at].name], sentences),
  );
  for (const { wordPenalty = 0 } of exported) weights.WordPenalty0[0] += wordPenalty;
  const tables = (system.tables as IndexedTableData[]).map((data, at) => ({
    data,
    scores: Object.keys(tableScores(data)),
    weights: weights[layout.tables[at].name],
  }));
  const features = [...exported, ...tables.flatMap(({ data }) => featuresOf(data))];
  const omitted = [...new Set(features.flatMap(({ notExported }) => notExported ?? []))];
  if (system.genreAxes && !text) omitted.push('all adaptation, which needs a text: name one with --for');
  if (!system.source.preparation.tokenized) omitted.push('the ban on reordering across sentence ends and brackets');
  return { tables, languageModels: exported.flatMap(({ models }) => models), weights, omitted };
}
