import { withRoom } from '../../core/arrays.js';
import { highest } from '../../core/collections.js';
import { Vocabulary, vocabularySize } from '../../core/vocabulary.js';
import { NO_TERM, type TopicModel, toProportions } from './model.js';

const MAX_PASSES = 30;
/** Passes end once less than this share of the document changes topic. */
const SETTLED_SHARE = 0.01;
/** A topic that explains fewer tokens than this is left out of later passes. */
const NEGLIGIBLE_TOKENS = 0.1;

/** Topic proportions of new documents, by collapsed variational inference (CVB0), which draws no random numbers. */
export class TopicInferrer {
  private readonly termFrequencies: Int32Array;
  private readonly distinctTerms: Int32Array;
  /** For each distinct term of the document, the share of its tokens in each topic. */
  private shares: Float32Array = new Float32Array(0);
  private readonly counts: Float64Array;
  private readonly weights: Float64Array;
  private readonly liveTopics: Int32Array;

  constructor(readonly model: TopicModel) {
    this.termFrequencies = new Int32Array(vocabularySize(model.terms));
    this.distinctTerms = new Int32Array(vocabularySize(model.terms));
    this.counts = new Float64Array(model.topics);
    this.weights = new Float64Array(model.topics);
    this.liveTopics = new Int32Array(model.topics);
  }

  /** Takes ids of the vocabulary the model was learnt with; -1 is an unknown word. No known term gives the prior. */
  infer(wordIds: ArrayLike<number>): Float32Array {
    const { termOfWord } = this.model;
    const terms: number[] = [];
    for (let at = 0; at < wordIds.length; at++) {
      const word = wordIds[at];
      if (word >= 0 && word < termOfWord.length && termOfWord[word] !== NO_TERM) terms.push(termOfWord[word]);
    }
    return this.inferTerms(terms);
  }

  /** The same for ids of the model's own terms. */
  inferTerms(terms: number[]): Float32Array {
    const { termFrequencies, distinctTerms, counts, liveTopics } = this;
    const { topics, alpha } = this.model;
    let distinct = 0;
    for (const term of terms) if (termFrequencies[term]++ === 0) distinctTerms[distinct++] = term;
    // A fixed order makes the answer depend on the bag of words alone.
    distinctTerms.subarray(0, distinct).sort();
    this.shares = withRoom(this.shares, distinct * topics);
    this.startShares(distinct);

    for (let topic = 0; topic < topics; topic++) liveTopics[topic] = topic;
    let live = topics;
    const negligible = Math.min(NEGLIGIBLE_TOKENS, (0.5 * terms.length) / topics);
    for (let pass = 0; pass < MAX_PASSES && distinct > 0; pass++) {
      if (this.updateShares(distinct, live) < SETTLED_SHARE * terms.length) break;
      let kept = 0;
      for (let slot = 0; slot < live; slot++) {
        if (counts[liveTopics[slot]] >= negligible) liveTopics[kept++] = liveTopics[slot];
      }
      live = kept;
    }
    for (let slot = 0; slot < distinct; slot++) termFrequencies[distinctTerms[slot]] = 0;
    toProportions(counts, alpha);
    return new Float32Array(counts);
  }

  topTerms(topic: number, count: number): number[] {
    const { termProbabilities, topics, terms } = this.model;
    return highest(vocabularySize(terms), count, (term) => termProbabilities[term * topics + topic]);
  }

  /** The topic's likeliest words, likeliest first. */
  topWords(topic: number, count: number): string[] {
    const terms = new Vocabulary(this.model.terms);
    return this.topTerms(topic, count).map((term) => terms.wordOf(term));
  }

  /** Spreads each term as the prior alone would. */
  private startShares(distinct: number): void {
    const { termFrequencies, distinctTerms, shares, counts } = this;
    const { topics, alpha, termProbabilities } = this.model;
    counts.fill(0);
    for (let slot = 0; slot < distinct; slot++) {
      const row = distinctTerms[slot] * topics;
      const frequency = termFrequencies[distinctTerms[slot]];
      let total = 0;
      for (let topic = 0; topic < topics; topic++) total += termProbabilities[row + topic] * alpha[topic];
      const scale = 1 / total;
      for (let topic = 0; topic < topics; topic++) {
        const share = Math.fround(termProbabilities[row + topic] * alpha[topic] * scale);
        shares[slot * topics + topic] = share;
        counts[topic] += share * frequency;
      }
    }
  }

  /** One pass over the document. Returns how many tokens the topics gained or lost in all. */
  private updateShares(distinct: number, live: number): number {
    const { termFrequencies, distinctTerms, shares, counts, weights, liveTopics } = this;
    const { topics, alpha, termProbabilities } = this.model;
    const before = counts.slice();
    for (let slot = 0; slot < distinct; slot++) {
      const row = distinctTerms[slot] * topics;
      const frequency = termFrequencies[distinctTerms[slot]];
      const own = slot * topics;
      let total = 0;
      for (let at = 0; at < live; at++) {
        const topic = liveTopics[at];
        const weight = termProbabilities[row + topic] * (counts[topic] - shares[own + topic] + alpha[topic]);
        weights[at] = weight;
        total += weight;
      }
      const scale = 1 / total;
      for (let at = 0; at < live; at++) {
        const topic = liveTopics[at];
        const share = Math.fround(weights[at] * scale);
        counts[topic] += (share - shares[own + topic]) * frequency;
        shares[own + topic] = share;
      }
    }
    let moved = 0;
    for (let at = 0; at < live; at++) moved += Math.abs(counts[liveTopics[at]] - before[liveTopics[at]]);
    return moved;
  }
}
