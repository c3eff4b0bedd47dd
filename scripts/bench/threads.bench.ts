import { join } from 'node:path';
import { setLines, unpackEngineData, writeLines } from './engine-data.js';
import { type BenchRow, measureCommand } from './harness.js';

/** Runs a command on one thread and then on two. Only wall time tells here, so the machine must be idle. */
function twoAgainstOne(scratch: string, work: string, argsFor: (threads: string) => string[]): BenchRow {
  const [one, two] = ['1', '2'].map((threads) => measureCommand(scratch, [...argsFor(threads), '--threads', threads]));
  const remark = `${(one.wallSeconds / two.wallSeconds).toFixed(2)}x by wall time`;
  return { work: `${work}, two threads`, ours: two, peer: { name: 'one thread', ...one }, remark };
}

export default function* threadsBenchmark(scratch: string): Generator<BenchRow> {
  const { train, dev, test } = unpackEngineData(scratch);
  const projectOf = (threads: string): string => join(scratch, `project${threads}`);
  const languages = ['--from', 'de', '--to', 'en'];
  const compare = twoAgainstOne.bind(undefined, scratch);
  yield compare('build, untuned', (threads) => [
    'build',
    projectOf(threads),
    train,
    ...languages,
    '--rounds',
    '0',
    '--dev',
    dev,
  ]);
  yield compare('adapt', (threads) => ['adapt', projectOf(threads), '--dev', dev]);
  yield compare('translate the test sets', (threads) => [
    'translate',
    projectOf(threads),
    `${test}.de`,
    '--docs',
    `${test}.docs`,
  ]);
  const [mono, monoDocs] = ['de', 'docs'].map((suffix) =>
    writeLines(join(scratch, `mono.${suffix}`), setLines(`mono.${suffix}.gz`)),
  );
  yield compare('translate mono.de', (threads) => ['translate', projectOf(threads), mono, '--docs', monoDocs]);
  yield compare('align', () => ['align', train, ...languages]);
}
