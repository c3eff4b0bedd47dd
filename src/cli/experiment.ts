import type { Command } from 'commander';
import { UsageError } from '../core/errors.js';
import { describeTopic, SIGNAL_LABELS } from '../engine/explain/profile-text.js';
import type { DemoResult } from '../experiment/demo/demo.js';
import type { ExperimentOptions } from '../experiment/experiment.js';
import type { AdaptTableOptions, AdaptTableSummary } from '../moses/adapt-table/adapt-table.js';
import type { SelectOptions } from '../project/selection/select.js';
import {
  addCommand,
  type CommonFlags,
  commaList,
  formatTable,
  number,
  print,
  printJson,
  refuseSharedOutput,
} from './common.js';
import { addNeuralExperimentFlags, type NeuralExperimentFlags, runNeuralExperiment } from './neural.js';
import { addAddressFlags, type ServeFlags, serveDemo } from './serve.js';
import { addMethodFlags, addTuneFlags } from './translate.js';

function demoText({ training, testLines, documents, samples, phrases, bleu }: DemoResult): string {
  const signals = Object.keys(SIGNAL_LABELS) as (keyof typeof SIGNAL_LABELS)[];
  const profiles = documents.map(({ id, counts, topics }) => [
    id,
    ...signals.map((name) => String(counts[name])),
    describeTopic(topics[0]),
  ]);
  const genres = samples.map(({ genre }) => genre);
  const phraseRows = phrases.map(({ source, translations }) => [
    source,
    ...genres.map((genre) => translations[genre] ?? ''),
  ]);
  const sampleBlocks = samples.map(
    ({ genre, source, baseline, document, reference }) =>
      `${genre.padEnd(11)} ${source}\n  baseline  ${baseline}\n  document  ${document}\n  reference ${reference}`,
  );
  return [
    `Trained on ${training.segments} German-English pairs in ${training.documents} documents of ${genres.length} genres. The corpus is model-written.\n` +
      '"baseline" treats all text alike. "document" adapts to each document, and is never told its genre.',
    '1. Genre signals (counts) and the top topic of each test document',
    formatTable(['Document', ...Object.values(SIGNAL_LABELS), 'Top topic'], profiles),
    '2. Sample translations: where the systems first differ in each genre, if they do',
    ...sampleBlocks,
    '3. Phrases whose translation changes with the genre, as "document" translated them',
    formatTable(['German', ...genres], phraseRows),
    `4. BLEU on the ${testLines} test lines (0 to 100; this text is simple, and real text scores far lower)`,
    formatTable(
      ['System', 'BLEU'],
      Object.entries(bleu).map(([name, score]) => [name, score.toFixed(1)]),
    ),
  ].join('\n\n');
}

function addDemo(program: Command): void {
  const demo = addCommand(program, 'demo', 'do the whole job on a small bundled corpus', 'demo --serve').option(
    '--serve',
    'serve the project, with a page to try it on',
  );
  addAddressFlags(demo)
    .argument('[folder]', 'a new or empty folder to keep the project in (default: a temporary one)')
    .action(async (folder: string | undefined, flags: ServeFlags & { serve?: boolean }) => {
      if (flags.serve) return serveDemo(folder, flags);
      const { runDemo } = await import('../experiment/demo/demo.js');
      flags.reporter.note('Building two systems on the demo corpus, which takes a few seconds');
      const result = await runDemo({ ...flags, folder });
      if (flags.json) return printJson(result);
      print(demoText(result));
      print(
        folder === undefined
          ? '\nTo keep the project and translate with it: genrewise demo my-demo'
          : `\nTry: echo "Speichern Sie das Blatt im Ordner." | genrewise translate ${JSON.stringify(folder)}`,
      );
    });
}

type ExperimentFlags = CommonFlags & ExperimentOptions & Partial<NeuralExperimentFlags>;

const PHRASE_BASED_FLAGS = [
  'translations',
  'inDomain',
  'vectors',
  'side',
  'similarity',
  'optimizer',
  'rounds',
  'samples',
];

const SHORTLIST_FLAGS = ['sizes', 'maxLines'];

/** Each kind of experiment would ignore the other's flags without a word. */
function refuseFlags(command: Command, foreign: string[], reason: string): void {
  const given = command.options.find(
    (option) =>
      foreign.includes(option.attributeName()) && command.getOptionValue(option.attributeName()) !== undefined,
  );
  if (given) throw new UsageError(`${given.long} ${reason}`);
}

