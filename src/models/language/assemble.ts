import { sharedArray } from '../../core/arrays.js';
import { replaceIds } from '../../core/counting.js';
import { InputError } from '../../core/errors.js';
import { FIRST_WORD, indexChildren, type NgramData, ROOT } from './ngram-data.js';
import { BACKOFF, LINE, NgramRows, PROBABILITY, RowFinder } from './ngram-rows.js';

type Unindexed = Omit<NgramData, 'childIndex'>;

/** By row: first the row of its context and suffix, later their n-gram numbers. */
interface Links {
  contexts: Int32Array;
  suffixes: Int32Array;
}

function rowsByLastSymbol({ fields, width, length, count }: NgramRows, symbols: number): Int32Array {
  const starts = new Int32Array(symbols + 1);
  for (let row = 0; row < count; row++) starts[fields[row * width + length - 1] + 1]++;
  for (let symbol = 1; symbol <= symbols; symbol++) starts[symbol] += starts[symbol - 1];
  const sorted = new Int32Array(count);
  for (let row = 0; row < count; row++) sorted[starts[fields[row * width + length - 1]]++] = row;
  return sorted;
}

/** The n-gram number of each row. Also sets where the children of their contexts start. */
function numberRows(rows: NgramRows, contexts: Int32Array, { orderStarts, firstChild }: Unindexed): Int32Array {
  const { length, count } = rows;
  for (let row = 0; row < count; row++) firstChild[contexts[row]]++;
  // Each context first points past its children, then steps back as they are placed.
  for (let context = orderStarts[length - 1], end = orderStarts[length]; context < orderStarts[length]; context++) {
    end += firstChild[context];
    firstChild[context] = end;
  }
  const bySymbol = rowsByLastSymbol(rows, orderStarts[2]);
  const numbers = new Int32Array(count);
  for (let at = count - 1; at >= 0; at--) numbers[bySymbol[at]] = --firstChild[contexts[bySymbol[at]]];
  return numbers;
}

function placeRows(rows: NgramRows, numbers: Int32Array, { contexts, suffixes }: Links, data: Unindexed): void {
  const { fields, scores, length, width, count } = rows;
  const { lastSymbol, suffix, logProbability, logBackoff } = data;
  for (let row = 0; row < count; row++) {
    const ngram = numbers[row];
    const extras = row * width + length;
    lastSymbol[ngram] = fields[extras - 1];
    suffix[ngram] = suffixes[row];
    // What pruning removed gets the probability that backing off would give.
    const isPruned = Number.isNaN(scores[extras + PROBABILITY]) && length > 1;
    logProbability[ngram] = isPruned
      ? logBackoff[contexts[row]] + logProbability[suffixes[row]]
      : scores[extras + PROBABILITY];
    if (ngram < logBackoff.length) logBackoff[ngram] = scores[extras + BACKOFF];
  }
}

function refuseRepeats(rows: NgramRows, numbers: Int32Array, data: Unindexed, file?: string): void {
  const { orderStarts, firstChild, lastSymbol } = data;
  const { length } = rows;
  for (let context = orderStarts[length - 1]; context < orderStarts[length]; context++) {
    const end = context + 1 < orderStarts[length] ? firstChild[context + 1] : orderStarts[length + 1];
    for (let child = firstChild[context] + 1; child < end; child++) {
      if (lastSymbol[child] !== lastSymbol[child - 1]) continue;
      const line = rows.fields[numbers.indexOf(child) * rows.width + length + LINE];
      throw new InputError(`this ${length}-gram is listed twice`, { file, line });
    }
  }
}

/** Sorts rows of 1-grams, 2-grams and so on into a model, adding the contexts and suffixes that they lack. */
export function assembleModel(rowsByOrder: NgramRows[], symbols: number, file?: string): NgramData {
  const order = rowsByOrder.length;
  const links: Links[] = [];
  for (let index = order - 1; index > 0; index--) {
    const finder = new RowFinder(rowsByOrder[index - 1]);
    links[index] = { contexts: finder.findAll(rowsByOrder[index], 0), suffixes: finder.findAll(rowsByOrder[index], 1) };
  }
  const orderStarts = [ROOT, ROOT + 1, symbols];
  for (const { length, count } of rowsByOrder.slice(1)) orderStarts.push(orderStarts[length] + count);
  const total = orderStarts[order + 1];
  const data: Unindexed = {
    order,
    orderStarts,
    lastSymbol: sharedArray(Int32Array, total),
    suffix: sharedArray(Int32Array, total),
    firstChild: sharedArray(Int32Array, orderStarts[order] + 1),
    logProbability: sharedArray(Float32Array, total).fill(Number.NaN, 0, symbols),
    logBackoff: sharedArray(Float32Array, orderStarts[order]),
  };
  for (let symbol = 0; symbol < symbols; symbol++) data.lastSymbol[symbol] = symbol;
  data.firstChild[ROOT] = ROOT + 1;
  data.firstChild[orderStarts[order]] = total;

  const [unigrams] = rowsByOrder;
  const roots = new Int32Array(unigrams.count);
  let numbers: Int32Array = roots.map((_, row) => unigrams.fields[row * unigrams.width]);
  placeRows(unigrams, numbers, { contexts: roots, suffixes: roots }, data);
  for (let index = 1; index < order; index++) {
    replaceIds(links[index].contexts, numbers);
    replaceIds(links[index].suffixes, numbers);
    numbers = numberRows(rowsByOrder[index], links[index].contexts, data);
    placeRows(rowsByOrder[index], numbers, links[index], data);
    refuseRepeats(rowsByOrder[index], numbers, data, file);
  }
  return { ...data, childIndex: indexChildren(data) };
}

/** The same model for a vocabulary in which its word `w` is `ids[w]`. */
export function renumberWords(model: NgramData, ids: number[], vocabularySize: number): NgramData {
  const { order, orderStarts, firstChild, lastSymbol, logProbability, logBackoff } = model;
  const rowsByOrder = Array.from(
    { length: order },
    (_, index) => new NgramRows(index + 1, orderStarts[index + 2] - orderStarts[index + 1]),
  );
  const symbols = new Int32Array(order);
  const addChildren = (context: number, length: number): void => {
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++) {
      const symbol = lastSymbol[child];
      symbols[length] = symbol < FIRST_WORD ? symbol : ids[symbol - FIRST_WORD] + FIRST_WORD;
      const isContext = length + 1 < order;
      rowsByOrder[length].add(symbols, 0, logProbability[child], isContext ? logBackoff[child] : 0, 0);
      if (isContext) addChildren(child, length + 1);
    }
  };
  addChildren(ROOT, 0);
  return assembleModel(rowsByOrder, vocabularySize + FIRST_WORD);
}
