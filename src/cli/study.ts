import type { Command } from 'commander';
import type { DemoResult } from '../study/demo.js';
import type { ExperimentOptions } from '../study/experiment.js';
import { describeTopic, SIGNAL_LABELS } from '../study/profile-text.js';
import {
  addCommand,
  type CommonFlags,
  commaList,
  formatTable,
  print,
  printJson,
  wholeNumber,
  withReporter,
} from './common.js';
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
  addCommand(program, 'demo', 'do the whole job on a small bundled corpus', 'demo')
    .argument('[folder]', 'a new or empty folder to keep the project in (default: a temporary one)')
    .action(async (folder: string | undefined, flags: CommonFlags) => {
      const { runDemo } = await import('../study/demo.js');
      const { reporter } = withReporter(flags);
      reporter.note('Building two systems on the demo corpus, which takes a few seconds');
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
      'methods of adapt, or all; with options as in vsm:topic+genre:target or two-lms:LABEL (default: baseline,vsm,document)',
      commaList,
    )
    .option('--lowercase', 'ignore case when scoring')
    .option('--bootstrap <n>', 'resamples for significance; 0 tests nothing (default: 1000)', wholeNumber(0, 100_000))
    .option('--translations <folder>', "keep each system's translations here")
    .option('--report <file>', 'write an HTML page');
  addTuneFlags(addMethodFlags(command)).action(async (project: string, flags: CommonFlags & ExperimentOptions) => {
    const { runExperiment } = await import('../study/experiment.js');
    const { experimentTables } = await import('../study/experiment-tables.js');
    const result = await runExperiment(project, withReporter(flags));
    if (flags.json) return printJson(result);
    const { details, bleu, testSets, legend } = experimentTables(result);
    print([testSets, details, bleu].map(({ header, rows }) => formatTable(header, rows)).join('\n\n'));
    print(`\n${legend}\nBLEU signature: ${result.signatures.bleu}`);
  });
}

export function addStudyCommands(program: Command): void {
  addDemo(program);
  addExperiment(program);
}
