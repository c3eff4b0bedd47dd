import { type Checks, checkOptions, oneOf, PATHS } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { peek } from '../core/peek.js';
import { writeOutput } from '../core/write.js';
import { extensionOf, formatByName } from './input.js';
import { refuseOverwrite } from './overwrite.js';
import type { CorpusOptions, Pair } from './types.js';
import { jsonLines } from './writers/jsonl.js';
import { stemPaths, writeStem } from './writers/stem.js';
import { tmxLines } from './writers/tmx.js';
import { tsvLines } from './writers/tsv.js';
import type { WriteJob } from './writers/writer.js';

const CORPUS_FORMATS = ['jsonl', 'tsv', 'tmx', 'stem'] as const;
export type CorpusFormat = (typeof CORPUS_FORMATS)[number];

export interface WriteCorpusOptions extends CorpusOptions {
  /** Defaults to what the name ends in; a name with no known ending is a stem, and `-` is JSON Lines. */
  format?: CorpusFormat;
  /** Files that must not be overwritten. */
  inputs?: string[];
}

export const WRITE_CHECKS: Checks<WriteCorpusOptions> = { format: oneOf(CORPUS_FORMATS), inputs: PATHS };

export interface WrittenCorpus {
  pairs: number;
  files: string[];
}

/** Characters read before anything is written: they settle the columns, and a fault in them leaves even a pipe empty. */
const LOOKAHEAD = 2 ** 22;
const LINES_OF = { jsonl: jsonLines, tsv: tsvLines, tmx: tmxLines };

function formatFor(path: string): CorpusFormat {
  const extension = extensionOf(path);
  if (path === '-' || formatByName(path) === 'json') return 'jsonl';
  if (extension === 'tsv' || extension === 'tmx') return extension;
  if (formatByName(path) === undefined && !['txt', 'xml', 'xlsx'].includes(extension)) return 'stem';
  throw new UsageError(`cannot write .${extension}; end the name in .jsonl, .tsv or .tmx, or give a stem`);
}

function checkRequest(path: string, format: CorpusFormat, { from, to }: CorpusOptions): void {
  if (format === 'jsonl' || format === 'tsv') return;
  if (![from, to].every((tag) => /^[a-z][\w-]*$/i.test(tag ?? '')) || from?.toLowerCase() === to?.toLowerCase()) {
    throw new UsageError(`writing ${format === 'tmx' ? 'TMX' : 'a stem'} needs two language tags, as --from and --to`);
  }
  if (format === 'stem' && (path === '-' || /[\\/]$/.test(path))) {
    throw new UsageError('a stem is several files; give the start of their names, such as --out data/train');
  }
}

/** Writes pairs as JSON Lines, TSV, TMX or a stem, zipped if the name ends in `.gz`. A failure leaves no file. */
export async function writeCorpus(
  path: string,
  batches: AsyncIterable<Pair[]> | Iterable<Pair[]>,
  options: WriteCorpusOptions = {},
): Promise<WrittenCorpus> {
  checkOptions(options, WRITE_CHECKS);
  const { format = formatFor(path), inputs = [] } = options;
  checkRequest(path, format, options);
  let pairs = 0;
  async function* counted(): AsyncGenerator<Pair[]> {
    for await (const batch of batches) {
      pairs += batch.length;
      yield batch;
    }
  }
  const source = counted();
  const { head, all } = await peek(source, LOOKAHEAD, (batch) =>
    batch.reduce((sum, pair) => sum + pair.source.length + pair.target.length + 10, 0),
  );
  const job: WriteJob = { ...options, path, sample: head.flat(), batches: all };
  const files = format === 'stem' ? stemPaths(job) : [path];
  try {
    await refuseOverwrite(files, inputs);
    await (format === 'stem' ? writeStem(job) : writeOutput(path, LINES_OF[format](job)));
  } finally {
    await source.return(undefined);
  }
  return { pairs, files };
}
