import { join } from 'node:path';
import { setLines, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, cliPath, measure, totalCost } from './harness.js';

/** GNU time counts in hundredths of a second, so each measurement is of many starts. */
const STARTS = 20;
const TURNS = 2;

export default function* startBenchmark(scratch: string): Generator<BenchRow> {
  const lines = setLines('test.news.en').slice(0, 20);
  const text = writeLines(join(scratch, 'small.txt'), lines);
  const withoutSecondWord = lines.map((line) => line.replace(/ \S+/, ''));
  const translation = writeLines(join(scratch, 'translation.txt'), withoutSecondWord);
  // The variable makes every Node process load certificates, which would hide our own share.
  const repeat = `unset NODE_EXTRA_CA_CERTS; for _ in $(seq ${STARTS}); do "$@" || exit; done`;
  const starts = (...args: string[]): Cost => measure(scratch, ['sh', '-c', repeat, 'sh', process.execPath, ...args]);
  for (const args of [['--help'], ['features', text, '--lang', 'en'], ['score', translation, '--ref', text]]) {
    const turns = Array.from({ length: TURNS }, () => [starts(cliPath, ...args), starts('-e', '0')]);
    const [ours, bare] = [0, 1].map((side) => totalCost(turns.map((turn) => turn[side])));
    const times = (key: keyof Cost): string => (ours[key] / bare[key]).toFixed(2);
    yield {
      work: `${args[0]}, ${STARTS * TURNS} starts`,
      ours,
      peer: { name: 'bare node', ...bare },
      remark: `${times('cpuSeconds')} times the CPU time of bare node, ${times('wallSeconds')} times its wall time`,
    };
  }
}
