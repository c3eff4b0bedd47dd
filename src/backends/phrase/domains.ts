import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { type Rows, rowAt, rowsFrom } from '../../core/rows.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { estimateLanguageModel } from '../../models/language/estimate.js';
import { type MixtureFit, mixModels, mixtureWeights } from '../../models/language/mix.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import { buildPhraseIndex, PHRASE_INDEX_FORMAT, type PhraseIndexData } from '../../models/phrases/phrase-index.js';
import { SourceReader } from '../../models/source-line.js';
import type { Project } from '../../project/database/project.js';
import { documentsLike } from '../../project/selection/documents-like.js';
import { type CacheSpec, cachedModel } from '../../project/training/cache.js';
import { corpusLayout, corpusSide, trainingCorpus } from '../../project/training/corpus.js';
import { backgroundLanguageModel, LANGUAGE_MODEL_FORMAT } from '../../project/training/language-model.js';
import { alignedCorpus, phraseIndex } from '../../project/training/phrase-index.js';
import { digestOf, trainingPlan, withoutHeldOutText } from '../../project/training/plan.js';
import type { Recipe, SampleDocument, Subset, TableKind } from './methods.js';

async function documentsLabelled(project: Project, label: string): Promise<Set<number>> {
  const { labels, labelOf } = (await corpusLayout(project)).documents;
  const exact = labels.indexOf(label);
  const wanted = exact >= 0 ? exact : labels.findIndex((known) => known.toLowerCase() === label.toLowerCase());
  if (wanted < 0) {
    throw new InputError(`no training text is labelled "${label}"; there are: ${labels.join(', ')}`, {
      file: project.folder,
    });
  }
  return new Set([...labelOf.keys()].filter((document) => labelOf[document] === wanted));
}

async function membership(
  project: Project,
  recipe: Recipe,
  subset: TableKind,
  options: CommonOptions,
): Promise<(document: number) => boolean> {
  if (subset === 'automatic') {
    const { isAutomatic } = (await corpusLayout(project)).documents;
    if (isAutomatic.includes(1)) return (document) => isAutomatic[document] === 1;
    throw new InputError('the system has only automatic pairs, and those were removed; choose another with --system', {
      file: project.folder,
    });
  }
  const { inDomain, sample = [] } = recipe;
  const chosen = await (inDomain === undefined
    ? documentsLike(project, sample, options)
    : documentsLabelled(project, inDomain));
  if (subset === 'in-domain') return (document) => chosen.has(document);
  if (chosen.size === (await corpusLayout(project)).documents.count) {
    throw new InputError('all the training text is in the domain, and this method needs some that is not', {
      file: project.folder,
    });
  }
  return (document) => !chosen.has(document);
}

const domainName = (part: string, { inDomain, sample }: Recipe): CacheSpec['name'] =>
  `${part}-${digestOf(inDomain ?? sample ?? [])}`;

export function indexOfSubset(
  project: Project,
  recipe: Recipe,
  subset: TableKind,
  options: CommonOptions,
): Promise<PhraseIndexData> {
  if (subset === 'all') return phraseIndex(project, options);
  return cachedModel(
    project,
    { name: domainName(`${subset}-index`, recipe), format: PHRASE_INDEX_FORMAT },
    async () => {
      const includes = await membership(project, recipe, subset, options);
      return buildPhraseIndex(await alignedCorpus(project, options), { ...options, includes });
    },
  );
}

export function modelOfSubset(
  project: Project,
  recipe: Recipe,
  subset: Subset,
  options: CommonOptions,
): Promise<NgramData> {
  if (subset === 'all') return backgroundLanguageModel(project, options);
  return cachedModel(
    project,
    { name: domainName(`${subset}-model`, recipe), format: LANGUAGE_MODEL_FORMAT },
    async () => {
      const includes = await membership(project, recipe, subset, options);
      const corpus = await trainingCorpus(project, options);
      const sentences = rowsFrom(
        [...corpus.documentOfSentence.keys()]
          .filter((sentence) => includes(corpus.documentOfSentence[sentence]))
          .map((sentence) => rowAt(corpus.target.sentences, sentence)),
      );
      const { order } = trainingPlan(project).training.settings;
      return estimateLanguageModel(sentences, vocabularySize(corpus.target.vocabulary), { ...options, order });
    },
  );
}

async function sampleTargets(project: Project, sample: SampleDocument[], options: CommonOptions): Promise<Rows> {
  const reader = new SourceReader(await corpusSide(project, 'target', options));
  return rowsFrom(sample.flatMap(({ target }) => target.map((line) => reader.read(line).words)));
}

/** The in-domain and out-of-domain models in one, weighted for the lowest perplexity of the sample. */
export function interpolatedModel(
  project: Project,
  recipe: Recipe,
  options: CommonOptions,
): Promise<{ ngrams: NgramData; fit: MixtureFit }> {
  const name = `interpolated-model-${digestOf([recipe.inDomain, recipe.sample])}`;
  return cachedModel(project, { name, format: LANGUAGE_MODEL_FORMAT }, async () => {
    const models = [
      await modelOfSubset(project, recipe, 'in-domain', options),
      await modelOfSubset(project, recipe, 'out-of-domain', options),
    ];
    // The sample may be the held-out text, and a model that has seen it would take all the weight.
    const unseen = withoutHeldOutText(project);
    const fit =
      unseen === project
        ? mixtureWeights(models, await sampleTargets(project, recipe.sample ?? [], options))
        : (await interpolatedModel(unseen, recipe, options)).fit;
    return { ngrams: mixModels(models, fit.weights), fit };
  });
}
