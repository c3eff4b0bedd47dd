import { join } from 'node:path';
import { FeatureLayout, MOSES_COPY_VALUE, type NamedWeights } from '../../backends/phrase/features/layout.js';
import { scoreNames } from '../../backends/phrase/features/scorers.js';
import { loadSystem, sideData, warnOfUntrainedText } from '../../backends/phrase/load-system.js';
import type { Recipe } from '../../backends/phrase/methods.js';
import type { IndexedTableData, PhraseSystem } from '../../backends/phrase/system.js';
import { weightsInContext } from '../../backends/phrase/tuning/pool.js';
import { checkOptions, NAME, PATH } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { writeFolder, writeOutput } from '../../core/write.js';
import { readSegments } from '../../formats/marks.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { genreContext } from '../../genre/vsm/genre-axes.js';
import { escapeArpaWord } from '../../models/language/arpa-words.js';
import { DocumentMixture } from '../../models/language/document-mixture.js';
import type { NgramData } from '../../models/language/ngram-data.js';
import { writeArpa } from '../../models/language/write-arpa.js';
import { standardScorer } from '../../models/phrases/pair-scores.js';
import type { SideData } from '../../models/source-line.js';
import { joinWords, type SourceLine, SourceReader } from '../../models/source-line.js';
import { type Project, type Side, withProject } from '../../project/database/project.js';
import { getSystem, listSystems } from '../../project/database/systems.js';
import { backgroundLanguageModel } from '../../project/training/language-model.js';
import { phraseIndex } from '../../project/training/phrase-index.js';
import { escapeMoses } from '../../text/moses-escape.js';
import { formatMosesConfig, type MosesModels } from '../config-writer.js';
import { spellingOf } from '../tables/row-writer.js';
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

/** A system cut down to what Moses can run. */
interface Portable {
  tables: { data: IndexedTableData; scores: string[]; weights: number[] }[];
  languageModels: { ngrams: NgramData; weight: number }[];
  weights: NamedWeights;
  omitted: string[];
}

const INPUT_FILE = 'input.txt';
const numbered = (stem: string, at: number, ending: string): string => `${stem}${at === 0 ? '' : `.${at}`}${ending}`;

async function plainModels(project: Project, options: CommonOptions): Promise<Portable> {
  return {
    tables: [
      {
        data: { index: await phraseIndex(project, options) },
        scores: standardScorer.names,
        weights: [0.2, 0.2, 0.2, 0.2],
      },
    ],
    languageModels: [{ ngrams: await backgroundLanguageModel(project, options), weight: 0.5 }],
    weights: {
      UnknownWordPenalty0: [1],
      WordPenalty0: [-1],
      PhrasePenalty0: [0.2],
      Distortion0: [0.3],
      LexicalReordering0: new Array(6).fill(0.3),
    },
    omitted: [],
  };
}

function portableModels(system: PhraseSystem, text: SourceLine[] | undefined): Portable {
  const layout = new FeatureLayout(system.shape);
  const context = text
    ? genreContext(
        system.genreAxes,
        text.flatMap(({ tokens }) => tokens),
      )
    : [1];
  const weights = layout.toNamed(weightsInContext(system.parameters, context, new Float64Array(layout.size)));
  weights.UnknownWordPenalty0[0] *= layout.copyValue / MOSES_COPY_VALUE;
  const omitted: string[] = [];
  const languageModels = system.languageModels.flatMap(({ ngrams, classes, mixture }, at) => {
    const [weight, gainWeight] = weights[layout.languageModels[at].name];
    if (classes) {
      // Its mean cost a word becomes a word penalty, or translations would grow longer without it.
      weights.WordPenalty0[0] -= weight * classes.meanScore;
      omitted.push('the word-class language model');
      return [];
    }
    if (!mixture || !text) return [{ ngrams, weight }];
    omitted.push('adapting the language model to each sentence (it is adapted to the text as a whole)');
    const adapted = new DocumentMixture(mixture, ngrams).bake(text.map(({ words }) => words));
    return [
      { ngrams: adapted, weight: gainWeight },
      { ngrams, weight: weight - gainWeight },
    ];
  });
  if (system.genreAxes) omitted.push("the preference for a term's earlier rendering");
  if (system.genreAxes && !text) omitted.push('all adaptation, which needs a text: name one with --for');
  if (!system.source.preparation.tokenized) omitted.push('the ban on reordering across sentence ends and brackets');
  const tables = (system.tables as IndexedTableData[]).map((data, at) => ({
    data,
    scores: scoreNames(data, system),
    weights: weights[layout.tables[at].name],
  }));
  return { tables, languageModels, weights, omitted };
}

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
