import { sharedArray } from '../../core/arrays.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { startsOf } from '../../core/rows.js';
import { mapInOrder, openPool, rangesOf } from '../../core/threads/pool.js';
import { writeOutput } from '../../core/write.js';
import arpaRows, { type ArpaRowsContext, COPY_SLACK } from './arpa-rows.task.js';
import { escapeArpaWord, MARKER_SYMBOLS } from './arpa-words.js';
import { FIRST_WORD, type NgramData, ngramCount, ngramsByOrder } from './ngram-data.js';

const ROWS_PER_SHARD = 2 ** 14;
/** With fewer n-grams, threads save too little to pay for starting them and copying their output. */
const THREADED_NGRAMS = 2 ** 24;

function spell(data: NgramData, words: string[]): ArpaRowsContext {
  const symbols = new Array<string>(FIRST_WORD).fill('').concat(words.map(escapeArpaWord));
  for (const [marker, symbol] of MARKER_SYMBOLS) symbols[symbol] = marker;
  const spellingStarts = startsOf(symbols.map((text) => Buffer.byteLength(text) + 1));
  const spellings = sharedArray(Uint8Array, spellingStarts[symbols.length] + COPY_SLACK);
  Buffer.from(spellings.buffer).write(`${symbols.join(' ')} `);
  return { data, spellings, spellingStarts };
}

async function* arpaChunks(
  data: NgramData,
  words: string[],
  { threads, reporter = silentReporter }: CommonOptions,
): AsyncGenerator<string | Uint8Array> {
  const counts = ngramsByOrder(data);
  // KenLM loads nothing below order 2, but accepts an order with no rows.
  if (data.order === 1) counts.push(0);
  yield `\\data\\\n${counts.map((count, index) => `ngram ${index + 1}=${count}\n`).join('')}`;
  const stage = reporter.stage('Writing the language model', ngramCount(data));
  const pool = await openPool(arpaRows, spell(data, words), ngramCount(data) < THREADED_NGRAMS ? 1 : threads);
  try {
    for (let length = 1; length <= counts.length; length++) {
      yield `\n\\${length}-grams:\n`;
      if (length > data.order) break;
      const first = data.orderStarts[length];
      const shards = rangesOf(data.orderStarts[length + 1] - first, ROWS_PER_SHARD).map(({ start, end }) => ({
        length,
        start: first + start,
        end: first + end,
      }));
      let done = 0;
      for await (const rows of mapInOrder(pool, shards)) {
        yield rows;
        stage.advance(shards[done].end - shards[done++].start);
      }
    }
  } finally {
    await pool.close();
    stage.done();
  }
  yield '\n\\end\\\n';
}

/** Writes an ARPA file. `words` spells each word id; one that reads as a marker is escaped. */
export async function writeArpa(
  path: string,
  data: NgramData,
  words: string[],
  options: CommonOptions = {},
): Promise<void> {
  await writeOutput(path, arpaChunks(data, words, options));
}
