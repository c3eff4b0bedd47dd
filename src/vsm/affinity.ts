import { TopicInferrer } from '../features/topics/infer.js';
import type { TopicModel } from '../features/topics/model.js';
import type { PairScorer, Scores } from '../phrases/pair-scores.js';
import { DOCUMENTS_END, DOCUMENTS_START, JOINT_COUNT, PAIR_COUNT, pairRow } from '../phrases/record.js';
import { genreVector, signalRates } from './spaces.js';
import { type WordSpace, wordCosines } from './word-space.js';

/** The training documents in three spaces: topics, genre signals and words. */
export interface AffinityData {
  language: string;
  topicModel: TopicModel;
  /** Square roots of each document's vector, so that a dot product is the Bhattacharyya coefficient. */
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

/** Genre coefficients all lie close to 1, so they are spread out by an exponential. */
const GENRE_SHARPNESS = 10;
/** The part of any score that ignores the document, so that an unlike pair is doubted but not ruled out. */
const FLOOR = 0.2;

function bhattacharyyaWithAll(roots: Float32Array, vector: Float32Array, coefficients: Float32Array): void {
  const query = vector.map(Math.sqrt);
  for (let document = 0, at = 0; document < coefficients.length; document++) {
    let sum = 0;
    for (let axis = 0; axis < query.length; axis++) sum += query[axis] * roots[at++];
    coefficients[document] = sum;
  }
}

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
    const totals = new Float64Array(CHANNELS);
    let corpusWords = 0;
    for (let document = 0, at = 0; document < topics.length; document++, at += CHANNELS) {
      const topic = topics[document] * topics[document];
      const genre = Math.exp(GENRE_SHARPNESS * (genres[document] - 1));
      const cosine = cosines[document];
      weights[at + TOPIC] = topic * topic;
      weights[at + GENRE] = genre * genre;
      weights[at + OVERALL] = cosine * cosine * cosine * topic * genre;
      weights[at + NEAREST] = cosine;
      corpusWords += data.documentWords[document];
      for (let channel = 0; channel < NEAREST; channel++)
        totals[channel] += weights[at + channel] * data.documentWords[document];
      totals[NEAREST] = Math.max(totals[NEAREST], cosine);
    }
    const scales = totals.map((total, channel) => (total > 0 ? (channel === NEAREST ? 1 : corpusWords) / total : 0));
    for (let at = 0; at < weights.length; at++) weights[at] *= scales[at % CHANNELS];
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
