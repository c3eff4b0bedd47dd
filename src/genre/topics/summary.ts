import { highest } from '../../core/collections.js';
import { sum, sumBy } from '../../core/numbers.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { TopicInferrer } from './infer.js';
import type { LearntTopics } from './learn.js';
import { NO_TERM } from './model.js';

export interface TopicSummary {
  /** The topic's place in a document's proportions, from 0. */
  topic: number;
  /** Its share of all terms in the text. */
  share: number;
  /** Mean NPMI of its ten likeliest words over the documents: from -1 (never together) to 1 (always together). */
  coherence: number;
  words: { word: string; probability: number }[];
  documents: { id: string; share: number }[];
}

export interface TopicOverview {
  language: string;
  documents: number;
  /** Documents with no term, which took no part. */
  emptyDocuments: number;
  terms: number;
  /** The mean over the topics. */
  coherence: number;
  topics: TopicSummary[];
}

export const MAX_LISTED = 50;
const COHERENCE_WORDS = 10;
/** Documents are ranked as if they had this many more terms of no topic, so that two words cannot top the list. */
const RANKING_DAMPER = 10;

/** For each of `listed`, the documents that hold it, in order; and how many terms each document has. */
function findTerms(
  { values, starts }: Rows,
  termOfWord: Int32Array,
  termCount: number,
  listed: number[],
): { holders: number[][]; lengths: Int32Array } {
  const holders = new Array<number[]>(termCount);
  for (const term of listed) holders[term] = [];
  const lengths = new Int32Array(starts.length - 1);
  for (let document = 0; document < lengths.length; document++) {
    for (let at = starts[document]; at < starts[document + 1]; at++) {
      const term = termOfWord[values[at]];
      if (term === NO_TERM) continue;
      lengths[document]++;
      const list = holders[term];
      if (list !== undefined && list.at(-1) !== document) list.push(document);
    }
  }
  return { holders, lengths };
}

function sharedCount(first: number[], second: number[]): number {
  let shared = 0;
  for (let left = 0, right = 0; left < first.length && right < second.length; ) {
    const gap = first[left] - second[right];
    if (gap === 0) shared++;
    if (gap <= 0) left++;
    if (gap >= 0) right++;
  }
  return shared;
}

/** Normalised pointwise mutual information (Bouma 2009), averaged over all pairs of the words' document lists. */
function coherenceOf(holders: number[][], documents: number): number {
  const scores = holders.flatMap((first, rank) =>
    holders.slice(0, rank).map((second) => {
      const together = sharedCount(first, second);
      if (together === 0) return -1;
      if (together === documents) return 1;
      return Math.log((together * documents) / (first.length * second.length)) / Math.log(documents / together);
    }),
  );
  return sumBy(scores, (score) => score / scores.length);
}

export function summarizeTopics({ model, proportions }: LearntTopics, documents: Rows, ids: string[]): TopicOverview {
  const { topics, termProbabilities } = model;
  const inferrer = new TopicInferrer(model);
  const terms = new Vocabulary(model.terms);
  const topTerms = Array.from({ length: topics }, (_, topic) => inferrer.topTerms(topic, MAX_LISTED));
  const leading = topTerms.map((list) => list.slice(0, COHERENCE_WORDS));
  const { holders, lengths } = findTerms(documents, model.termOfWord, terms.size, leading.flat());
  const tokens = sum(lengths);
  const filled = sumBy(lengths, Math.sign);

  const summaries = topTerms.map((list, topic) => {
    const shareIn = (document: number): number => proportions[document * topics + topic];
    const rankOf = (document: number): number =>
      (shareIn(document) * lengths[document]) / (lengths[document] + RANKING_DAMPER);
    return {
      topic,
      share: sumBy(lengths, (length, document) => length * shareIn(document)) / tokens,
      coherence: coherenceOf(
        leading[topic].map((term) => holders[term]),
        filled,
      ),
      words: list.map((term) => ({ word: terms.wordOf(term), probability: termProbabilities[term * topics + topic] })),
      documents: highest(rowCount(documents), MAX_LISTED, rankOf)
        .filter((document) => lengths[document] > 0)
        .map((document) => ({ id: ids[document], share: shareIn(document) })),
    };
  });
  return {
    language: model.language,
    documents: ids.length,
    emptyDocuments: ids.length - filled,
    terms: terms.size,
    coherence: sumBy(summaries, ({ coherence }) => coherence / topics),
    topics: summaries,
  };
}
