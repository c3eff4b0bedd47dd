import { type Command, Option } from 'commander';
import { formatShare, printable } from '../core/display.js';
import type { LearnGenresOptions } from '../genre/tagger/learn.js';
import type { GenreValidation } from '../genre/tagger/validation.js';
import type { TagOptions } from '../project/analysis/tag-options.js';
import {
  addCommand,
  type CommonFlags,
  commaList,
  formatTable,
  number,
  print,
  printJson,
  QUEUE_FLAG,
} from './common.js';
import { describeTagging } from './tag-summary.js';

const DOCS_HELP = 'files or folders (default: standard input)';
const TEXT_FIELD_FLAG = ['--text-field <name>', 'the key or column that holds the text'] as const;
const LANG_HELP = 'language of documents that name none, and the side to read from bilingual files';

function describeValidation(result: GenreValidation & { folds?: number }): string {
  const { documents, folds, accuracy, macroF1, calibrationError, genres, confusion } = result;
  const names = genres.map(({ genre }, index) => `${index + 1} ${printable(genre)}`);
  return [
    folds
      ? `Cross-validated accuracy: ${formatShare(accuracy)} (${documents} documents, ${folds} folds)`
      : `Accuracy: ${formatShare(accuracy)} (${documents} documents)`,
    `Macro-F1: ${macroF1.toFixed(3)}. Confidence is off by ${formatShare(calibrationError)} on average.\n`,
    formatTable(
      ['genre', 'documents', 'precision', 'recall', 'F1'],
      genres.map((row, index) => [
        names[index],
        String(row.documents),
        ...[row.precision, row.recall, row.f1].map(formatShare),
      ]),
    ),
    '\nConfusion: a row per given genre, a column per tagged genre',
    formatTable(
      ['', ...genres.map((_, index) => String(index + 1))],
      confusion.map((row, index) => [names[index], ...row.map((count) => (count === 0 ? '.' : String(count)))]),
    ),
  ].join('\n');
}

/** Reads `news=60,forum=40`. A genre with no share has 1. */
function shares(text: string): Record<string, number> {
  const parts = commaList(text).map((part) => part.split('='));
  return Object.fromEntries(
    parts.map(([genre, share = '1']) => [genre.trim(), number(share.trim().replace(/%$/, ''))]),
  );
}

async function scoreAgainstGold(paths: string[], flags: CommonFlags & TagOptions): Promise<void> {
  const { scoreTagger } = await import('../genre/tagger/gold.js');
  const result = await scoreTagger(paths, flags);
  if (flags.json || !process.stdout.isTTY) printJson(result);
  else print(describeValidation(result));
}

async function tag(
  paths: string[],
  flags: CommonFlags & TagOptions & { csv?: boolean; gold?: boolean },
): Promise<void> {
  if (flags.gold) return scoreAgainstGold(paths, flags);
  const { tagDocuments } = await import('../project/analysis/tag-documents.js');
  const { out = '-', json, csv } = flags;
  const byDefault = out === '-' && process.stdout.isTTY && !flags.records ? 'table' : undefined;
  const format = json && out === '-' ? 'json' : csv ? 'csv' : (flags.format ?? byDefault);
  const result = await tagDocuments(paths, { ...flags, out, format });
  const { counts, genres, sample, shards, rejects } = result;
  flags.reporter.note(describeTagging(result));
  if (json && out !== '-') printJson({ counts, genres, sample, shards, rejects });
  for (const { message } of result.failures) process.stderr.write(`error: ${message}\n`);
  if (rejects) process.stderr.write(`error: all bad records are in ${rejects}\n`);
  if (result.failures.length > 0) process.exitCode = 1;
}

async function learn(paths: string[], flags: CommonFlags & LearnGenresOptions): Promise<void> {
  const { learnGenres } = await import('../genre/tagger/learn.js');
  const result = await learnGenres(paths, flags);
  if (flags.json) printJson(result);
  else print(describeValidation(result));
}

export function addGenreCommands(program: Command): void {
  addCommand(program, 'tag', 'give each document a genre', 'tag corpus/ --out tags.csv --report genres.html')
    .argument('[docs...]', DOCS_HELP)
    .option(
      '--model <name>',
      'web, web-multilingual or a file from learn-genres (default: 12 genres, English and German)',
    )
    .addOption(
      new Option('--gold', "print no tags, but score them against the documents' own genres").conflicts([
        'discover',
        'out',
        'format',
        'csv',
        'project',
        'split',
        'report',
        'tagged',
        'keep',
        'drop',
        'keepLang',
        'dropLang',
        'minConfidence',
        'mix',
        'words',
      ]),
    )
    .option('--discover <k>', 'use no tagger: sort the documents into k groups by style', number)
    .option('--explain', 'name the evidence for each genre')
    .option('--lang <tag>', LANG_HELP)
    .option('--docs <file>', 'GENRE<TAB>ID or ID for each line of the one text')
    .option(...TEXT_FIELD_FLAG)
    .option('--out <path>', 'write tagged records to a .jsonl, .parquet, .tsv or .csv file, or shards to a folder/')
    .option('--records', 'write whole records also to standard output or CSV')
    .option('--no-records', 'write the tags alone')
    .addOption(
      new Option(
        '--format <name>',
        'table, json, csv, tsv or parquet (default: by name; table on a terminal)',
      ).conflicts('json'),
    )
    .addOption(new Option('--csv', 'short for --format csv').conflicts(['json', 'format']))
    .option('--project <dir>', 'also store tags and signals in a project')
    .option('--split <dir>', 'also write the documents to one file per genre')
    .option('--split-format <name>', 'json, csv, tsv or parquet (default: json)')
    .option('--report <file>', 'also write a page with the genre mix, signals and a map')
    .option('--rejects <file>', 'write bad records here (default: beside the output)')
    .option(...QUEUE_FLAG)
    .optionsGroup('Choosing documents:')
    .option('--keep <genres>', 'keep only these genres', commaList)
    .option('--drop <genres>', 'drop these genres', commaList)
    .option('--keep-lang <tags>', 'keep only these languages', commaList)
    .option('--drop-lang <tags>', 'drop these languages', commaList)
    .option('--min-confidence <p>', 'drop documents tagged with less confidence', number)
    .option('--mix <shares>', 'sample to these shares of the words, such as news=60,forum=40', shares)
    .option('--words <n>', 'sample at most this many words', number)
    .option('--dropped <file>', 'write the dropped documents here, each with its reason')
    .option('--tagged', 'go by the tags that an earlier run wrote into the records')
    .action(tag);

  addCommand(
    program,
    'learn-genres',
    'train a genre tagger on labelled documents',
    'learn-genres labelled.jsonl --out my.model',
  )
    .argument('[docs...]', `${DOCS_HELP}; labels come from a "genre" field, --docs or subfolder names`)
    .requiredOption('--out <model>', 'where to write the tagger')
    .option('--lang <tag>', LANG_HELP)
    .option('--docs <file>', 'GENRE<TAB>ID for each line of the one text')
    .option(...TEXT_FIELD_FLAG)
    .option('--encoder [name]', 'tag any language, with this encoder (default: FacebookAI/xlm-roberta-base)')
    .option('--folds <n>', 'of cross-validation (default: 5)', number)
    .action(learn);
}
