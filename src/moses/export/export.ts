import { join } from 'node:path';
import { loadSystem, sideData, warnOfUntrainedText } from '../../backends/phrase/load-system.js';
import type { Recipe } from '../../backends/phrase/methods.js';
import { distortionLimitOf } from '../../backends/phrase/system.js';
import { checkOptions, NAME, PATH } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { writeFolder, writeOutput } from '../../core/write.js';
import { readSegments } from '../../formats/marks.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { escapeArpaWord } from '../../models/language/arpa-words.js';
import { writeArpa } from '../../models/language/write-arpa.js';
import { joinWords, type SideData, SourceReader } from '../../models/source-line.js';
import { type Project, type Side, withProject } from '../../project/database/project.js';
import { getSystem, listSystems } from '../../project/database/systems.js';
import { phraseIndex } from '../../project/training/phrase-index.js';
import { escapeMoses } from '../../text/moses-escape.js';
import { formatMosesConfig, type MosesModels } from '../config-writer.js';
import { spellingOf } from '../tables/row-writer.js';
import { plainModels, portableModels } from './portable.js';
import { writeTables } from './tables.js';

export interface ExportOptions extends CommonOptions {
  /** Defaults to the project's default system. With none, the plain tables of Moses are written. */
  system?: string;
  /** A source text. The export is adapted to it, and holds only the phrases that occur in it. */
  for?: string;
}

export interface ExportSummary {
  files: string[];
  /** Of all phrase tables together. */
  rows: number;
  /** What each score of the first phrase table means. */
  scores: string[];
  /** What the system has and the export lacks. */
  omitted: string[];
}

const INPUT_FILE = 'input.txt';
const numbered = (stem: string, at: number, ending: string): string => `${stem}${at === 0 ? '' : `.${at}`}${ending}`;

/**
 * How each word is written in Moses files. Tokenised text is ready for them, except for a word that would end a field
 * or be a marker of the language model. Such a word is escaped until it is no other word of the text.
 */
function spellWords({ preparation, vocabulary }: SideData, side: Side): string[] {
  const known = new Vocabulary(vocabulary);
  if (!preparation.tokenized) return known.words().map(escapeMoses);
  return known.words().map((word) => {
    let spelt = word === '|||' ? escapeMoses(word) : side === 'target' ? escapeArpaWord(word) : word;
    while (spelt !== word && known.idOf(spelt) >= 0) spelt = escapeMoses(spelt);
    return spelt;
  });
}

async function exportOpenProject(project: Project, folder: string, options: ExportOptions): Promise<ExportSummary> {
  warnOfUntrainedText(project, options);
  const isPlain = options.system === undefined && listSystems(project).length === 0;
  const system = isPlain ? undefined : await loadSystem(project, getSystem<Recipe>(project, options.system), options);
  const sides = {
    source: system?.source ?? (await sideData(project, 'source', options)),
    target: system?.target ?? (await sideData(project, 'target', options)),
  };
  const reader = new SourceReader(sides.source);
  const lines =
    options.for === undefined ? undefined : (await readSegments(options.for, { ...options, side: 'source' })).lines;
  const text = lines?.map((line) => reader.read(line));
  if (text?.every(({ tokens }) => tokens.length === 0))
    throw new InputError('there is no text to adapt to', { file: options.for });
  const { tables, languageModels, weights, omitted } = system
    ? portableModels(system, text)
    : await plainModels(project, options);

  const models: MosesModels = {
    tables: tables.map((table, at) => ({ ...table, path: numbered('phrase-table', at, '.gz') })),
    languageModels: languageModels.map(({ ngrams, weight }, at) => ({
      order: ngrams.order,
      weight,
      path: numbered('lm', at, '.arpa.gz'),
    })),
    reorderingPath: 'reordering-table.gz',
    distortionLimit: distortionLimitOf(sides),
    weights,
  };
  const writesInput = text !== undefined && !project.tokenized;
  const names = [
    ...[...models.tables, ...models.languageModels].map(({ path }) => path),
    models.reorderingPath,
    ...(writesInput ? [INPUT_FILE] : []),
    'moses.ini',
  ];
  const files = names.map((name) => join(folder, name));
  await refuseOverwrite(files, [options.for ?? '-']);

  const [sourceWords, targetWords] = [spellWords(sides.source, 'source'), spellWords(sides.target, 'target')];
  const spellings = { source: spellingOf(sourceWords), target: spellingOf(targetWords) };
  const context = { sides, spellings, isPlain, text: lines && text && { lines, words: joinWords(text) } };
  const filter = text?.map(({ words }) => words);
  const rows = await writeFolder(folder, names, async (scratch) => {
    const reordering = join(scratch, models.reorderingPath);
    let count = 0;
    for (const [at, { data }] of tables.entries()) {
      const paths = {
        phrases: join(scratch, models.tables[at].path),
        reordering: tables.length === 1 ? reordering : undefined,
      };
      count += await writeTables(paths, { ...context, table: data }, filter, options);
    }
    // Moses has one reordering table for all its phrase tables.
    if (tables.length > 1)
      await writeTables(
        { reordering },
        { ...context, table: { index: await phraseIndex(project, options) } },
        filter,
        options,
      );
    for (const [at, { ngrams }] of languageModels.entries())
      await writeArpa(join(scratch, models.languageModels[at].path), ngrams, targetWords, options);
    if (writesInput)
      await writeOutput(
        join(scratch, INPUT_FILE),
        text.map(({ tokens }) => `${tokens.map(escapeMoses).join(' ')}\n`),
      );
    await writeOutput(join(scratch, 'moses.ini'), [formatMosesConfig(models)]);
    return count;
  });

  const { reporter = silentReporter } = options;
  reporter.note(`Wrote ${rows.toLocaleString('en')} phrase pairs to ${folder}: ${names.join(', ')}`);
  for (const part of omitted) reporter.note(`Not exported: ${part}`);
  return { files, rows, scores: tables[0].scores, omitted };
}

/** Writes a system as Moses files. */
export async function exportProject(
  projectFolder: string,
  folder: string,
  options: ExportOptions = {},
): Promise<ExportSummary> {
  checkOptions(options, { system: NAME, for: PATH });
  return withProject(projectFolder, {}, (project) => exportOpenProject(project, folder, options));
}
