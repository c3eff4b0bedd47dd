import { InputError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { type Rows, rowAt, rowsFrom } from '../core/rows.js';
import { vocabularySize } from '../core/vocabulary.js';
import { estimateLanguageModel } from '../lm/estimate.js';
import { type MixtureFit, mixModels, mixtureWeights } from '../lm/mix.js';
import type { NgramData } from '../lm/ngram-data.js';
import { buildPhraseIndex, PHRASE_INDEX_FORMAT, type PhraseIndexData } from '../phrases/phrase-index.js';
import type { Project } from '../store/project.js';
import { type CacheSpec, cachedModel } from '../train/cache.js';
import { corpusLayout, corpusSide, trainingCorpus } from '../train/corpus.js';
import { backgroundLanguageModel, LANGUAGE_MODEL_FORMAT } from '../train/language-model.js';
import { alignedCorpus, phraseIndex } from '../train/phrase-index.js';
import { digestOf, trainingPlan } from '../train/plan.js';
import { wordCosines } from '../vsm/word-space.js';
import { documentSpaces } from './document-spaces.js';
import type { Recipe, SampleDocument, Subset, TableKind } from './methods.js';
import { joinWords, SourceReader } from './source-line.js';

/** With no label, the in-domain text is this share of the training words. */
const IN_DOMAIN_SHARE = 0.25;

/** Each sample document ranks the training documents, and those with the best ranks are taken. */
export async function documentsLike(
  project: Project,
  sample: SampleDocument[],
  options: CommonOptions,
): Promise<Set<number>> {
  const { words, documentWords } = await documentSpaces(project, options);
  const reader = new SourceReader(await corpusSide(project, 'source', options));
  const cosines = new Float32Array(words.documentCount);
  const likeness = new Float64Array(words.documentCount);
  for (const { source } of sample) {
    const text = joinWords(source.map((line) => reader.read(line)));
    wordCosines(words, text, cosines);
    const total = cosines.reduce((sum, cosine) => sum + cosine ** 3, Number.MIN_VALUE);
    cosines.forEach((cosine, document) => {
      likeness[document] += (text.length * cosine ** 3) / total;
    });
  }
  let room = IN_DOMAIN_SHARE * documentWords.reduce((sum, count) => sum + count, 0);
  const chosen = new Set<number>();
  for (const document of [...likeness.keys()].sort((one, other) => likeness[other] - likeness[one])) {
    if (room <= 0) break;
    chosen.add(document);
    room -= documentWords[document];
  }
  return chosen;
}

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
    const fit = mixtureWeights(models, await sampleTargets(project, recipe.sample ?? [], options));
    return { ngrams: mixModels(models, fit.weights), fit };
  });
}
