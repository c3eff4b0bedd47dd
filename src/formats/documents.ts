import { readdir, realpath, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { checkLists, checkOptions } from '../core/checks.js';
import { explainFileError, InputError, UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { isFolder } from '../core/read.js';
import { extensionOf, type Input, openInput, wholeText } from './input.js';
import { checkLength, MAX_HELD_LENGTH } from './limits.js';
import { readMarkedLines } from './marks.js';
import { chooseSide, LanguagesSeen } from './sides.js';
import type { Field, TextDocument } from './types.js';
import { readUnits } from './units.js';

export interface DocumentOptions extends CommonOptions {
  /** A file with `GENRE<TAB>ID` or `ID` for each line of the one text. */
  docs?: string;
  /** The side to read from bilingual files. Defaults to their source. */
  lang?: string;
  /** Gives unlabelled documents the name of their subfolder as genre, as in `corpus/news/1.txt`. */
  genreFromFolders?: boolean;
  /** Gives each document that is one record or row its other `fields`. */
  keepFields?: boolean;
  /** Is told of each damaged file, and the other files are still read. Without it the first fault is thrown. */
  onError?: (error: InputError) => void;
}

interface Listed {
  path: string;
  subfolder?: string;
}

/** Joins neighbouring segments of one document. */
class DocumentJoiner {
  private finished: TextDocument[] = [];
  private open?: TextDocument;

  constructor(private readonly file: string) {}

  add(id: string, text: string, genre?: string, lang?: string): void {
    const { file, open } = this;
    if (open?.id === id && open.genre === genre) {
      open.text += `\n${text}`;
      checkLength('a single document (--docs divides a text into several)', open.text.length, MAX_HELD_LENGTH, {
        file,
      });
      return;
    }
    this.close();
    this.open = { id, text, file };
    if (genre !== undefined) this.open.genre = genre;
    if (lang !== undefined) this.open.lang = lang;
  }

  close(fields?: Field[]): void {
    if (this.open) this.finished.push(fields ? { ...this.open, fields } : this.open);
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

async function* readStructured(input: Input, options: DocumentOptions): AsyncGenerator<TextDocument[]> {
  const { path } = input;
  const [joiner, seen] = [new DocumentJoiner(path), new LanguagesSeen()];
  let [kept, skipped] = [0, 0];
  for await (const units of readUnits(input, { ...options, from: options.lang, to: undefined, purpose: 'documents' })) {
    for (const unit of units) {
      const [variant] = chooseSide(unit, options.lang, 'source');
      if (variant === undefined) {
        seen.add(unit);
        skipped++;
        continue;
      }
      kept++;
      joiner.add(
        unit.document ?? (unit.isWhole ? `${path}:${kept}` : path),
        variant.text,
        unit.genre,
        variant.language,
      );
      if (unit.isWhole) joiner.close(unit.fields);
    }
    yield* joiner.take();
  }
  if (kept === 0 && skipped > 0) throw seen.explain(`no text in ${options.lang ?? 'a source language'}`, path);
  joiner.close();
  yield* joiner.take();
}

async function* readFile(path: string, options: DocumentOptions): AsyncGenerator<TextDocument[]> {
  if (options.docs !== undefined) return yield* readMarkedText(path, options);
  const input = await openInput(path, options);
  if (input.format === 'html') {
    const { textOfHtml } = await import('./readers/html.js');
    return yield [{ id: path, text: textOfHtml(await wholeText(input)), file: path }];
  }
  // Lists and headings are signs of a genre, so Markdown keeps its marks.
  yield* input.format === 'text' || input.format === 'markdown' ? readPlainText(input) : readStructured(input, options);
}

/** Walks in name order, past hidden files, `.docs` files, devices, and links back to a folder already seen. */
async function* listFolder(
  { path, subfolder }: Listed,
  visited: Set<string>,
  report: (error: unknown) => void,
): AsyncGenerator<Listed> {
  let names: string[] = [];
  try {
    const real = await realpath(path);
    if (!visited.has(real)) names = await readdir(path);
    visited.add(real);
  } catch (error) {
    report(error);
  }
  for (const name of names.sort()) {
    if (name.startsWith('.') || extensionOf(name) === 'docs') continue;
    const child = join(path, name);
    const kind = await stat(child).catch(report);
    if (kind?.isDirectory()) yield* listFolder({ path: child, subfolder: subfolder ?? name }, visited, report);
    else if (kind?.isFile()) yield { path: child, subfolder };
  }
}

/** Streams the documents of files and folders in batches. No path, or `-`, is standard input. */
export async function* readDocuments(paths: string[], options: DocumentOptions = {}): AsyncGenerator<TextDocument[]> {
  checkLists({ paths });
  checkOptions(options);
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
    for await (const { path, subfolder } of isListed ? listFolder(start, new Set(), report) : [start]) {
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
