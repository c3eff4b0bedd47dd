import { type Command, InvalidArgumentError, Option } from 'commander';
import { UsageError } from '../core/errors.js';
import { METRIC_LABELS, METRIC_NAMES, type MetricName } from '../quality/metrics/metric-names.js';
import type { RerankOptions } from '../quality/rerank/file.js';
import type { ScoreResult } from '../quality/scoring/score.js';
import type { ScoreFilesOptions } from '../quality/scoring/score-files.js';
import {
  addCommand,
  type CommonFlags,
  commaList,
  formatTable,
  numberBetween,
  print,
  printJson,
  wholeNumber,
  withReporter,
} from './common.js';

type Breakdown = (typeof BREAKDOWNS)[number];

interface ScoreFlags extends CommonFlags, Omit<ScoreFilesOptions, 'references' | 'bootstrap' | 'reporter'> {
  ref: string[];
  lang?: string;
  by?: Breakdown[];
  bootstrap?: boolean;
  samples?: number;
}

const BREAKDOWNS = ['genre', 'document', 'segment'] as const;
const DEFAULT_SAMPLES = 1000;

function listOf<Name extends string>(names: readonly Name[]): (text: string) => Name[] {
  return (text) => {
    const items = commaList(text.toLowerCase()) as Name[];
    if (items.length > 0 && items.every((item) => names.includes(item))) return items;
    throw new InvalidArgumentError(`Choose from ${names.join(', ')}.`);
  };
}

const tokenizerOption = (use: string): Option =>
  new Option('--tokenizer <name>', `how ${use} text (default: 13a)`).choices(['13a', 'intl', 'zh', 'char', 'none']);

async function printScores(result: ScoreResult, by: Breakdown[]): Promise<void> {
  const { bootstrapTable, groupTable, segmentTable, summaryTable } = await import('../quality/scoring/score-tables.js');
  const tables = [
    summaryTable(result),
    bootstrapTable(result),
    ...by.map((level) => (level === 'segment' ? segmentTable(result) : groupTable(result, `${level}s`))),
  ];
  for (const { header, rows } of tables) if (rows.length > 0) print(`${formatTable(header, rows)}\n`);
  for (const metric of result.metrics) print(`${METRIC_LABELS[metric]}: ${result.signatures[metric]}`);
}

async function score(translations: string[], flags: ScoreFlags): Promise<void> {
  const { scoreFiles } = await import('../quality/scoring/score-files.js');
  const result = await scoreFiles(translations.length > 0 ? translations : ['-'], {
    ...withReporter(flags),
    references: flags.ref,
    language: flags.lang,
    segments: flags.by?.includes('segment'),
    bootstrap: flags.samples ?? (flags.bootstrap ? DEFAULT_SAMPLES : undefined),
  });
  const unmarked = flags.by?.find((level) => !result.systems[0][`${level}s`]);
  if (unmarked) throw new UsageError(`--by ${unmarked} needs --docs, with GENRE<TAB>ID for each line`);
  if (flags.json) printJson(result);
  else await printScores(result, flags.by ?? ['genre']);
}

async function rerank(path: string, flags: CommonFlags & RerankOptions): Promise<void> {
  const [{ rerankFile }, { writeOutput }] = await Promise.all([
    import('../quality/rerank/file.js'),
    import('../core/write.js'),
  ]);
  async function* lines(): AsyncGenerator<string> {
    for await (const choices of rerankFile(path, withReporter(flags))) {
      yield choices.map((choice) => `${flags.json ? JSON.stringify(choice) : choice.text}\n`).join('');
    }
  }
  await writeOutput('-', lines());
}

export function addScoreCommands(program: Command): void {
  addCommand(program, 'score', 'score translations against references', 'score old.de new.de --ref ref.de --bootstrap')
    .argument('[hypothesis...]', 'translations, a file per system (default: standard input)')
    .requiredOption('--ref <file...>', 'reference translations')
    .option(
      '--metrics <names>',
      `any of ${METRIC_NAMES.join(', ')} (default: bleu,chrf)`,
      listOf<MetricName>(METRIC_NAMES),
    )
    .addOption(tokenizerOption('BLEU, NIST and METEOR split'))
    .option('--lowercase', 'ignore case in every metric')
    .option('--case-sensitive', 'keep case in TER and NIST, which ignore it by default')
    .option('--lang <tag>', "language of the translations, for METEOR's stems and bilingual files")
    .option('--docs <file>', 'GENRE<TAB>ID or ID for each line')
    .option('--by <levels>', `also score each ${BREAKDOWNS.join(', ')}`, listOf(BREAKDOWNS))
    .option('--bootstrap', 'add confidence intervals, and test each system against the first')
    .option(
      '--samples <n>',
      `resampled test sets; implies --bootstrap (default: ${DEFAULT_SAMPLES})`,
      wholeNumber(40, 1e6),
    )
    .option('--report <file>', 'write a self-contained HTML page')
    .action(score);

  addCommand(
    program,
    'rerank',
    'choose the candidate that agrees most with the rest of its n-best list',
    'rerank test.nbest --metric chrf',
  )
    .argument('[nbest]', 'Moses, Marian or JSON Lines n-best list', '-')
    .addOption(new Option('--metric <name>', 'measure of agreement (default: bleu)').choices(['bleu', 'chrf']))
    .addOption(tokenizerOption('BLEU splits'))
    .addOption(
      new Option('--subwords <scheme>', 'how pieces are joined (default: auto)').choices([
        'auto',
        'sentencepiece',
        'bpe',
        'none',
      ]),
    )
    .option('--weighted', "weight agreement by the model's scores")
    .addOption(
      new Option('--temperature <t>', 'divides the scores; implies --weighted (default: 1)')
        .argParser(numberBetween(1e-6))
        .implies({ weighted: true }),
    )
    .option(
      '--length-exponent <a>',
      'multiply agreement by length^a; above 0 favours long text',
      numberBetween(-10, 10),
    )
    .option('--length-tolerance <share>', "stay within this share of the first candidate's length", numberBetween(0))
    .option('--sentences <n>', 'lines to print, if the last sentences may have no candidates', wholeNumber(0, 1e9))
    .action(rerank);
}
