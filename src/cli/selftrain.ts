import { once } from 'node:events';
import type { Command } from 'commander';
import type { WorkerOptions } from '../core/queue/worker.js';
import type { SelftrainOptions } from '../experiment/selftrain/options.js';
import {
  addCommand,
  type CommonFlags,
  formatTable,
  number,
  numberList,
  print,
  printJson,
  QUEUE_FLAG,
} from './common.js';

function addSelftrain(program: Command): void {
  addCommand(
    program,
    'selftrain',
    "train on the system's own translations of source-language text",
    'selftrain de-en news.de --docs news.docs --dev corpus/dev --report selftrain.html',
  )
    .argument('<project>', 'folder of the project')
    .argument('[file...]', 'source-language text: a sentence per line, JSON Lines or folders (default: standard input)')
    .option('--dev <corpus...>', "parallel text to choose and tune on (default: the project's held-out documents)")
    .option('--docs <file>', 'the document of each line, as ID or GENRE<TAB>ID')
    .option('--system <name>', "system to start from (default: the project's default)")
    .option('--teacher <system>', 'system that translates the text, such as steered (default: the one that learns)')
    .option('--name <system>', 'name of the new system (default: selftrain)')
    .option('--automatic-only', 'build the phrase table from the automatic pairs alone')
    .option(
      '--words <list>',
      'amounts of source words to try (default: an eighth, a quarter, half and all)',
      numberList,
    )
    .option('--rounds <n>', 'times to translate and train, while it gains (default: 1)', number)
    .option('--tuning-rounds <n>', 'rounds of each tuning (default: 4)', number)
    .option('--force', 'keep the new system, though not as the default, even if it gains nothing')
    .option('--report <file>', 'write an HTML page that plots BLEU against words added')
    .option(...QUEUE_FLAG)
    .action(async (project: string, files: string[], flags: CommonFlags & SelftrainOptions) => {
      const { selftrainProject } = await import('../experiment/selftrain/selftrain.js');
      const { trialTable, verdictOf } = await import('../experiment/selftrain/summary.js');
      const summary = await selftrainProject(project, files, flags);
      if (flags.json) return printJson(summary);
      const { header, rows } = trialTable(summary);
      print(`${formatTable(header, rows)}\n\n${verdictOf(summary)}`);
    });
}

function addWorker(program: Command): void {
  addCommand(
    program,
    'worker',
    'do the work of commands that were given --queue',
    'worker --queue redis://localhost:6379',
  )
    .requiredOption(QUEUE_FLAG[0], 'the Redis or Valkey server to take shards from')
    .option('--cache <folder>', 'where to keep fetched models (default: ~/.cache/genrewise/models)')
    .action(async (flags: CommonFlags & WorkerOptions & { queue: string }) => {
      const { startWorker } = await import('../core/queue/worker.js');
      const worker = await startWorker(flags.queue, flags);
      // A second signal finds no listener, and so ends the process at once.
      await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM')]);
      const done = await worker.close();
      if (flags.json) printJson(done);
      else flags.reporter.note(`Stopped. Shards done: ${done.shards}`);
    });
}

export function addSelftrainCommands(program: Command): void {
  addSelftrain(program);
  addWorker(program);
}
