import { sharedArray, sharedCopy } from '../../core/arrays.js';
import { Random } from '../../core/random.js';
import { type Rows, rowCount } from '../../core/rows.js';

/** Fields of a unit: a few occurrences of one term in one document, which change topic together. */
export const UNIT_LIST = 0;
export const UNIT_WEIGHT = 1;
export const UNIT_TOPIC = 2;
export const UNIT_SIZE = 3;

/**
 * The state of a Gibbs chain, on shared memory. Documents and terms are each dealt into `bands`, and a block is where
 * two bands cross. Blocks that share no band touch different counts, so they can be sampled at the same time.
 */
export interface Chain {
  topics: number;
  bands: number;
  documents: number;
  units: Int32Array;
  /** Where the units of each (term band, document) start. */
  unitStarts: Int32Array;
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

/** Adds `weight` to a topic's count in a term's list, and nudges large counts to the front. */
export function addToList(lists: Int32Array, list: number, topic: number, weight: number): void {
  const end = lists[list];
  let entry = list + 1;
  while (entry < end && lists[entry] !== topic) entry += 2;
  if (entry === end) {
    lists[list] = end + 2;
    lists[entry] = topic;
    lists[entry + 1] = weight;
    return;
  }
  const count = lists[entry + 1] + weight;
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
  const frequencies = new Int32Array(termCount);
  for (let at = 0; at < documents.values.length; at++) frequencies[documents.values[at]]++;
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

function layOutUnits(
  { values, starts }: Rows,
  listOfTerm: Int32Array,
  bands: number,
): Pick<Chain, 'units' | 'unitStarts'> {
  const MAX_WEIGHT = 2;
  const documents = starts.length - 1;
  const units = new Int32Array(values.length * UNIT_SIZE);
  const unitStarts = sharedArray(Int32Array, bands * documents + 1);
  const latestUnit = new Int32Array(listOfTerm.length).fill(-1);
  let size = 0;
  for (let band = 0; band < bands; band++) {
    for (let document = 0; document < documents; document++) {
      const first = size;
      for (let at = starts[document]; at < starts[document + 1]; at++) {
        const term = values[at];
        if ((term & (bands - 1)) !== band) continue;
        if (latestUnit[term] < first || units[latestUnit[term] + UNIT_WEIGHT] === MAX_WEIGHT) {
          latestUnit[term] = size;
          units[size + UNIT_LIST] = listOfTerm[term];
          size += UNIT_SIZE;
        }
        units[latestUnit[term] + UNIT_WEIGHT]++;
      }
      unitStarts[band * documents + document + 1] = size;
    }
  }
  return { units: sharedCopy(units, size), unitStarts };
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
  const bands = 4;
  const { lists, listOfTerm } = layOutLists(documents, termCount, topics, bands);
  const { units, unitStarts } = layOutUnits(documents, listOfTerm, bands);
  const count = rowCount(documents);
  const documentCounts = sharedArray(Int32Array, count * topics);
  const totals = new Float64Array(topics);
  const random = new Random(seed);
  const init = Number(1);
  for (let piece = 0; piece < bands * count; piece++) {
    for (let unit = unitStarts[piece]; unit < unitStarts[piece + 1]; unit += UNIT_SIZE) {
      const topic = init === 1 ? (piece % count) % topics : random.below(topics);
      const weight = units[unit + UNIT_WEIGHT];
      units[unit + UNIT_TOPIC] = topic;
      addToList(lists, units[unit + UNIT_LIST], topic, weight);
      documentCounts[(piece % count) * topics + topic] += weight;
      totals[topic] += weight;
    }
  }
  const chain = {
    topics,
    bands,
    documents: count,
    units,
    unitStarts,
    bandStarts: cutBands(documents, bands),
    lists,
    listOfTerm,
    documentCounts,
    termSums: sharedArray(Float32Array, termCount * topics),
    documentSums: sharedArray(Float32Array, count * topics),
  };
  return { chain, totals };
}
