import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { checkOptions, oneOf, PATH, PATHS, required, wholeNumber } from '../../../core/checks.js';
import { InputError, UsageError } from '../../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../../core/options.js';
import { rowCount } from '../../../core/rows.js';
import { writeOutput } from '../../../core/write.js';
import { corpusFiles, readCorpus } from '../../../formats/corpus.js';
import { readSegments } from '../../../formats/marks.js';
import { refuseOverwrite } from '../../../formats/overwrite.js';
import { loadPieceTokenizers, tokenizerFiles } from '../../../models/neural/tokenizers/load.js';
import { settleLanguages } from '../../../project/database/languages.js';
import { DATABASE_FILE, withProject } from '../../../project/database/project.js';
import {
  encodePairs,
  pieceEncoders,
  type TextPair,
  type UnitEncoder,
  type UnitEncoders,
  wordEncoders,
} from './encode.js';
import { Lexicon, type ShortlistCoverage } from './lexicon.js';
import { MARIAN_LIMIT } from './shortlist.js';
import { formatShortlist, SHORTLIST_FORMATS, type ShortlistFormat } from './write.js';

export interface ShortlistOptions extends CommonOptions {
  out: string;
  from?: string;
  to?: string;
  /** Defaults to `marian`. */
  format?: ShortlistFormat;
  /** The neural model's tokeniser: a file, a folder or a name on the hub. Without one the list is of words. */
  tokenizer?: string;
  /** The text is split into words or pieces already. */
  tokenized?: boolean;
  /** The pieces to allow for the average sentence. Defaults to 16,000. */
  size?: number;
  /** Parallel text on which to measure size and coverage. */
  dev?: string[];
  /** With a project: learns from the documents most like this source text. */
  like?: string;
}

export interface ShortlistSummary {
  pairs: number;
  /** Pairs with an empty or overlong side. */
  skipped: number;
  /** Pieces that are always allowed. */
  frequent: number;
  /** The mean number of pieces allowed for a sentence of the training text. */
  size: number;
  /** For Marian's format: the numbers after the path in `--shortlist` that keep the whole list. */
  marianArguments?: [first: number, best: number, threshold: number];
  dev: (ShortlistCoverage & { name: string })[];
}

const DEFAULT_SIZE = 16_000;

async function encodersFor(options: ShortlistOptions): Promise<UnitEncoders> {
  const { tokenizer, tokenized = false, from, to } = options;
  if (tokenizer === undefined) return wordEncoders(from ?? 'und', to ?? 'und', tokenized);
  if (tokenized) throw new UsageError('--tokenizer needs raw text, so it does not go with tokenised text');
  return pieceEncoders(await loadPieceTokenizers(tokenizer, options));
}

async function writeShortlist(
  name: string,
  inputs: string[],
  pairs: AsyncIterable<TextPair[]>,
  options: ShortlistOptions,
  countBackground?: (encoder: UnitEncoder) => Promise<Int32Array>,
): Promise<ShortlistSummary> {
  const { out, format = 'marian', size = DEFAULT_SIZE, dev = [], tokenizer, reporter = silentReporter } = options;
  const devFiles = await Promise.all(dev.map((path) => corpusFiles(path, options)));
  await refuseOverwrite([out], [...inputs, ...devFiles.flat(), ...(tokenizer ? tokenizerFiles(tokenizer) : [])]);
  const encoders = await encodersFor(options);
  const text = await encodePairs(pairs, encoders);
  const background = await countBackground?.(encoders.target);
  const lexicon = new Lexicon(text, encoders, { ...options, file: name, background });
  const { skipped } = text;
  if (skipped > 0) reporter.warn(`${name}: skipped ${skipped} of its pairs for an empty or overlong side`);
  const threshold = lexicon.thresholdFor(size);
  const list = lexicon.cut(threshold);
  const summary: ShortlistSummary = {
    pairs: rowCount(text.source),
    skipped,
    frequent: list.frequent.length,
    size: lexicon.measure(threshold).size,
    ...(format === 'marian' && { marianArguments: [0, Math.max(MARIAN_LIMIT, list.frequent.length), 0] }),
    dev: [],
  };
  for (const path of dev) {
    const { source, target } = await encodePairs(readCorpus(path, options), encoders);
    if (target.values.length === 0) throw new InputError('the set has no reference text to cover', { file: path });
    summary.dev.push({ name: path, ...lexicon.measure(threshold, source, target) });
  }
  await writeOutput(out, formatShortlist(list, format));
  return summary;
}

async function shortlistOfProject(folder: string, options: ShortlistOptions): Promise<ShortlistSummary> {
  const { backgroundCounts, projectPairs } = await import('./in-domain.js');
  return withProject(folder, {}, async (project) => {
    const { languages, tokenized } = project;
    settleLanguages(project, { ...options, tokenized });
    const settings = { ...options, from: languages.source, to: languages.target, tokenized };
    const file = options.like;
    const like = file
      ? { file, ...(await readSegments(file, { ...options, lang: settings.from, side: 'source' })) }
      : undefined;
    const inputs = [join(folder, DATABASE_FILE), file ?? '-'];
    const background =
      like && options.tokenizer ? (encoder: UnitEncoder) => backgroundCounts(project, encoder) : undefined;
    return writeShortlist(folder, inputs, projectPairs(project, like, options), settings, background);
  });
}

/** Learns a lexical shortlist from parallel text, or from a trained project, and writes it to `out`. */
export async function buildShortlist(corpus: string, options: ShortlistOptions): Promise<ShortlistSummary> {
  checkOptions(options, {
    out: required(PATH),
    format: oneOf(SHORTLIST_FORMATS),
    size: wholeNumber(1),
    dev: PATHS,
    like: PATH,
  });
  if (existsSync(join(corpus, DATABASE_FILE))) return shortlistOfProject(corpus, options);
  if (options.like !== undefined) {
    throw new UsageError(
      `--like chooses among a project's documents, and ${corpus} is no project; import and train it`,
    );
  }
  return writeShortlist(corpus, await corpusFiles(corpus, options), readCorpus(corpus, options), options);
}
