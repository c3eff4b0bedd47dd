import { groupBy } from '../../core/collections.js';
import { countIds } from '../../core/counting.js';
import { InputError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import { DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { rowsFrom } from '../../core/rows.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { kMeans } from '../../genre/k-means.js';
import { TopicInferrer } from '../../genre/topics/infer.js';
import { genreSpace, genreVector, meanRates, signalRates } from '../../genre/vsm/spaces.js';
import { SourceReader } from '../../models/source-line.js';
import type { Project, Side } from '../database/project.js';
import type { TrainingCorpus } from '../training/corpus.js';
import { documentFeatures } from '../training/document-features.js';
import type { LikeOptions } from './like-text.js';
import { crossEntropyDifference, documentLikeness, standardize } from './likeness.js';
import { type Claimant, findRepeats } from './ranking.js';

/** What each criterion counts for. The scores of the first three are scaled to a deviation of 1. */
export const CRITERIA = { genre: 0.25, topic: 0.5, 'cross-entropy': 0.5, novelty: 0.5 };
export type SelectionCriterion = keyof typeof CRITERIA;

interface PlacedPassage {
  sentences: Int32Array[];
  topic: Float32Array;
  genre: Float32Array;
}

const MOST_PARTS = 6;
/** A part needs about this many lines for a language model of its own. */
const LINES_PER_PART = 500;
/** A part with more passages is represented by this many, evenly spaced. */
const MOST_PASSAGES = 100;
/** More than any difference of scores: a repeated pair teaches nothing new, so it comes last. */
const REPEAT_PENALTY = 1e4;

const lineCount = (passages: PlacedPassage[]): number => sumBy(passages, ({ sentences }) => sentences.length);

/** One ranking of a mixed text would serve only its most distinctive part, so like passages are grouped. */
function splitIntoParts(passages: PlacedPassage[], seed: number): PlacedPassage[][] {
  const count = Math.min(MOST_PARTS, passages.length, Math.ceil(lineCount(passages) / LINES_PER_PART));
  const points = passages.map(({ topic, genre }) => Float32Array.from([...topic, ...genre], Math.sqrt));
  const { clusterOf } = kMeans(points, count, new Random(seed));
  return [...groupBy(passages.keys(), (at) => clusterOf[at]).values()].map((members) =>
    members.map((at) => passages[at]),
  );
}

/** Splits a text into parts of one kind each, and scores every training pair against each part. */
export async function scoreParts(
  project: Project,
  corpus: TrainingCorpus,
  text: string[][],
  options: LikeOptions & { by: SelectionCriterion[]; side: Side },
): Promise<Claimant[]> {
  const { side, by, seed = DEFAULT_SEED } = options;
  const { documentOfSentence, documents } = corpus;
  const { topicModel, topics, signals } = await documentFeatures(project, side, options);
  const [reader, inferrer, means] = [new SourceReader(corpus[side]), new TopicInferrer(topicModel), meanRates(signals)];
  const passages = text.map((lines): PlacedPassage => {
    const sentences = lines.map((line) => reader.read(line).words);
    const genre = genreVector(signalRates(lines, project.languages[side]), means);
    return { sentences, genre, topic: inferrer.infer(sentences.flatMap((words) => [...words])) };
  });
  if (passages.every(({ sentences }) => sentences.every((words) => words.every((word) => word < 0)))) {
    throw new InputError('none of its words occurs in the training text', { file: options.like });
  }
  const spaces = {
    topic: { name: 'topic' as const, dimensions: topicModel.topics, vectors: topics },
    genre: genreSpace(signals),
  };
  const documentPairs = countIds(documentOfSentence, documents.count);
  const scoresBy = async (
    name: Exclude<SelectionCriterion, 'novelty'>,
    part: PlacedPassage[],
  ): Promise<Float64Array> => {
    if (name === 'cross-entropy') {
      const own = rowsFrom(part.flatMap(({ sentences }) => sentences));
      return crossEntropyDifference(corpus[side].sentences, vocabularySize(corpus[side].vocabulary), own, options);
    }
    const step = Math.ceil(part.length / MOST_PASSAGES);
    const points = part
      .filter((_, at) => at % step === 0)
      .map((passage) => ({ vector: passage[name], weight: passage.sentences.length }));
    const likeness = documentLikeness(spaces[name], documentPairs, points);
    return new Float64Array(documentOfSentence).map((document) => likeness[document]);
  };

  const repeats = findRepeats(corpus.source.sentences, corpus.target.sentences);
  const parts: Claimant[] = [];
  for (const part of splitIntoParts(passages, seed)) {
    const likeness = new Float64Array(documentOfSentence.length);
    for (const name of new Set(by)) {
      if (name === 'novelty') continue;
      standardize(await scoresBy(name, part)).forEach((score, sentence) => {
        likeness[sentence] += CRITERIA[name] * score;
      });
    }
    for (const sentence of repeats) likeness[sentence] -= REPEAT_PENALTY;
    parts.push({ likeness, lines: lineCount(part) });
  }
  return parts;
}
