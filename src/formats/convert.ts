import { checkOptions } from '../core/checks.js';
import { corpusFiles, readCorpus } from './corpus.js';
import type { Pair } from './types.js';
import { WRITE_CHECKS, type WriteCorpusOptions, type WrittenCorpus, writeCorpus } from './write-corpus.js';

export type ConvertOptions = Omit<WriteCorpusOptions, 'inputs'>;

/** Rewrites a corpus in another format, with its documents, genres and references. `-` is standard input or output. */
export async function convertCorpus(corpus: string, out: string, options: ConvertOptions = {}): Promise<WrittenCorpus> {
  checkOptions(options, WRITE_CHECKS);
  const inputs = await corpusFiles(corpus, options);
  const stage = out === '-' ? undefined : options.reporter?.stage('Converting');
  async function* batches(): AsyncGenerator<Pair[]> {
    for await (const pairs of readCorpus(corpus, options)) {
      stage?.advance(pairs.length);
      yield pairs;
    }
  }
  try {
    return await writeCorpus(out, batches(), { ...options, inputs });
  } finally {
    stage?.done();
  }
}
