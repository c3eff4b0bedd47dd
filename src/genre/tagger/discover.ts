import { highest } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { Vocabulary } from '../../core/vocabulary.js';
import type { TextDocument } from '../../formats/types.js';
import { kMeans } from '../k-means.js';
import { describeFeature } from './evidence.js';
import { type FeatureSpace, languagesOf, learnFeatureSpace, type SpaceSettings } from './feature-space.js';
import { learnLatentTopics } from './latent-topics.js';
import { type TaggerModel, WORD } from './model.js';
import { STYLE_PHRASES } from './style-measures.js';
import { trainTagger } from './train.js';
import { DenseEncoder, spreadToRows, styleAt, vectorAt } from './vectors.js';

/** A group of documents that share a style. */
export interface StyleGroup {
  genre: string;
  /** Where its style departs most from the corpus, such as `many question marks`. */
  traits: string[];
  /** The common words and marks that it uses most above the rest. */
  words: string[];
  /** The ids of its most typical documents. */
  examples: string[];
}

/** Only widespread features are kept, as rare ones would group documents by subject. */
const STYLE_SPACE: Omit<SpaceSettings, 'languages'> = {
  mix: { words: 0.35, wordParts: 0.15, patterns: 0.5, opening: 0, style: 0.15, topics: 0.4 },
  functionWords: 150,
  mostFeatures: 5000,
};
const SPARE_DIMENSIONS = 4;
const FOLDS = 3;
const [TRAITS, WORDS, EXAMPLES] = [4, 8, 3];
/** In standard deviations of the corpus. */
const NOTABLE = 0.35;

/** The indices of the `count` largest values above `least`. */
const largest = (values: ArrayLike<number>, count: number, least: number): number[] =>
  highest(values.length, count, (index) => values[index]).filter((index) => values[index] > least);

function describeGroup(
  { matrix, weighting, words }: FeatureSpace,
  members: number[],
): Pick<StyleGroup, 'traits' | 'words'> {
  const excess = new Float32Array(weighting.idf.length);
  const deviations = STYLE_PHRASES.map(() => 0);
  for (const document of words.keys()) {
    spreadToRows(vectorAt(matrix, document), Float64Array.of(-1 / words.length), excess);
  }
  for (const document of members) {
    spreadToRows(vectorAt(matrix, document), Float64Array.of(1 / members.length), excess);
    for (const [measure, value] of styleAt(matrix, document).entries()) {
      deviations[measure] +=
        (value - weighting.styleMeans[measure]) / weighting.styleDeviations[measure] / members.length;
    }
  }
  const names = new Vocabulary(weighting.features);
  const wordExcess = excess.map((value, feature) => (weighting.blockOf[feature] === WORD ? value : 0));
  return {
    traits: largest(deviations.map(Math.abs), TRAITS, NOTABLE).map(
      (at) => STYLE_PHRASES[at][Number(deviations[at] > 0)],
    ),
    words: largest(wordExcess, WORDS, 0).map((feature) => describeFeature(names.wordOf(feature))),
  };
}

/** Groups documents by style, and trains a tagger that puts any document into one of those groups. */
export async function discoverGroups(
  sample: readonly TextDocument[],
  count: number,
  options: CommonOptions & { lang?: string },
): Promise<{ model: TaggerModel; groups: StyleGroup[] }> {
  const documents = sample.filter(({ text }) => /\p{L}/u.test(text));
  if (documents.length < count) {
    throw new InputError(`${count} groups need at least as many documents with words; found ${documents.length}`);
  }
  const texts = documents.map(({ text }) => text);
  const space = learnFeatureSpace(texts, { ...STYLE_SPACE, languages: languagesOf(documents, options.lang) });
  const random = new Random(options.seed ?? DEFAULT_SEED);
  const vectors = texts.map((_, document) => vectorAt(space.matrix, document));
  const { topics } = learnLatentTopics(vectors, space.weighting.idf.length, count + SPARE_DIMENSIONS, random);
  const encoder = new DenseEncoder(space.weighting, topics);
  const points = vectors.map((vector, document) =>
    encoder.encode(vector, styleAt(space.matrix, document)).values.slice(),
  );
  const { clusterOf, distances } = kMeans(points, count, random);

  const clusters = Array.from({ length: count }, (): number[] => []);
  for (const [document, cluster] of clusterOf.entries()) clusters[cluster].push(document);
  const filled = clusters.filter((members) => members.length > 0).sort((first, second) => second.length - first.length);
  if (filled.length < 2) throw new InputError('the documents are too much alike to form groups');
  const labels = texts.map((_, document) => ({ genre: '', group: String(document) }));
  const groups = filled.map((members, index) => {
    const genre = `group-${index + 1}`;
    for (const document of members) labels[document].genre = genre;
    const typical = members.toSorted((first, second) => distances[first] - distances[second]).slice(0, EXAMPLES);
    return { genre, ...describeGroup(space, members), examples: typical.map((document) => documents[document].id) };
  });
  const { model } = await trainTagger(space, labels, { ...options, folds: FOLDS });
  return { model, groups };
}
