import { highest } from '../../core/collections.js';
import type { ModelFormat } from '../../core/model-file.js';
import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { type Rows, rowCount, startsOf } from '../../core/rows.js';
import { runShards } from '../../core/threads/pool.js';
import { AdaptedModel, type ClusterBlend, MIXED_COMPONENTS, type NeighbourTrust } from './mixture/adapted-model.js';
import { type ClusterProfiles, fitClusterWeights, profileClusters } from './mixture/cluster-weights.js';
import { clusterDocuments, documentVectors } from './mixture/clusters.js';
import { type Component, type Components, coverageOf, mergeComponents } from './mixture/component.js';
import componentTask from './mixture/component.task.js';
import { sentencesAsNgrams } from './mixture/neighbour-counts.js';
import { indexSentences, SentenceFinder, type SentenceIndex } from './mixture/sentence-index.js';
import type { NgramData } from './ngram-data.js';
import { withProbabilities } from './normalise.js';

export interface MixtureCorpus {
  source: Rows;
  target: Rows;
  sourceVocabularySize: number;
  /** From 0, never decreasing. */
  documentOfSentence: Int32Array;
  /** It may hold more text than `target`. Sentences that it did not learn from are left out here too. */
  background: NgramData;
}

/** Of use only with the background that it was built on. */
export interface DocumentMixtureData {
  clusterOfDocument: Int32Array;
  components: Components;
  /** How much the background knows beyond the parallel text, as a multiple of what that text knows. */
  surplus: number;
  profiles: ClusterProfiles;
  sourceIndex: SentenceIndex;
  targetNgrams: Rows;
}

export const DOCUMENT_MIXTURE_FORMAT: ModelFormat = { kind: 'document language models', version: 3 };

// These were chosen by perplexity on German-English development sets of five genres.
const MOST_CLUSTERS = 24;
const LEAST_CLUSTER_WORDS = 5000;
/** Against 1 for all clusters. Monolingual text adds to it, since only the background has learnt from that. */
const BACKGROUND_WEIGHT = 0.08;
const SURPLUS_WEIGHT = 0.5;
/** The part of the weight of clusters left out of a blend that goes to the background. */
const LEFT_OUT_SHARE = 0.7;
const NEIGHBOURS_PER_SENTENCE = 12;
const DOCUMENT_TRUST: NeighbourTrust = { ceiling: [0.18, 0.55, 0.44, 2.2, 26], halfway: [0.74, 0.2, 0.07, 0.85, 4.9] };
const SENTENCE_TRUST: NeighbourTrust = { ceiling: [0.41, 3.8, 0.76, 4.4, 64], halfway: [1.4, 0.46, 0.04, 1.6, 6.1] };

/** Bounds the memory of one document's model. The sentences of a long document each get fewer. */
const NEIGHBOURS_PER_DOCUMENT = 10_000;
/** With fewer words, the components are built sooner than threads start. */
const THREADED_WORDS = 1_000_000;

/** One row per document, over the same words. */
function documentRows({ values, starts }: Rows, documentOfSentence: Int32Array): Rows {
  const lengths = new Int32Array((documentOfSentence.at(-1) ?? -1) + 1);
  documentOfSentence.forEach((document, sentence) => {
    lengths[document] += starts[sentence + 1] - starts[sentence];
  });
  return { values, starts: startsOf(lengths) };
}

