import { join } from 'node:path';
import { setLines, writeLines } from './engine-data.js';
import { type BenchRow, type Cost, measure, root, totalCost } from './harness.js';

/** GNU time counts in hundredths of a second, so each measurement is of many starts. */
const STARTS = 5;
const TURNS = 3;

export default function* startBenchmark(scratch: string): Generator<BenchRow> {
  const text = writeLines(join(scratch, 'small.txt'), setLines('test.news.en').slice(0, 20));
  const repeat = `for _ in $(seq ${STARTS}); do "$@" || exit; done`;
  const starts = (...args: string[]): Cost => measure(scratch, ['sh', '-c', repeat, 'sh', process.execPath, ...args]);
  for (const args of [['--help'], ['features', text, '--lang', 'en'], ['score', text, '--ref', text]]) {
    const turns = Array.from({ length: TURNS }, () => [
      starts(join(root, 'dist', 'cli.js'), ...args),
      starts('-e', '0'),
    ]);
    const [ours, bare] = [0, 1].map((side) => totalCost(turns.map((turn) => turn[side])));
    yield {
      work: `${args[0]}, ${STARTS * TURNS} starts`,
      ours,
      peer: { name: 'bare node', ...bare },
      remark: `${(ours.cpuSeconds / bare.cpuSeconds).toFixed(1)} times the CPU time of bare node`,
    };
  }
}
