import { sharedArray } from '../core/arrays.js';
import { TopicInferrer } from '../features/topics/infer.js';
import type { TopicModel } from '../features/topics/model.js';
import type { PairScorer, Scores } from '../phrases/pair-scores.js';
import { DOCUMENTS_END, DOCUMENTS_START, JOINT_COUNT, PAIR_COUNT, pairRow } from '../phrases/record.js';
import { genreVector, signalRates, type VectorSpace } from './spaces.js';
import { type WordSpace, wordCosines } from './word-space.js';

/** The training documents in three spaces: topics, genre signals and words. */
export interface AffinityData {
  language: string;
  topicModel: TopicModel;
  /** From `rootsByAxis`. */
  topicRoots: Float32Array;
  genreRoots: Float32Array;
  meanRates: number[];
  words: WordSpace;
  documentWords: Int32Array;
}

// What each training document weighs, and the scores of a pair, in this order.
const TOPIC = 0;
const GENRE = 1;
const OVERALL = 2;
const NEAREST = 3;
const CHANNELS = 4;
const SHARE = 4;

const TINY = 1e-30;
/** The part of any score that ignores the document, so that an unlike pair is doubted but not ruled out. */
const FLOOR = 0.2;

/** Most of a text's topics have next to no share of it. */
const NEGLIGIBLE_SHARE = 0.005;

/** The square roots of vectors, axis by axis, so that the Bhattacharyya coefficient is a sum over a text's main axes. */
export function rootsByAxis({ vectors, dimensions }: Omit<VectorSpace, 'name'>): Float32Array {
  const count = vectors.length / dimensions;
  const roots = sharedArray(Float32Array, vectors.length);
  vectors.forEach((value, at) => {
    roots[(at % dimensions) * count + Math.floor(at / dimensions)] = Math.sqrt(value);
  });
  return roots;
}

function bhattacharyyaWithAll(roots: Float32Array, vector: Float32Array, coefficients: Float32Array): void {
  const count = coefficients.length;
  coefficients.fill(0);
  for (let axis = 0; axis < vector.length; axis++) {
    if (vector[axis] < NEGLIGIBLE_SHARE) continue;
    const root = Math.sqrt(vector[axis]);
    for (let document = 0, at = axis * count; document < count; document++)
      coefficients[document] += root * roots[at++];
  }
}

const square = (value: number): number => value * value;
const softLog = (ratio: number): number => Math.log(FLOOR + (1 - FLOOR) * ratio);

/** Scores a phrase pair by how like the documents it occurs in are to the one being translated. */
export class Affinity implements PairScorer {
  readonly names: string[] = [
    'topic similarity',
    'genre similarity',
    'overall similarity',
    'nearest document',
    'share in similar documents',
  ];
  readonly holdsFor = 'document';
  private readonly inferrer: TopicInferrer;
  private readonly topics: Float32Array;
  private readonly genres: Float32Array;
  private readonly cosines: Float32Array;
  /** Scaled so that the average training word weighs 1. Until a document is named, every score is 0. */
  private readonly weights: Float32Array;

  constructor(private readonly data: AffinityData) {
    const count = data.words.documentCount;
    this.inferrer = new TopicInferrer(data.topicModel);
    this.topics = new Float32Array(count);
    this.genres = new Float32Array(count);
    this.cosines = new Float32Array(count);
    this.weights = new Float32Array(count * CHANNELS).map((_, at) => (at % CHANNELS === NEAREST ? 0 : 1));
  }

  beginDocument(lines: string[], words: Int32Array): void {
    const { data, topics, genres, cosines, weights } = this;
    bhattacharyyaWithAll(data.topicRoots, this.inferrer.infer(words), topics);
    bhattacharyyaWithAll(data.genreRoots, genreVector(signalRates(lines, data.language), data.meanRates), genres);
    wordCosines(data.words, words, cosines);
    let corpusWords = 0;
    let topicTotal = 0;
    let genreTotal = 0;
    let overallTotal = 0;
    let nearest = 0;
    for (let document = 0, at = 0; document < topics.length; document++, at += CHANNELS) {
      // Powers spread the coefficients out; those of genre all lie close to 1.
      const topic = square(topics[document]);
      const genre = square(square(square(genres[document])));
      const cosine = cosines[document];
      const size = data.documentWords[document];
      weights[at + TOPIC] = square(topic);
      weights[at + GENRE] = square(genre);
      weights[at + OVERALL] = square(cosine) * cosine * topic * genre;
      corpusWords += size;
      topicTotal += size * weights[at + TOPIC];
      genreTotal += size * weights[at + GENRE];
      overallTotal += size * weights[at + OVERALL];
      if (cosine > nearest) nearest = cosine;
    }
    for (let document = 0, at = 0; document < topics.length; document++, at += CHANNELS) {
      weights[at + TOPIC] *= corpusWords / (topicTotal + TINY);
      weights[at + GENRE] *= corpusWords / (genreTotal + TINY);
      weights[at + OVERALL] *= corpusWords / (overallTotal + TINY);
      weights[at + NEAREST] = cosines[document] / (nearest + TINY);
    }
  }

  score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
    const { weights } = this;
    let count = 0;
    let weightedCount = 0;
    for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
      const row = pairRow(pair);
      const start = record[row + DOCUMENTS_START];
      const end = record[row + DOCUMENTS_END];
      let topic = 0;
      let genre = 0;
      let overall = 0;
      let nearest = 0;
      for (let listed = start; listed < end; listed++) {
        const document = record[listed] * CHANNELS;
        topic += weights[document + TOPIC];
        genre += weights[document + GENRE];
        overall += weights[document + OVERALL];
        if (weights[document + NEAREST] > nearest) nearest = weights[document + NEAREST];
      }
      overall /= end - start;
      scores[at + TOPIC] = softLog(topic / (end - start));
      scores[at + GENRE] = softLog(genre / (end - start));
      scores[at + OVERALL] = softLog(overall);
      scores[at + NEAREST] = nearest;
      scores[at + SHARE] = overall;
      count += record[row + JOINT_COUNT];
      weightedCount += overall * record[row + JOINT_COUNT];
    }
    // p(e|f) with occurrences weighted by their documents, over plain p(e|f); one plain occurrence is added as a prior.
    for (let pair = 0, at = offset + SHARE; pair < record[PAIR_COUNT]; pair++, at += stride) {
      scores[at] = softLog((scores[at] * count + 1) / (weightedCount + 1));
    }
  }
}
