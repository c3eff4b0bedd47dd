import { existsSync } from 'node:fs';
import type { Command } from 'commander';
import type { ShortlistOptions, ShortlistSummary } from '../backends/neural/shortlist/build.js';
import { UsageError } from '../core/errors.js';
import type { NeuralOptions } from '../engine/neural.js';
import type { NeuralExperimentOptions } from '../experiment/neural/experiment.js';
import {
  addCommand,
  type CommonFlags,
  formatTable,
  number,
  numberList,
  print,
  printJson,
  refuseSharedOutput,
} from './common.js';

const MODEL_FLAG = ['--model <name>', 'neural model: a folder, or a name on the Hugging Face hub'] as const;

function addSearchFlags(command: Command): Command {
  return command
    .option('--dtype <name>', "the neural model's weights: q8 (default, unless it has only ONNX files) or fp32")
    .option('--prefix <text>', 'put before each line, such as ">>deu<< " (default: what the model asks for)')
    .option('--beam <n>', "width of the neural model's search (default: 4, or 2 if steered)", number)
    .option('--length-penalty <x>', 'scores are divided by length to this power (default: 1)', number);
}

/** The flags that parse to `ModelOptions`. */
export const addModelFlags = (command: Command): Command =>
  addSearchFlags(command.optionsGroup('To steer a neural model:').option(...MODEL_FLAG)).optionsGroup('Options:');

/** The flags that `runNeuralExperiment` takes beside `--dev`, `--test` and `--report`. */
export function addNeuralExperimentFlags(command: Command): Command {
  return addSearchFlags(
    command
      .optionsGroup('For the methods steered and neural, or without --methods to compare shortlists and re-ranking:')
      .option(...MODEL_FLAG),
  )
    .option('--sizes <list>', 'shortlist sizes to try (default: 2000,4000,8000,16000)', numberList)
    .option('--max-lines <n>', 'translate at most this many evenly spaced lines of each set', number)
    .optionsGroup('Options:');
}

export type NeuralExperimentFlags = CommonFlags & NeuralExperimentOptions;

export async function runNeuralExperiment(project: string, flags: NeuralExperimentFlags): Promise<void> {
  const { neuralExperiment } = await import('../experiment/neural/experiment.js');
  const { experimentTables } = await import('../experiment/neural/tables.js');
  const result = await neuralExperiment(project, flags);
  const tables = experimentTables(result);
  if (flags.json) printJson(result);
  else
    print(
      tables.map(({ title, note, header, rows }) => `${title}\n${note}\n${formatTable(header, rows)}`).join('\n\n'),
    );
}

function printShortlist(summary: ShortlistSummary, flags: CommonFlags & ShortlistOptions): void {
  const { pairs, frequent, size, marianArguments, dev } = summary;
  const { reporter } = flags;
  const units = flags.tokenizer === undefined ? 'words' : 'pieces';
  reporter.note(
    `Learnt from ${pairs} pairs. The average sentence is allowed ${size.toFixed(0)} ${units}, of which ${frequent} always`,
  );
  if (marianArguments) reporter.note(`For Marian: --shortlist ${flags.out} ${marianArguments.join(' ')}`);
  const rows = dev.map((set) => [set.name, set.size.toFixed(0), `${(100 * set.coverage).toFixed(2)}%`]);
  if (rows.length > 0) (flags.out === '-' ? reporter.note : print)(formatTable(['set', 'size', 'coverage'], rows));
}

/** Marian takes numbers after the path, which here would be taken for the file to translate. */
function refuseStrayArguments(words: string[], { shortlist }: NeuralOptions): void {
  const stray = words.find((word) => /^(?:true|false|[\d.]+)$/i.test(word) && !existsSync(word));
  if (shortlist !== undefined && stray !== undefined) {
    throw new UsageError(
      `--shortlist takes only a file, not "${stray}"; give numbers to --first, --best and --threshold`,
    );
  }
  if (words.length > 1) throw new UsageError(`give one file to translate, not ${words.length}`);
}

async function* neuralOutput(file: string, options: CommonFlags & NeuralOptions): AsyncGenerator<string> {
  const { openNeuralSystem, translateNeural } = await import('../engine/neural.js');
  if (options.json) {
    for await (const translation of translateNeural(file, options)) yield `${JSON.stringify(translation)}\n`;
    return;
  }
  const { translateFileWith } = await import('../engine/translate-file.js');
  const engine = await openNeuralSystem(options);
  try {
    yield* translateFileWith(engine, file, options);
  } finally {
    await engine.close();
  }
}

export function addNeuralCommands(program: Command): void {
  addCommand(
    program,
    'shortlist',
    'learn a lexical shortlist for a neural model',
    'shortlist corpus/train --from de --to en --tokenizer opus-mt-de-en --dev corpus/dev --out lex.s2t',
  )
    .argument('<corpus>', 'parallel text in any format, or the folder of a trained project')
    .requiredOption('--out <file>', 'where to write the list')
    .option('--from <language>', 'source language')
    .option('--to <language>', 'target language')
    .option('--format <name>', 'marian (default) or ctranslate2')
    .option('--tokenizer <name>', "the model's tokenizer.json, SentencePiece file, folder or hub name (default: words)")
    .option('--tokenized', 'the text is split into words or pieces already')
    .option('--size <n>', 'pieces allowed for the average sentence (default: 16000)', number)
    .option('--dev <corpus...>', 'parallel text on which to measure size and coverage')
    .option('--like <file>', 'with a project: learn from the documents most like this source text')
    .action(async (corpus: string, flags: CommonFlags & ShortlistOptions) => {
      refuseSharedOutput(flags);
      const { buildShortlist } = await import('../backends/neural/shortlist/build.js');
      const summary = await buildShortlist(corpus, flags);
      if (flags.json) printJson(summary);
      else printShortlist(summary, flags);
    });

  const neural = addCommand(
    program,
    'neural',
    'translate with a neural model',
    'neural news.de --model Helsinki-NLP/opus-mt-de-en --shortlist lex.s2t',
  )
    .argument(
      '[file]',
      'a line per segment, or a localisation, subtitle, Markdown or HTML file; - is standard input',
      '-',
    )
    .allowExcessArguments()
    .requiredOption(...MODEL_FLAG)
    .option('--from <language>', 'source language, for a model with several directions')
    .option('--to <language>', 'target language, for a model with several directions');
  addSearchFlags(neural)
    .option('--n-best <n>', 'write this many translations of each line, in the format of Marian', number)
    .option('--rerank', 'pick the translation that agrees most with the rest of the beam')
    .option('--shortlist <file>', 'limit the output by a Marian lex.s2t or a CTranslate2 vocabulary map')
    .option('--first <n>', 'also allow the ids below this (default: 100, or 0 if the list has frequent pieces)', number)
    .option('--best <n>', 'entries of a lex.s2t to keep for each source piece (default: 100)', number)
    .option('--threshold <p>', 'keep only likelier entries of a lex.s2t (default: 0)', number)
    .option('--out <file>', 'where to write (default: standard output)', '-')
    .action(async (file: string, flags: CommonFlags & NeuralOptions & { out: string }) => {
      refuseStrayArguments(neural.args, flags);
      const { writeOutput } = await import('../core/write.js');
      const { refuseOverwrite } = await import('../formats/overwrite.js');
      await refuseOverwrite([flags.out], [file, flags.shortlist ?? '-']);
      await writeOutput(flags.out, neuralOutput(file, flags));
    });
}
