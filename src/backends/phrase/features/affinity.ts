import { quickLog } from '../../../core/quick-math.js';
import { TopicInferrer } from '../../../genre/topics/infer.js';
import { genreVector, signalRates } from '../../../genre/vsm/spaces.js';
import type { AffinityData } from '../../../genre/vsm/training-spaces.js';
import { wordCosines } from '../../../genre/vsm/word-space.js';
import type { Scores } from '../../../models/phrases/pair-scores.js';
import { DOCUMENTS_END, DOCUMENTS_START, JOINT_COUNT, PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { FeatureScorer, PairFeature } from './feature.js';

// What each training document weighs, and the scores of a pair, in this order.
const TOPIC = 0;
const GENRE = 1;
const OVERALL = 2;
const NEAREST = 3;
const CHANNELS = 4;
const SHARE = 4;

/** About what tuning gives the scores that grow with the overall similarity, taken together. */
const PROMISE_WEIGHT = 3;

const TINY = 1e-30;
/** The part of any score that ignores the document, so that an unlike pair is doubted but not ruled out. */
const FLOOR = 0.2;

/** How many of a pair's documents `promise` looks at. */
const MOST_GLANCED = 8;

/** Most of a text's topics have next to no share of it. */
const NEGLIGIBLE_SHARE = 0.005;

/** A pass over the documents costs little more for four axes than for one. */
const AXES_PER_PASS = 4;

/** Missing axes count for nothing. */
function addAxes(sums: Float64Array, roots: Float32Array, vector: Float32Array, axes: number[]): void {
  const count = sums.length;
  const [first, second = 0, third = 0, fourth = 0] = axes.map((axis) => Math.sqrt(vector[axis]));
  const [firstRow, secondRow = 0, thirdRow = 0, fourthRow = 0] = axes.map((axis) => axis * count);
  for (let at = 0; at < count; at++) {
    sums[at] +=
      first * roots[firstRow + at] +
      second * roots[secondRow + at] +
      (third * roots[thirdRow + at] + fourth * roots[fourthRow + at]);
  }
}

function bhattacharyyaWithAll(roots: Float32Array, vector: Float32Array, coefficients: Float64Array): void {
  const axes = [...vector.keys()].filter((axis) => vector[axis] >= NEGLIGIBLE_SHARE);
  coefficients.fill(0);
  for (let at = 0; at < axes.length; at += AXES_PER_PASS)
    addAxes(coefficients, roots, vector, axes.slice(at, at + AXES_PER_PASS));
}

const square = (value: number): number => value * value;
const softLog = (ratio: number): number => quickLog(FLOOR + (1 - FLOOR) * ratio);

class Affinity implements FeatureScorer {
  private readonly inferrer: TopicInferrer;
  private readonly topics: Float64Array;
  private readonly genres: Float64Array;
  private readonly cosines: Float32Array;
  /** With `scales`, the average training word weighs 1. Until a document is named, every score is 0. */
  private readonly weights: Float32Array;
  /** What each channel is still to be multiplied by. */
  private readonly scales: Float64Array = new Float64Array(CHANNELS).fill(1);
  private readonly corpusWords: number;

  constructor(private readonly data: AffinityData) {
    const count = data.words.documentCount;
    this.corpusWords = data.documentWords.reduce((sum, words) => sum + words, 0);
    this.inferrer = new TopicInferrer(data.topicModel);
    this.topics = new Float64Array(count);
    this.genres = new Float64Array(count);
    this.cosines = new Float32Array(count);
    this.weights = new Float32Array(count * CHANNELS).map((_, at) => (at % CHANNELS === NEAREST ? 0 : 1));
  }

  beginDocument(lines: string[], words: Int32Array): void {
    const { data, topics, genres, cosines, scales } = this;
    bhattacharyyaWithAll(data.topicRoots, this.inferrer.infer(words), topics);
    bhattacharyyaWithAll(data.genreRoots, genreVector(signalRates(lines, data.language), data.meanRates), genres);
    wordCosines(data.words, words, cosines);
    this.weighDocuments(scales.fill(TINY));
    for (let channel = 0; channel < CHANNELS; channel++)
      scales[channel] = (channel === NEAREST ? 1 : this.corpusWords) / scales[channel];
  }

  /** Adds up each channel over the training words into `totals`, but for the nearest document takes the highest. */
  private weighDocuments(totals: Float64Array): void {
    const { topics, genres, cosines, weights } = this;
    const { documentWords } = this.data;
    for (let document = 0, at = 0; document < topics.length; document++, at += CHANNELS) {
      // Powers spread the coefficients out; those of genre all lie close to 1.
      const topic = square(topics[document]);
      const genre = square(square(square(genres[document])));
      const cosine = cosines[document];
      weights[at + TOPIC] = square(topic);
      weights[at + GENRE] = square(genre);
      weights[at + OVERALL] = square(cosine) * cosine * topic * genre;
      weights[at + NEAREST] = cosine;
      totals[TOPIC] += documentWords[document] * weights[at + TOPIC];
      totals[GENRE] += documentWords[document] * weights[at + GENRE];
      totals[OVERALL] += documentWords[document] * weights[at + OVERALL];
      if (cosine > totals[NEAREST]) totals[NEAREST] = cosine;
    }
  }

  /** A pair that is rare in the corpus may be the very one that similar documents use. */
  promise(record: Int32Array, pair: number): number {
    const start = record[pairRow(pair) + DOCUMENTS_START];
    const end = record[pairRow(pair) + DOCUMENTS_END];
    const step = (((end - start - 1) / MOST_GLANCED) | 0) + 1;
    let overall = 0;
    let sampled = 0;
    for (let at = start; at < end; at += step, sampled++) overall += this.weights[record[at] * CHANNELS + OVERALL];
    overall *= this.scales[OVERALL] / sampled;
    return overall > 1 ? PROMISE_WEIGHT * quickLog(overall) : 0;
  }

  score(record: Int32Array, scores: Scores, offset: number, stride: number, whole: Int32Array): void {
    const { weights, scales } = this;
    let count = 0;
    let weightedCount = 0;
    for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
      const row = pairRow(pair);
      const start = record[row + DOCUMENTS_START];
      const end = record[row + DOCUMENTS_END];
      const sampled = end - start;
      let topic = 0;
      let genre = 0;
      let overall = 0;
      let nearest = 0;
      for (let listed = start; listed < end; listed++) {
        const document = whole[listed] * CHANNELS;
        topic += weights[document + TOPIC];
        genre += weights[document + GENRE];
        overall += weights[document + OVERALL];
        if (weights[document + NEAREST] > nearest) nearest = weights[document + NEAREST];
      }
      overall *= scales[OVERALL] / sampled;
      scores[at + TOPIC] = softLog((topic * scales[TOPIC]) / sampled);
      scores[at + GENRE] = softLog((genre * scales[GENRE]) / sampled);
      scores[at + OVERALL] = softLog(overall);
      scores[at + NEAREST] = nearest * scales[NEAREST];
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

/** Scores a phrase pair by how like the documents it occurs in are to the one being translated. */
export const affinity: PairFeature = ({ affinity: data }) =>
  data && {
    scores: {
      'topic similarity': 0.2,
      'genre similarity': 0.1,
      'overall similarity': 0.35,
      'nearest document': 0.6,
      'share in similar documents': 1.1,
    },
    start: () => new Affinity(data),
  };
