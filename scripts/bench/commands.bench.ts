import { cpSync } from 'node:fs';
import { join } from 'node:path';
import * as library from 'genrewise';
import { readLines, writeLines } from './engine-data.js';
import { type BenchRow, measureCall, measureCommand, root, sharedData } from './harness.js';

interface Corpus {
  name: string;
  /** Stems. */
  train: string;
  dev: string;
  test: string;
}

const CORPORA: Corpus[] = [
  {
    name: 'demo',
    train: join(root, 'data', 'demo', 'train'),
    dev: join(root, 'data', 'demo', 'dev'),
    test: join(root, 'data', 'demo', 'test'),
  },
  {
    name: 'de-en',
    train: sharedData('de-en', 'train'),
    dev: sharedData('de-en', 'dev.talks'),
    test: sharedData('de-en', 'test.talks'),
  },
];

/** A command's arguments, and the library call that does the same. */
type Job = [args: string[], call: () => unknown];

const threads = 1;
const [from, to] = ['de', 'en'];

async function drain(results: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of results);
}

/** In an order in which each finds what it needs in `folder`. */
function jobsIn(folder: string, { train, dev, test }: Corpus): Job[] {
  const [project, tables, out] = ['project', 'tables', 'out.tsv'].map((name) => join(folder, name));
  const [source, target] = [`${test}.de`, `${test}.en`];
  const table = join(tables, 'phrase-table.gz');
  const tuning = { dev: [dev], rounds: 1, threads };
  const tuningFlags = ['--dev', dev, '--rounds', '1'];
  return [
    [['info', project], () => library.projectInfo(project)],
    [['adapt', project, ...tuningFlags], () => library.adaptProject(project, tuning)],
    [['translate', project, source], () => drain(library.translateFile(project, source, { threads }))],
    [['translate', project, source, '--explain'], () => drain(library.explainFile(project, source, { threads }))],
    [
      ['export', project, tables, '--for', source],
      () => library.exportProject(project, tables, { for: source, threads }),
    ],
    [
      ['adapt-table', table, '--corpus', train, '--like', source, '--from', from, '--to', to, '--out', out],
      () => library.adaptTable(table, { corpus: [train], like: source, from, to, out, threads }),
    ],
    [
      ['experiment', project, '--test', test, ...tuningFlags],
      () => library.runExperiment(project, { test: [test], ...tuning }),
    ],
    [
      ['select', project, '--like', source, '--top', '10%', '--out', out],
      () => library.selectPairs(project, { like: source, top: '10%', out, threads }),
    ],
    [
      ['selftrain', project, source, '--dev', dev, '--words', '2000', '--tuning-rounds', '1'],
      () => library.selftrainProject(project, [source], { dev: [dev], words: [2000], tuningRounds: 1, threads }),
    ],
    [
      ['consistency', source, target, '--from', from, '--to', to],
      () => library.checkConsistency(source, [target], { from, to, threads }),
    ],
    [['export-corpus', project, '--out', out], () => library.exportCorpus(project, { out })],
    [['remove-corpus', project, 'train'], () => library.removeCorpus(project, 'train')],
  ];
}

function jobsWithNoProject(scratch: string): Job[] {
  const folder = (name: string): string => join(scratch, name);
  const jobs: Job[] = [[['demo', folder('one')], () => library.runDemo({ folder: folder('other'), threads })]];
  const model = process.env.NEURAL_MODEL;
  if (!model) return jobs;
  const text = writeLines(folder('neural.en'), readLines(sharedData('de-en', 'test.chat.en')).slice(0, 20));
  return [
    ...jobs,
    [['neural', text, '--model', model], () => drain(library.translateNeural(text, { model, threads }))],
  ];
}

/** The commands that have no peer, each beside its library call. A call pays no start-up, and may find its code compiled. */
export default async function* commandsBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  const compare = async (input: string, [args]: Job, [, call]: Job): Promise<BenchRow> => ({
    work: `${args[0]}${args.includes('--explain') ? ' --explain' : ''}, ${input}`,
    ours: measureCommand(scratch, [...args, '--threads', String(threads)]),
    peer: { name: 'the library call', ...(await measureCall(call)) },
  });
  for (const job of jobsWithNoProject(scratch)) yield await compare('small', job, job);
  for (const corpus of CORPORA) {
    const [forCommands, forCalls] = ['commands', 'calls'].map((side) => join(scratch, `${corpus.name}-${side}`));
    const flags = ['--from', from, '--to', to, '--dev', corpus.dev, '--rounds', '0'];
    measureCommand(scratch, ['build', join(forCommands, 'project'), corpus.train, ...flags]);
    cpSync(forCommands, forCalls, { recursive: true });
    const calls = jobsIn(forCalls, corpus);
    for (const [at, job] of jobsIn(forCommands, corpus).entries()) yield await compare(corpus.name, job, calls[at]);
  }
}
