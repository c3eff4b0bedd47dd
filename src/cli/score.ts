import { type Command, Option } from 'commander';
import { checkOptions, listOf, oneOf } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { METRIC_LABELS, METRIC_NAMES } from '../quality/metrics/metric-names.js';
import type { RerankOptions } from '../quality/rerank/file.js';
import type { ScoreResult } from '../quality/scoring/score.js';
import type { ScoreFilesOptions } from '../quality/scoring/score-files.js';
import {
  addCommand,
  type CommonFlags,
  commaList,
  formatTable,
  number,
  print,
  printBatches,
  printJson,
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
const TOKENIZERS = '13a (default), intl, zh, char or none';

const nameList = (text: string): string[] => commaList(text.toLowerCase());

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
  checkOptions(flags, { by: listOf(oneOf(BREAKDOWNS)) });
  const { scoreFiles } = await import('../quality/scoring/score-files.js');
  const result = await scoreFiles(translations.length > 0 ? translations : ['-'], {
    ...flags,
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
  const { rerankFile } = await import('../quality/rerank/file.js');
  await printBatches(rerankFile(path, flags), flags.json ? JSON.stringify : ({ text }) => text);
}

export function addScoreCommands(program: Command): void {
  addCommand(program, 'score', 'score translations against references', 'score old.de new.de --ref ref.de --bootstrap')
    .argument('[hypothesis...]', 'translations, a file per system (default: standard input)')
    .requiredOption('--ref <file...>', 'reference translations')
    .option('--metrics <names>', `any of ${METRIC_NAMES.join(', ')} (default: bleu,chrf)`, nameList)
    .option('--tokenizer <name>', `how BLEU, NIST and METEOR split text: ${TOKENIZERS}`)
    .option('--lowercase', 'ignore case in every metric')
    .option('--case-sensitive', 'keep case in TER and NIST, which ignore it by default')
    .option('--lang <tag>', "language of the translations, for the tokeniser, METEOR's stems and bilingual files")
    .option('--docs <file>', 'GENRE<TAB>ID or ID for each line')
    .option('--by <levels>', `also score each ${BREAKDOWNS.join(', ')}`, nameList)
    .option('--bootstrap', 'add confidence intervals, and test each system against the first')
    .option('--samples <n>', `resampled test sets; implies --bootstrap (default: ${DEFAULT_SAMPLES})`, number)
    .option('--report <file>', 'write a self-contained HTML page')
    .action(score);

  addCommand(
    program,
    'rerank',
    'choose the candidate that agrees most with the rest of its n-best list',
    'rerank test.nbest --metric chrf',
  )
    .argument('[nbest]', 'Moses, Marian or JSON Lines n-best list', '-')
    .option('--metric <name>', 'measure of agreement: bleu (default) or chrf')
    .option('--tokenizer <name>', `how BLEU splits text: ${TOKENIZERS}`)
    .option('--subwords <scheme>', 'how pieces are joined: auto (default), sentencepiece, bpe or none')
    .option('--weighted', "weight agreement by the model's scores")
    .addOption(
      new Option('--temperature <t>', 'divides the scores; implies --weighted (default: 1)')
        .argParser(number)
        .implies({ weighted: true }),
    )
    .option('--length-exponent <a>', 'multiply agreement by length^a; above 0 favours long text', number)
    .option('--length-tolerance <share>', "stay within this share of the first candidate's length", number)
    .option('--sentences <n>', 'lines to print, if the last sentences may have no candidates', number)
    .action(rerank);
}
