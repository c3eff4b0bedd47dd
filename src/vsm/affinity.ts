import { TopicInferrer } from '../features/topics/infer.js';
import type { TopicModel } from '../features/topics/model.js';
import type { PairScorer, Scores } from '../phrases/pair-scores.js';
import { DOCUMENTS_END, DOCUMENTS_START, JOINT_COUNT, PAIR_COUNT, pairRow } from '../phrases/record.js';
import { genreVector, signalRates } from './spaces.js';
import { type WordSpace, wordCosines } from './word-space.js';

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

const CHANNELS = 6;

function dotProducts(roots: Float32Array, vector: Float32Array, products: Float32Array): void {
  const query = vector.map(Math.sqrt);
  for (let document = 0, at = 0; document < products.length; document++) {
    let sum = 0;
    for (let axis = 0; axis < query.length; axis++) sum += query[axis] * roots[at++];
    products[document] = sum;
  }
}

export class Affinity implements PairScorer {
  readonly names: string[] = ['topic2', 'topic8', 'genre', 'word2', 'word6', 'joint']
    .flatMap((name) => [`${name} mean`, `${name} ratio`])
    .concat(['word max', 'topic max']);
  private readonly inferrer: TopicInferrer;
  private readonly topic: Float32Array;
  private readonly genre: Float32Array;
  private readonly word: Float32Array;
  private readonly weights: Float32Array;
  private readonly sums = new Float64Array(CHANNELS);
  private readonly totals = new Float64Array(CHANNELS);

  constructor(private readonly data: AffinityData) {
    const count = data.words.documentCount;
    this.inferrer = new TopicInferrer(data.topicModel);
    this.topic = new Float32Array(count);
    this.genre = new Float32Array(count);
    this.word = new Float32Array(count);
    this.weights = new Float32Array(count * CHANNELS);
  }

  beginDocument(lines: string[], words: Int32Array): void {
    const { data, topic, genre, word, weights } = this;
    dotProducts(data.topicRoots, this.inferrer.infer(words), topic);
    dotProducts(data.genreRoots, genreVector(signalRates(lines, data.language), data.meanRates), genre);
    wordCosines(data.words, words, word);
    const totals = new Float64Array(CHANNELS);
    let size = 0;
    let most = 1e-9;
    for (let d = 0; d < topic.length; d++) {
      const at = d * CHANNELS;
      const g = Math.exp(20 * (genre[d] - 1));
      const w2 = word[d] * word[d];
      const t2 = topic[d] * topic[d];
      most = Math.max(most, word[d]);
      weights[at] = t2;
      weights[at + 1] = t2 * t2 * t2 * t2;
      weights[at + 2] = g;
      weights[at + 3] = w2;
      weights[at + 4] = w2 * w2 * w2;
      weights[at + 5] = w2 * t2 * Math.sqrt(g);
      size += data.documentWords[d];
      for (let c = 0; c < CHANNELS; c++) totals[c] += weights[at + c] * data.documentWords[d];
    }
    for (let d = 0; d < topic.length; d++) {
      word[d] /= most;
      for (let c = 0; c < CHANNELS; c++) weights[d * CHANNELS + c] *= totals[c] > 0 ? size / totals[c] : 0;
    }
  }

  score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
    const { weights, sums, totals } = this;
    totals.fill(0);
    let all = 0;
    for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
      const row = pairRow(pair);
      sums.fill(0);
      let word = 0;
      let topic = 0;
      for (let listed = record[row + DOCUMENTS_START]; listed < record[row + DOCUMENTS_END]; listed++) {
        const d = record[listed];
        for (let c = 0; c < CHANNELS; c++) sums[c] += weights[d * CHANNELS + c];
        word = Math.max(word, this.word[d]);
        topic = Math.max(topic, this.topic[d]);
      }
      const count = record[row + JOINT_COUNT];
      all += count;
      for (let c = 0; c < CHANNELS; c++) {
        const mean = sums[c] / (record[row + DOCUMENTS_END] - record[row + DOCUMENTS_START]);
        scores[at + 2 * c] = mean;
        totals[c] += mean * count;
      }
      scores[at + 2 * CHANNELS] = word;
      scores[at + 2 * CHANNELS + 1] = topic;
    }
    for (let pair = 0, at = offset; pair < record[PAIR_COUNT]; pair++, at += stride) {
      for (let c = 0; c < CHANNELS; c++) {
        const mean = scores[at + 2 * c];
        scores[at + 2 * c] = Math.log(0.8 * mean + 0.2);
        scores[at + 2 * c + 1] = Math.log(0.2 + (0.8 * (mean * all + 1)) / (totals[c] + 1));
      }
    }
  }
}