function addExperiment(program: Command): void {
  const command = addCommand(
    program,
    'experiment',
    'compare adaptation methods on test sets',
    'experiment de-en --dev corpus/dev --test corpus/test --methods baseline,vsm:provenance,document --report methods.html',
  )
    .argument('<project>', 'folder of the project')
    .option('--dev <corpus...>', "parallel text to tune on (default: the project's held-out documents)")
    .requiredOption('--test <corpus...>', 'parallel text to score on')
    .option(
      '--methods <list>',
      'methods of adapt, all, or neural for the plain --model; with options as in vsm:topic+genre:target or two-lms:LABEL (default: baseline,vsm,document)',
      commaList,
    )
    .option('--lowercase', 'ignore case when scoring')
    .option('--samples <n>', 'resamples for significance; 0 tests nothing (default: 1000)', number)
    .option('--translations <folder>', "keep each system's translations here")
    .option('--report <file>', 'write an HTML page');
  const ownFlags = addTuneFlags(addMethodFlags(command)).options.length;
  const neuralFlags = addNeuralExperimentFlags(command)
    .options.slice(ownFlags)
    .map((option) => option.attributeName());
  command.action(async (project: string, flags: ExperimentFlags) => {
    if (flags.model === undefined) refuseFlags(command, neuralFlags, 'goes only with --model');
    else if (flags.methods !== undefined) refuseFlags(command, SHORTLIST_FLAGS, 'does not go with --methods');
    else {
      refuseFlags(command, PHRASE_BASED_FLAGS, 'does not go with --model, unless --methods is given');
      return runNeuralExperiment(project, flags as NeuralExperimentFlags);
    }
    const { runExperiment } = await import('../experiment/experiment.js');
    const { experimentTables } = await import('../experiment/tables.js');
    const result = await runExperiment(project, flags);
    if (flags.json) return printJson(result);
    const { details, bleu, testSets, legend } = experimentTables(result);
    print([testSets, details, bleu].map(({ header, rows }) => formatTable(header, rows)).join('\n\n'));
    print(`\n${legend ? `${legend}\n` : ''}BLEU signature: ${result.signatures.bleu}`);
  });
}

const DOCS_FLAG = ['--docs <file>', 'the document of each line of --like, as ID or GENRE<TAB>ID'] as const;

function addSelect(program: Command): void {
  addCommand(
    program,
    'select',
    'pick the training pairs most like a text',
    'select de-en --like manual.de --top 10% --out chosen.tsv',
  )
    .argument('<project>', 'folder of the project')
    .requiredOption('--like <file>', 'the text to resemble: a line per segment, or a corpus in any format')
    .requiredOption('--top <n>', 'how many pairs to keep, or a percentage such as 10%')
    .requiredOption('--out <file>', 'a name ending in .jsonl, .tsv or .tmx, or a stem')
    .option(...DOCS_FLAG)
    .option('--by <criteria>', 'any of genre,topic,cross-entropy,novelty (default: all four)', commaList)
    .option('--side <side>', 'the language of --like: source (default) or target')
    .option('--keep-order', 'write the pairs in the order of the corpus, not the best first')
    .action(async (project: string, flags: CommonFlags & SelectOptions) => {
      refuseSharedOutput(flags);
      const { selectPairs } = await import('../project/selection/select.js');
      const summary = await selectPairs(project, flags);
      if (flags.json) printJson(summary);
    });
}

const FIRST_WEIGHT = 0.1;

function tableAdvice({ rows, unfound, originalScores, scores }: AdaptTableSummary, out: string): string {
  const share = ((100 * unfound) / rows).toFixed(2);
  return [
    `Appended to ${rows} rows: ${scores.map(({ name }) => name).join(', ')}`,
    `${unfound} pairs (${share}%) were not found in the corpus, and got the neutral ${scores.map(({ neutral }) => neutral).join(' ')}`,
    'In moses.ini:',
    `  under [feature], give this table num-features=${originalScores + scores.length} (was ${originalScores})${out === '-' ? '' : ` and path=${out}`}`,
    `  under [weight], append to its weights (usually TranslationModel0=): ${scores.map(() => FIRST_WEIGHT).join(' ')}`,
    'Then tune again.',
  ].join('\n');
}

function addAdaptTable(program: Command): void {
  addCommand(
    program,
    'adapt-table',
    'append genre and topic scores to a Moses phrase table',
    'adapt-table phrase-table.gz --corpus corpus/train --like dev.de --from de --to en --out adapted.gz',
  )
    .argument('<table>', 'a phrase table in text form, perhaps zipped')
    .requiredOption('--corpus <corpus...>', 'the parallel text that the table was made from')
    .requiredOption('--like <file>', 'source text to adapt to: a line per segment, or a corpus in any format')
    .requiredOption('--from <language>', 'source language')
    .requiredOption('--to <language>', 'target language')
    .requiredOption('--out <file>', 'where to write; zipped if it ends in .gz')
    .option(...DOCS_FLAG)
    .option('--tokenized', 'the corpus is split into tokens already')
    .option('--vectors <kinds>', 'any of provenance,topic,genre (default: topic,genre)', commaList)
    .option('--similarity <name>', 'bhattacharyya (default), cosine or jensen-shannon')
    .option('--topics <n>', 'number of topics (default: 40, or fewer for a small corpus)', number)
    .action(async (table: string, flags: CommonFlags & AdaptTableOptions) => {
      refuseSharedOutput(flags);
      const { adaptTable } = await import('../moses/adapt-table/adapt-table.js');
      const summary = await adaptTable(table, flags);
      if (flags.json) printJson(summary);
      else flags.reporter.note(tableAdvice(summary, flags.out));
    });
}

export function addExperimentCommands(program: Command): void {
  addDemo(program);
  addExperiment(program);
  addSelect(program);
  addAdaptTable(program);
}
