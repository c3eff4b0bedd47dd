import type { Command } from 'commander';
import { printable } from '../core/display.js';
import type { InputError } from '../core/errors.js';
import type { TopicOverview } from '../genre/topics/summary.js';
import { addCommand, formatTable, number, print, printBatches, printJson } from './common.js';

const DOCS = 'text files, folders or JSON Lines; standard input if none';
const MARKS = 'GENRE<TAB>ID or ID for each line, to divide one text into documents';

/** A damaged file is named and fails the command, but the other files are still read. */
function onError(error: InputError): void {
  process.stderr.write(`error: ${error.message}\n`);
  process.exitCode = 1;
}

function printOverview(overview: TopicOverview, withDocuments: boolean): void {
  const rows = overview.topics.flatMap(({ topic, share, coherence, words, documents }) => [
    [String(topic), `${(share * 100).toFixed(1)}%`, coherence.toFixed(3), words.map(({ word }) => word).join(' ')],
    ...(withDocuments ? documents : []).map(({ id, share }) => [
      '',
      '',
      '',
      `  ${(share * 100).toFixed(0).padStart(3)}% of ${printable(id)}`,
    ]),
  ]);
  print(formatTable(['topic', 'share', 'coherence', withDocuments ? 'top words and documents' : 'top words'], rows));
  print(`\n${overview.documents} documents, ${overview.terms} terms, mean coherence ${overview.coherence.toFixed(3)}`);
}

function addTopicCommands(topics: Command): void {
  addCommand(
    topics,
    'learn',
    'learn LDA topics from documents',
    'topics learn articles/ --lang en --topics 40 --out topics.model',
  )
    .argument('[docs...]', DOCS)
    .requiredOption('--lang <language>', 'language of the text')
    .requiredOption('--topics <k>', 'number of topics', number)
    .requiredOption('--out <model>', 'model file to write')
    .option('--docs <file>', MARKS)
    .option('--iterations <n>', 'sweeps of the sampler (default: 45 to 300, more for less text)', number)
    .option('--sample-words <n>', 'learn from a random sample of this many words (default: 10 million)', number)
    .option('--keep-stop-words', 'keep function words, so that topics also reflect style')
    .option('--sampler <name>', 'gibbs (default), or lda-topic-model, which is slow and takes no seed')
    .action(async (paths: string[], flags) => {
      const { learnTopicModel } = await import('../genre/topics/learn-files.js');
      const overview = await learnTopicModel(paths, flags);
      if (flags.out === '-') return;
      if (flags.json) printJson(overview);
      else if (!flags.quiet) printOverview(overview, false);
    });

  addCommand(
    topics,
    'infer',
    'print the topic proportions of documents as JSON Lines',
    'topics infer new/ --model topics.model',
  )
    .argument('[docs...]', DOCS)
    .requiredOption('--model <model>', 'model file from "topics learn"')
    .option('--docs <file>', MARKS)
    .action(async (paths: string[], flags) => {
      const { inferTopics } = await import('../genre/topics/infer-files.js');
      await printBatches(inferTopics(paths, { ...flags, onError }));
    });

  addCommand(topics, 'show', "Show each topic's top words, top documents and coherence", 'topics show topics.model')
    .argument('<model>', 'model file from "topics learn"')
    .option('--words <n>', 'words for each topic (default: 10)', number)
    .option('--documents <n>', 'documents for each topic (default: 3)', number)
    .action(async (model: string, flags) => {
      const { showTopics } = await import('../genre/topics/topic-file.js');
      const overview = showTopics(model, flags);
      if (flags.json) printJson(overview);
      else printOverview(overview, true);
    });
}

export function addFeatureCommands(program: Command): void {
  addCommand(
    program,
    'features',
    'count the seven genre signals of documents, as JSON Lines',
    'features posts.jsonl --lang en',
  )
    .argument('[docs...]', DOCS)
    .requiredOption('--lang <language>', 'language of documents that do not name their own')
    .option('--docs <file>', MARKS)
    .option('--project <dir>', 'also store the counts in this project')
    .action(async (paths: string[], flags) => {
      const { extractFeatures } = await import('../project/analysis/extract-features.js');
      const batches = extractFeatures(paths, { ...flags, onError });
      await printBatches(batches, ({ id, tokens, counts }) => JSON.stringify({ id, tokens, counts }));
    });

  addTopicCommands(program.command('topics').description('learn, infer and show LDA topics'));
}
