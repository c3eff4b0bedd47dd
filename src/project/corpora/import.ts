import { basename } from 'node:path';
import { checkLists, checkOptions, NAME, PATH, PATHS } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import type { CommonOptions, Reporter } from '../../core/options.js';
import { readLineBatches } from '../../core/read.js';
import { corpusFiles, readCorpus } from '../../formats/corpus.js';
import { readGlossary } from '../../formats/glossary.js';
import { formatByName } from '../../formats/input.js';
import { addCorpus, counted, type ImportedCorpus } from '../database/add-corpus.js';
import { type CorpusHeader, lastSegmentId } from '../database/corpus-writer.js';
import { inTransaction } from '../database/database.js';
import { settleLanguages } from '../database/languages.js';
import { type Project, withProject } from '../database/project.js';
import type { SegmentRow } from '../database/segment-row.js';
import { checkSideFile } from '../database/size-limit.js';
import { withAlignments } from './alignment-file.js';
import { lastCorpusId, replaceEarlierVersion } from './correction.js';
import { directionGuard } from './direction.js';

const MOSES_ESCAPE = /&(?:apos|quot|#91|#93|#124);/;
/** Web text has the odd escape; text that went through the Moses tokeniser has them all over. */
const ESCAPED_SHARE = 0.02;
const MEMORY_FORMATS = ['tmx', 'xliff', 'po'];

export interface ImportOptions extends CommonOptions {
  /** The languages. A project that has text already knows them. */
  from?: string;
  to?: string;
  /** The provenance label of all of the text. */
  label?: string;
  /** A file of Pharaoh links, a line for each pair of the one corpus. */
  alignment?: string;
  /** The text is ready for Moses. It must be the same for all of a project's text. */
  tokenized?: boolean;
  /** The corpora are bilingual word lists. */
  dictionary?: boolean;
  /** Files of target-language text, for the language model. */
  mono?: string[];
}

type Batches = AsyncIterable<SegmentRow[]>;

const nameOf = (path: string): string => (path === '-' ? 'stdin' : basename(path).replace(/\.gz$/i, ''));

async function* watchForEscapes(batches: Batches, path: string, reporter?: Reporter): Batches {
  let escaped = 0;
  let total = 0;
  for await (const rows of batches) {
    for (const { source, target } of rows) if (MOSES_ESCAPE.test(source) || MOSES_ESCAPE.test(target)) escaped++;
    total += rows.length;
    yield rows;
  }
  if (escaped <= total * ESCAPED_SHARE) return;
  const finding = `${path}: escapes such as &apos; or &quot; are in ${escaped} of ${counted(total, 'line')}`;
  reporter?.warn(`${finding} and are kept as text; if the text was tokenised for Moses, use --tokenized`);
}

async function* monolingualRows(path: string, options: CommonOptions): Batches {
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    yield lines.map((target) => ({ source: '', target, line: ++line }));
  }
}

async function* dictionaryRows(path: string, options: CommonOptions & { from: string; to: string }): Batches {
  yield (await readGlossary(path, options)).map(({ source, target }, index) => ({ source, target, line: index + 1 }));
}

export async function importFiles(
  project: Project,
  corpora: string[],
  options: ImportOptions,
): Promise<ImportedCorpus[]> {
  const { label, alignment, tokenized, dictionary, mono = [], encoding, reporter } = options;
  settleLanguages(project, options);
  const { from = project.languages.source, to = project.languages.target } = options;
  const reading = { from, to, encoding, tokenized, reporter };
  const imported: ImportedCorpus[] = [];
  const inDirection = directionGuard(project);
  // Files that are given together are not versions of one another.
  const [lastId, importedAfter] = [lastCorpusId(project), lastSegmentId(project)];
  const add = async (file: string, kind: CorpusHeader['kind'], rows: Batches): Promise<void> => {
    const checked = tokenized ? rows : watchForEscapes(rows, file, reporter);
    const fileName = nameOf(file);
    const header = {
      file,
      name: fileName,
      kind,
      label,
      importedAfter,
      isMemory: MEMORY_FORMATS.includes(formatByName(file) ?? ''),
    };
    const corpus = await addCorpus(project, header, checked, reporter);
    if (!corpus.duplicateOf)
      corpus.name = replaceEarlierVersion(project, { name: corpus.name, fileName, lastId }, reporter);
    imported.push(corpus);
  };
  for (const path of mono) await checkSideFile(path);
  for (const path of corpora) {
    const files = dictionary ? [] : await corpusFiles(path, reading);
    if (files.length > 1) for (const side of files.slice(0, 2)) await checkSideFile(side);
    const pairs = dictionary ? dictionaryRows(path, reading) : readCorpus(path, reading);
    const rows = alignment === undefined ? pairs : withAlignments(pairs, path, alignment, reading);
    await add(path, dictionary ? 'dictionary' : 'human', inDirection(rows, path));
  }
  for (const path of mono) await add(path, 'monolingual', monolingualRows(path, reading));
  return imported;
}

export function checkImportOptions(corpora: string[], options: ImportOptions): void {
  checkLists({ corpora });
  checkOptions(options, { label: NAME, alignment: PATH, mono: PATHS });
  if (corpora.length === 0 && !options.mono?.length) throw new UsageError('name a corpus to import, or --mono text');
  if (options.alignment !== undefined && (corpora.length !== 1 || options.dictionary)) {
    throw new UsageError('--alignment goes with exactly one corpus, which is not a dictionary');
  }
}

/** Adds text to a project, which is made if need be. Either all of the files are added or none is. */
export async function importCorpora(
  folder: string,
  corpora: string[],
  options: ImportOptions = {},
): Promise<ImportedCorpus[]> {
  checkImportOptions(corpora, options);
  return withProject(folder, { create: true }, (project) =>
    inTransaction(project.db, () => importFiles(project, corpora, options)),
  );
}
