import { pairVector, type SpaceTarget } from '../../backends/phrase/features/pair-vectors.js';
import { sharedCopy } from '../../core/arrays.js';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { TopicInferrer } from '../../genre/topics/infer.js';
import { learnTopics } from '../../genre/topics/learn.js';
import { toDistribution } from '../../genre/vsm/similarity.js';
import {
  genreSpace,
  genreVector,
  meanRates,
  provenanceSpace,
  type SpaceName,
  type VectorSpace,
} from '../../genre/vsm/spaces.js';
import { type AtomCorpus, idsOf, ratesOf } from './atom-corpus.js';
import type { PairFinder } from './cooccurrence.js';

export interface TargetOptions extends CommonOptions {
  from: string;
  /** Defaults to 40, and to fewer for a small corpus. */
  topics?: number;
}

interface PlacedSpace {
  space: VectorSpace;
  /** The vectors of a passage, each with its weight in words. */
  place(lines: string[], words: Int32Array): Iterable<[Float32Array, number]>;
}

const MOST_TOPICS = 40;

async function spaceOf(
  name: SpaceName,
  corpus: AtomCorpus,
  finder: PairFinder,
  options: TargetOptions,
): Promise<PlacedSpace> {
  const { source, documentStarts, signals, labels, labelOf } = corpus;
  if (name === 'genre') {
    const means = meanRates(signals);
    return {
      space: genreSpace(signals),
      place: (lines, words) => [[genreVector(ratesOf(lines, options.from), means), words.length]],
    };
  }
  const starts = sharedCopy(documentStarts.map((sentence) => source.sentences.starts[sentence]));
  if (name === 'topic') {
    const { topics = Math.min(MOST_TOPICS, Math.max(2, Math.ceil(Math.sqrt(labelOf.length)))) } = options;
    const documents = { values: source.sentences.values, starts };
    const learnt = await learnTopics(documents, source.vocabulary.toData(), {
      ...options,
      language: options.from,
      topics,
    });
    const inferrer = new TopicInferrer(learnt.model);
    return {
      space: { name, dimensions: topics, vectors: learnt.proportions },
      place: (_, words) => [[inferrer.infer(words), words.length]],
    };
  }
  if (labels < 2) throw new InputError('provenance needs two corpora, or one whose .docs file names two genres');
  const space = provenanceSpace(
    labelOf,
    labels,
    labelOf.map((_, document) => starts[document + 1] - starts[document]),
  );
  const vector = new Float32Array(labels);
  return {
    space,
    // A text has no label, so it takes the vectors of the phrases that it shares with the corpus.
    *place(_, words) {
      for (let start = 0; start < words.length; start++) {
        if (finder.findLongestSource(words, start)) yield [pairVector(space, finder.record, 0, vector), 1];
      }
    },
  };
}

/** A space of the corpus's documents, with the place of a text in it. */
export async function spaceTarget(
  name: SpaceName,
  { corpus, finder, passages }: { corpus: AtomCorpus; finder: PairFinder; passages: string[][] },
  options: TargetOptions,
): Promise<SpaceTarget> {
  const { space, place } = await spaceOf(name, corpus, finder, options);
  const sum = new Float32Array(space.dimensions);
  for (const lines of passages) {
    const words = Int32Array.from(lines.flatMap((line) => idsOf(corpus.source, line)));
    for (const [vector, weight] of place(lines, words)) {
      for (let axis = 0; axis < sum.length; axis++) sum[axis] += weight * vector[axis];
    }
  }
  return { space, target: toDistribution(sum) };
}
