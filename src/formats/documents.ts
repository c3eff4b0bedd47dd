import { checkLists, checkOptions, NAME } from '../core/checks.js';
import { explainFileError, InputError, UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { collect, isFolder } from '../core/read.js';
import { extensionOf, type Input, openInput, wholeText } from './input.js';
import { checkLength, MAX_HELD_LENGTH, MAX_TREE_LENGTH } from './limits.js';
import { type Listed, listFolder } from './list-files.js';
import { readMarkedLines } from './marks.js';
import { fieldsFrom, recordOf } from './records.js';
import { chooseSide, LanguagesSeen } from './sides.js';
import { listStem } from './stem.js';
import type { Field, ReaderOptions, RecordOptions, TextDocument, Unit } from './types.js';
import { readUnits } from './units.js';

export interface DocumentOptions extends CommonOptions, RecordOptions {
  /** A file with `GENRE<TAB>ID` or `ID` for each line of the one text. */
  docs?: string;
  /** The side to read from bilingual files. Defaults to their source. */
  lang?: string;
  /** Gives unlabelled documents the name of their subfolder as genre, as in `corpus/news/1.txt`. */
  genreFromFolders?: boolean;
  /** Is told of each damaged file, and the other files are still read. Without it the first fault is thrown. */
  onError?: (error: InputError) => void;
}

const WARC_EXTENSIONS = ['warc', 'wet'];

/** Whether the name is that of a file of many records, as crawls come in. */
export const isShardName = (path: string): boolean =>
  ['jsonl', 'ndjson', 'json', 'parquet', ...WARC_EXTENSIONS].includes(extensionOf(path));

/** Joins neighbouring segments of one document. */
class DocumentJoiner {
  private finished: TextDocument[] = [];
  private open?: TextDocument;

  constructor(private readonly file: string) {}

  add(id: string, text: string, genre?: string, lang?: string, fields?: Field[]): void {
    const { file, open } = this;
    if (open?.id === id && open.genre === genre) {
      open.text += `\n${text}`;
      if (fields) open.records?.push({ text, fields });
      checkLength('a single document (--docs divides a text into several)', open.text.length, MAX_HELD_LENGTH, {
        file,
      });
      return;
    }
    this.close();
    this.open = { id, text, file };
    if (genre !== undefined) this.open.genre = genre;
    if (lang !== undefined) this.open.lang = lang;
    if (fields) this.open.records = [{ text, fields }];
  }

  close(): void {
    if (this.open) this.finished.push(this.open);
    this.open = undefined;
  }

  *take(): Generator<TextDocument[]> {
    if (this.finished.length > 0) yield this.finished.splice(0);
  }
}

async function* readMarkedText(path: string, options: DocumentOptions): AsyncGenerator<TextDocument[]> {
  const joiner = new DocumentJoiner(path);
  for await (const { lines, marks = [] } of readMarkedLines(path, options)) {
    for (const [at, { id, genre }] of marks.entries()) joiner.add(id, lines[at], genre);
    yield* joiner.take();
  }
  joiner.close();
  yield* joiner.take();
}

async function* readPlainText({ path, lines }: Input): AsyncGenerator<TextDocument[]> {
  const joiner = new DocumentJoiner(path);
  let isEmpty = true;
  for await (const batch of lines) {
    const text = batch.join('\n');
    if (text.includes('\0')) {
      throw new InputError('holds NUL bytes: it is not text, or needs --encoding utf-16le', { file: path });
    }
    joiner.add(path, text);
    isEmpty = false;
  }
  if (isEmpty) joiner.add(path, '');
  joiner.close();
  yield* joiner.take();
}

async function* readMarkdown(input: Input, { keepFields }: DocumentOptions): AsyncGenerator<TextDocument[]> {
  const [page] = await collect(readPlainText(input));
  const { proseOfMarkdown } = await import('./readers/markdown.js');
  const text = page.text.length > MAX_TREE_LENGTH ? page.text : proseOfMarkdown(page.text);
  yield [
    { ...page, text, ...(keepFields && { records: [{ text: page.text, fields: fieldsFrom({ text: page.text }) }] }) },
  ];
}

async function* joinUnits(
  path: string,
  batches: AsyncIterable<Unit[]>,
  options: DocumentOptions,
): AsyncGenerator<TextDocument[]> {
  const [joiner, seen] = [new DocumentJoiner(path), new LanguagesSeen()];
  let [kept, skipped] = [0, 0];
  for await (const units of batches) {
    for (const unit of units) {
      const [variant] = chooseSide(unit, options.lang, 'source');
      if (variant === undefined) {
        seen.add(unit);
        skipped++;
        options.onSkip?.('no text on that side');
        continue;
      }
      kept++;
      const id = unit.document ?? (unit.isWhole ? `${path}:${kept}` : path);
      joiner.add(id, variant.text, unit.genre, variant.language, options.keepFields ? recordOf(unit, id) : undefined);
      if (unit.isWhole) joiner.close();
    }
    yield* joiner.take();
  }
  if (kept === 0 && skipped > 0) throw seen.explain(`no text in ${options.lang ?? 'a source language'}`, path);
  joiner.close();
  yield* joiner.take();
}

/** The units of what cannot be opened as one text file. */
async function unitsByName(path: string, options: ReaderOptions): Promise<AsyncIterable<Unit[]> | undefined> {
  const extension = extensionOf(path);
  if (extension === 'parquet') return (await import('./readers/parquet.js')).readParquet(path, options);
  if (WARC_EXTENSIONS.includes(extension)) return (await import('./readers/warc.js')).readWarc(path, options);
  const stem = await listStem(path, options);
  return stem && (await import('./readers/stem.js')).readStem(path, stem, options);
}

async function* readFile(path: string, options: DocumentOptions): AsyncGenerator<TextDocument[]> {
  if (options.docs !== undefined) return yield* readMarkedText(path, options);
  const reading: ReaderOptions = { ...options, from: options.lang, to: undefined, purpose: 'documents' };
  const units = await unitsByName(path, reading);
  if (units) return yield* joinUnits(path, units, options);
  const input = await openInput(path, options);
  if (input.format === 'html') {
    const { textOfHtml } = await import('./readers/html.js');
    yield [{ id: path, text: textOfHtml(await wholeText(input)), file: path }];
  } else if (input.format === 'markdown') yield* readMarkdown(input, options);
  else yield* input.format === 'text' ? readPlainText(input) : joinUnits(path, readUnits(input, reading), options);
}

/** Streams the documents of files and folders in batches. No path, or `-`, is standard input. */
export async function* readDocuments(paths: string[], options: DocumentOptions = {}): AsyncGenerator<TextDocument[]> {
  checkLists({ paths });
  checkOptions(options, { textField: NAME });
  const { docs, genreFromFolders, onError } = options;
  const report = (fault: unknown): undefined => {
    const error = explainFileError(fault);
    if (!(error instanceof InputError && onError)) throw error;
    onError(error);
  };
  for (const given of paths.length === 0 ? ['-'] : paths) {
    const isListed = await isFolder(given);
    if (docs !== undefined && (isListed || paths.length > 1)) {
      throw new UsageError('--docs describes the lines of one text file');
    }
    const start: Listed = { path: given };
    for await (const { path, subfolder } of isListed ? listFolder(start, report) : [start]) {
      try {
        for await (const batch of readFile(path, options)) {
          if (genreFromFolders && subfolder) for (const document of batch) document.genre ??= subfolder;
          yield batch;
        }
      } catch (error) {
        report(error);
      }
    }
  }
}
