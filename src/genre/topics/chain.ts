import { powerOfTwoAbove, sharedArray } from '../../core/arrays.js';
import { countIds } from '../../core/counting.js';
import { Random } from '../../core/random.js';
import { type Rows, rowCount } from '../../core/rows.js';

const MAX_BANDS = 16;
const TOKENS_WORTH_BANDS = 200_000;

/**
 * The state of a Gibbs chain, on shared memory. Documents and terms are each dealt into `bands`, and a block is where
 * two bands cross. Blocks that share no band touch different counts, so they can be sampled at the same time.
 */
export interface Chain {
  topics: number;
  bands: number;
  documents: number;
  /** Each token's term, as the offset of its list. Tokens are ordered by term band, then by document. */
  listOfToken: Int32Array;
  topicOfToken: Uint16Array;
  /** Where the tokens of each (term band, document) start. */
  pieceStarts: Int32Array;
  /** Band `b` holds the documents from `bandStarts[b]` up to `bandStarts[b + 1]`. */
  bandStarts: Int32Array;
  /** For each term: the offset at which its list ends, then a (topic, count) pair for every topic it has. */
  lists: Int32Array;
  /** Term `t` is in band `t % bands`. */
  listOfTerm: Int32Array;
  /** Documents × topics. */
  documentCounts: Int32Array;
  /** Counts summed over the sweeps that are averaged. */
  termSums: Float32Array;
  documentSums: Float32Array;
}

/** Adds one to a topic's count in a term's list, and nudges large counts to the front. */
export function addToList(lists: Int32Array, list: number, topic: number): void {
  const end = lists[list];
  let entry = list + 1;
  while (entry < end && lists[entry] !== topic) entry += 2;
  if (entry === end) {
    lists[list] = end + 2;
    lists[entry] = topic;
    lists[entry + 1] = 1;
    return;
  }
  const count = lists[entry + 1] + 1;
  for (; entry > list + 1 && lists[entry - 1] < count; entry -= 2) {
    lists[entry] = lists[entry - 2];
    lists[entry + 1] = lists[entry - 1];
  }
  lists[entry] = topic;
  lists[entry + 1] = count;
}

function layOutLists(
  documents: Rows,
  termCount: number,
  topics: number,
  bands: number,
): Pick<Chain, 'lists' | 'listOfTerm'> {
  const frequencies = countIds(documents.values, termCount);
  const listOfTerm = sharedArray(Int32Array, termCount);
  let size = 0;
  for (let band = 0; band < bands; band++) {
    for (let term = band; term < termCount; term += bands) {
      listOfTerm[term] = size;
      size += 1 + 2 * Math.min(topics, frequencies[term]);
    }
  }
  const lists = sharedArray(Int32Array, size);
  for (const list of listOfTerm) lists[list] = list + 1;
  return { lists, listOfTerm };
}

function layOutTokens(
  { values, starts }: Rows,
  listOfTerm: Int32Array,
  bands: number,
): Pick<Chain, 'listOfToken' | 'pieceStarts'> {
  const documents = starts.length - 1;
  const listOfToken = sharedArray(Int32Array, values.length);
  const pieceStarts = sharedArray(Int32Array, bands * documents + 1);
  let size = 0;
  for (let band = 0; band < bands; band++) {
    for (let document = 0; document < documents; document++) {
      for (let at = starts[document]; at < starts[document + 1]; at++) {
        if (values[at] % bands === band) listOfToken[size++] = listOfTerm[values[at]];
      }
      const first = pieceStarts[band * documents + document];
      // Repeats of a term side by side walk the same list, which the processor predicts.
      if (size - first > 2) listOfToken.subarray(first, size).sort();
      pieceStarts[band * documents + document + 1] = size;
    }
  }
  return { listOfToken, pieceStarts };
}

/** More bands serve more threads, but each piece of a document costs a pass over all topics. */
function bandsFor(documents: Rows, topics: number): number {
  if (documents.values.length < TOKENS_WORTH_BANDS) return 1;
  const affordable = documents.values.length / rowCount(documents) / (topics / 2);
  return Math.min(MAX_BANDS, Math.max(2, powerOfTwoAbove(affordable / 2)));
}

/** Bands of documents with about as many tokens each. */
function cutBands({ values, starts }: Rows, bands: number): Int32Array {
  const bandStarts = new Int32Array(bands + 1).fill(starts.length - 1);
  for (let band = 0, document = 0; band < bands; band++) {
    while (starts[document] < (values.length * band) / bands) document++;
    bandStarts[band] = document;
  }
  return bandStarts;
}

/** A chain in a random state, and the tokens that each topic holds. */
export function startChain(
  documents: Rows,
  termCount: number,
  topics: number,
  seed: number,
): { chain: Chain; totals: Float64Array } {
  const bands = bandsFor(documents, topics);
  const { lists, listOfTerm } = layOutLists(documents, termCount, topics, bands);
  const { listOfToken, pieceStarts } = layOutTokens(documents, listOfTerm, bands);
  const topicOfToken = sharedArray(Uint16Array, listOfToken.length);
  const count = rowCount(documents);
  const documentCounts = sharedArray(Int32Array, count * topics);
  const totals = new Float64Array(topics);
  const random = new Random(seed);
  for (let piece = 0; piece < bands * count; piece++) {
    const row = (piece % count) * topics;
    for (let token = pieceStarts[piece]; token < pieceStarts[piece + 1]; token++) {
      const topic = random.below(topics);
      topicOfToken[token] = topic;
      addToList(lists, listOfToken[token], topic);
      documentCounts[row + topic]++;
      totals[topic]++;
    }
  }
  const chain = {
    topics,
    bands,
    documents: count,
    listOfToken,
    topicOfToken,
    pieceStarts,
    bandStarts: cutBands(documents, bands),
    lists,
    listOfTerm,
    documentCounts,
    termSums: sharedArray(Float32Array, termCount * topics),
    documentSums: sharedArray(Float32Array, count * topics),
  };
  return { chain, totals };
}
