import type { Command } from 'commander';
import type { AdaptOptions, AdaptSummary } from '../engine/systems/adapt.js';
import type { BuildOptions } from '../engine/systems/build.js';
import type { TranslateFileOptions } from '../engine/translate-file.js';
import type { ExportOptions } from '../moses/export/export.js';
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
import { addModelFlags } from './neural.js';
import { addImportFlags, addTrainFlags } from './project.js';

type TranslateFlags = CommonFlags & TranslateFileOptions & { out: string; explain?: boolean };

/** The flags that parse to `TuneOptions`. */
export function addTuneFlags(command: Command): Command {
  return command
    .option('--optimizer <name>', 'expected-bleu (default), mira or mert')
    .option('--rounds <n>', 'rounds of tuning; 0 keeps the initial weights (default: 4)', number);
}

/** The flags that parse to `MethodOptions`. */
export function addMethodFlags(command: Command): Command {
  return command
    .option('--in-domain <label>', 'label of the in-domain text (default: the documents most like the dev set)')
    .option('--vectors <kinds>', 'for vsm: any of provenance,topic,genre (default: topic,genre)', commaList)
    .option('--side <side>', 'for vsm: source (default) or target')
    .option('--similarity <name>', 'for vsm: bhattacharyya (default), cosine or jensen-shannon');
}

const DEV_FLAG = ['--dev <corpus...>', 'parallel text to tune on (default: documents held out while tuning)'] as const;

function printInterpolation({ interpolation }: AdaptSummary): void {
  if (!interpolation?.curve) return;
  const rows = interpolation.curve.map(({ weight, perplexity }) => [weight.toFixed(2), perplexity.toFixed(1)]);
  print(formatTable(['in-domain weight', 'perplexity'], rows));
  print(`Chosen: ${interpolation.weights[0].toFixed(3)}, at a perplexity of ${interpolation.perplexity.toFixed(1)}`);
}

export function addTranslateCommands(program: Command): void {
  const build = addCommand(
    program,
    'build',
    'import, train and tune a system in one go',
    'build de-en corpus/train --from de --to en --dev corpus/dev',
  );
  addModelFlags(addTuneFlags(addTrainFlags(addImportFlags(build))))
    .argument('<project>', 'folder of the project; made if need be')
    .argument('<corpus...>', 'parallel text: a file in any format, or a stem such as train for train.de and train.en')
    .option(...DEV_FLAG)
    .action(async (project: string, corpora: string[], flags: CommonFlags & BuildOptions) => {
      const { buildProject } = await import('../engine/systems/build.js');
      const summary = await buildProject(project, corpora, flags);
      if (flags.json) printJson(summary);
    });

  const adapt = addCommand(
    program,
    'adapt',
    'make and tune a system by an adaptation method',
    'adapt de-en --method two-lms --in-domain news --dev corpus/dev',
  )
    .argument('<project>', 'folder of the project')
    .option(
      '--method <name>',
      'document (default), steered, chat, baseline, vsm, in-domain, out-of-domain, in-domain-lm, interpolated-lm, two-lms or two-tables',
    )
    .option(...DEV_FLAG)
    .option('--name <system>', "name of the system (default: the method's)")
    .option('--default', 'make it the system that is used when none is named')
    .option('--endpoint <url>', 'for chat: the OpenAI-style server that has --model; GENREWISE_CHAT_KEY is its key')
    .option('--timeout <seconds>', 'for chat: how long to wait for a reply (default: 120)', number);
  addModelFlags(addTuneFlags(addMethodFlags(adapt))).action(
    async (project: string, flags: CommonFlags & AdaptOptions) => {
      const { adaptProject } = await import('../engine/systems/adapt.js');
      const summary = await adaptProject(project, flags);
      if (flags.json) printJson(summary);
      else printInterpolation(summary);
    },
  );

  addCommand(
    program,
    'translate',
    'translate text, adapting to each document',
    'translate de-en news.de --docs news.docs',
  )
    .argument('<project>', 'folder of the project, or a moses.ini')
    .argument(
      '[file]',
      'a line per segment, a localisation, subtitle, Markdown or HTML file, or a corpus; - is standard input',
      '-',
    )
    .option('--docs <file>', 'the document of each line, as ID or GENRE<TAB>ID')
    .option('--system <name>', "system to use (default: the project's default)")
    .option('--n-best <n>', 'write this many translations of each line, in the format of Moses', number)
    .option('--beam <n>', 'hypotheses kept at each step of the search (default: 10, or 2 if steered)', number)
    .option('--rerank', 'pick the translation that agrees most with the other good ones')
    .option('--glossary <file>', 'terms whose translations are enforced (CSV, TSV, xlsx or TBX)')
    .option('--decisions <file>', 'also enforce what was picked on a report page')
    .option('--no-memory', 'use no exact or near matches, and no pairs added since the last training')
    .option('--min-confidence <n>', 'leave segments untranslated whose confidence, from 0 to 1, is lower', number)
    .option('--explain', "show each document's genre, and why each phrase won")
    .option('--out <file>', 'where to write; - is standard output', '-')
    .option(...QUEUE_FLAG)
    .action(async (project: string, file: string, flags: TranslateFlags) => {
      const { translateFile } = await import('../engine/translate-file.js');
      const { writeOutput } = await import('../core/write.js');
      const { refuseOverwrite } = await import('../formats/overwrite.js');
      const { mosesModelFiles } = await import('../moses/config.js');
      const { out, docs = '-', glossary = '-', decisions = '-' } = flags;
      const models = out === '-' ? [] : await mosesModelFiles(project, flags);
      await refuseOverwrite([out], [project, ...models, file, docs, glossary, decisions]);
      const write = flags.explain ? (await import('../engine/explain/text.js')).explainAsText : translateFile;
      await writeOutput(out, write(project, file, flags));
    });

  addCommand(program, 'export', 'write tables, a language model and a moses.ini', 'export de-en tables --for news.de')
    .argument('<project>', 'folder of the project')
    .argument('<folder>', 'where to write')
    .option('--system <name>', "system to export (default: the project's default, or plain tables if it has none)")
    .option('--for <file>', 'adapt to this source text, and keep only the phrases it holds')
    .action(async (project: string, folder: string, flags: CommonFlags & ExportOptions) => {
      const { exportProject } = await import('../moses/export/export.js');
      const summary = await exportProject(project, folder, flags);
      if (flags.json) printJson(summary);
    });
}
