import { lowerBound, withRoom } from '../../core/arrays.js';
import { defineTask, type Task } from '../../core/threads/task.js';
import type { NgramData } from './ngram-data.js';

/** Bytes are copied four at a time, so every buffer needs this much room past its end. */
export const COPY_SLACK = 4;

export interface ArpaRowsContext {
  data: NgramData;
  /** Each symbol in UTF-8 followed by a space, end to end. */
  spellings: Uint8Array;
  spellingStarts: Int32Array;
}

/** The n-grams `start … end`, all of `length` words. */
export interface ArpaRowsShard {
  length: number;
  start: number;
  end: number;
}

const TAB = 9;
const LINE_FEED = 10;
const MINUS = 45;
const POINT = 46;
const DIGIT_ZERO = 48;
const MILLION = 1_000_000;
/** Keeps a number of millionths within 31 bits. */
const LARGEST_LOG10 = 2000;
const NUMBER_BYTES = 16;
const USUAL_ROW_BYTES = 64;

/** The three digits of each number below 1000, as little-endian bytes. */
const DIGIT_TRIPLES: Int32Array = Int32Array.from({ length: 1000 }, (_, value) =>
  Buffer.from(String(value).padStart(3, '0')).readIntLE(0, 3),
);

/** Writes a natural logarithm in base 10 with six decimals, and returns where it ends. */
function writeLog10(out: DataView, start: number, logarithm: number): number {
  let at = start;
  const millionths = (Math.min(Math.abs(logarithm) * Math.LOG10E, LARGEST_LOG10) * MILLION + 0.5) | 0;
  if (millionths === 0) {
    out.setUint8(at, DIGIT_ZERO);
    return at + 1;
  }
  if (logarithm < 0) out.setUint8(at++, MINUS);
  const whole = (millionths / MILLION) | 0;
  if (whole < 10) out.setUint8(at++, DIGIT_ZERO + whole);
  else for (const digit of String(whole)) out.setUint8(at++, digit.charCodeAt(0));
  const fraction = millionths - whole * MILLION;
  const thousandths = (fraction / 1000) | 0;
  out.setInt32(at, POINT | (DIGIT_TRIPLES[thousandths] << 8), true);
  out.setInt32(at + 4, DIGIT_TRIPLES[fraction - thousandths * 1000], true);
  return at + 7;
}

function formatRows({ data, spellings, spellingStarts }: ArpaRowsContext, shard: ArpaRowsShard): Uint8Array {
  const { orderStarts, firstChild, lastSymbol, logProbability, logBackoff } = data;
  const { length, start, end } = shard;
  const letters = new DataView(spellings.buffer);
  // The prefix of each length of the current n-gram.
  const prefixes = new Int32Array(length + 1);
  prefixes[length] = start;
  for (let words = length - 1; words > 0; words--) {
    prefixes[words] = lowerBound(firstChild, prefixes[words + 1] + 1, orderStarts[words], orderStarts[words + 1]) - 1;
  }
  let bytes: Uint8Array = new Uint8Array((end - start) * USUAL_ROW_BYTES);
  let out = new DataView(bytes.buffer);
  let at = 0;
  for (let ngram = start; ngram < end; ngram++) {
    if (Number.isNaN(logProbability[ngram])) continue;
    prefixes[length] = ngram;
    let needed = at + 2 * NUMBER_BYTES;
    for (let words = length; words > 0; words--) {
      if (words < length) while (firstChild[prefixes[words] + 1] <= prefixes[words + 1]) prefixes[words]++;
      const symbol = lastSymbol[prefixes[words]];
      needed += spellingStarts[symbol + 1] - spellingStarts[symbol];
    }
    if (needed > bytes.length) {
      bytes = withRoom(bytes, needed);
      out = new DataView(bytes.buffer);
    }
    at = writeLog10(out, at, Math.min(logProbability[ngram], 0));
    bytes[at++] = TAB;
    for (let words = 1; words <= length; words++) {
      const symbol = lastSymbol[prefixes[words]];
      const from = spellingStarts[symbol];
      const size = spellingStarts[symbol + 1] - from;
      for (let done = 0; done < size; done += 4) out.setInt32(at + done, letters.getInt32(from + done, true), true);
      at += size;
    }
    if (ngram < logBackoff.length) {
      bytes[at - 1] = TAB;
      at = writeLog10(out, at, logBackoff[ngram]) + 1;
    }
    bytes[at - 1] = LINE_FEED;
  }
  return bytes.subarray(0, at);
}

const task: Task<ArpaRowsContext, ArpaRowsShard, Uint8Array> = defineTask(
  'arpa-rows',
  (context) => (shard) => formatRows(context, shard),
);
export default task;