/** Clusters the documents by their source text, models each cluster's target text, and indexes the sentences. */
export async function buildDocumentMixture(
  { source, target, sourceVocabularySize, documentOfSentence, background }: MixtureCorpus,
  { seed = DEFAULT_SEED, threads, reporter = silentReporter }: CommonOptions = {},
): Promise<DocumentMixtureData> {
  const documents = documentRows(source, documentOfSentence);
  const words = target.values.length;
  const wanted = Math.max(1, Math.min(MOST_CLUSTERS, rowCount(documents), Math.floor(words / LEAST_CLUSTER_WORDS)));
  const stage = reporter.stage('Building language models for document clusters');
  const clusterOfDocument = clusterDocuments(documentVectors(documents, sourceVocabularySize), wanted, seed);
  const clusters = [...new Set(clusterOfDocument)];
  const built: Component[] = [];
  const targetNgrams = sentencesAsNgrams(target, background);
  const isUsable = (sentence: number): boolean => targetNgrams.starts[sentence + 1] > targetNgrams.starts[sentence];
  const clusterOfSentence = documentOfSentence.map((document, sentence) =>
    isUsable(sentence) ? clusterOfDocument[document] : -1,
  );
  const context = { target, clusterOfSentence, background };
  for await (const component of runShards(componentTask, context, clusters, words < THREADED_WORDS ? 1 : threads)) {
    built.push(component);
  }
  const components = mergeComponents(built, background);
  const data = {
    clusterOfDocument,
    components,
    surplus: 1 / coverageOf(components, background) - 1,
    profiles: profileClusters(documents, sourceVocabularySize, clusterOfDocument, clusters.length),
    sourceIndex: indexSentences(source, sourceVocabularySize, isUsable),
    targetNgrams,
  };
  stage.done();
  return data;
}

/** Makes language models that suit a document, from its source text alone. Source words are ids, or -1 if unknown. */
export class DocumentMixture {
  private readonly finder: SentenceFinder;
  private readonly sentenceModel: AdaptedModel;

  constructor(
    private readonly data: DocumentMixtureData,
    private readonly background: NgramData,
  ) {
    this.finder = new SentenceFinder(data.sourceIndex);
    this.sentenceModel = this.newModel();
  }

  /** How much of the document is like each cluster. The weights sum to 1. */
  clusterWeights(source: Int32Array[]): Float64Array {
    return fitClusterWeights(this.data.profiles, source);
  }

  /** One model for all of a document's sentences. */
  forDocument(source: Int32Array[], clusterWeights: Float64Array = this.clusterWeights(source)): AdaptedModel {
    return this.adapt(this.newModel(), source, clusterWeights);
  }

  /** A sharper model for one sentence, given the cluster weights of its document. It holds until the next call. */
  forSentence(sentence: Int32Array, clusterWeights: Float64Array): AdaptedModel {
    return this.adapt(this.sentenceModel, [sentence], clusterWeights);
  }

  /** The model of `forDocument` as a back-off model with the background's n-grams, for other decoders. */
  bake(source: Int32Array[]): NgramData {
    const model = this.forDocument(source);
    return withProbabilities(this.background, (context, ngram) =>
      model.scoreSymbol(context, this.background.lastSymbol[ngram]),
    );
  }

  private newModel(): AdaptedModel {
    return new AdaptedModel(this.background, this.data.components, this.data.targetNgrams);
  }

  private adapt(model: AdaptedModel, source: Int32Array[], clusterWeights: Float64Array): AdaptedModel {
    const each = Math.min(NEIGHBOURS_PER_SENTENCE, Math.ceil(NEIGHBOURS_PER_DOCUMENT / source.length));
    const neighbours = source.flatMap((sentence) => this.finder.neighboursOf(sentence, each));
    const { ceiling, halfway } = source.length === 1 ? SENTENCE_TRUST : DOCUMENT_TRUST;
    const trust = { ceiling: ceiling.map((most) => most / Math.sqrt(1 + this.data.surplus)), halfway };
    model.adapt(this.blendOf(clusterWeights), neighbours, trust);
    return model;
  }

  private blendOf(clusterWeights: Float64Array): ClusterBlend {
    const heaviest = highest(clusterWeights.length, MIXED_COMPONENTS, (cluster) => clusterWeights[cluster]);
    const kept = sumBy(heaviest, (cluster) => clusterWeights[cluster]);
    const total = kept + BACKGROUND_WEIGHT + SURPLUS_WEIGHT * this.data.surplus + LEFT_OUT_SHARE * (1 - kept);
    return {
      clusters: heaviest,
      weights: heaviest.map((cluster) => clusterWeights[cluster] / total),
    };
  }
}
