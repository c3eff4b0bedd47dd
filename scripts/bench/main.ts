// Usage: npm run bench [-- NAME…], where NAME picks NAME.bench.ts. Prints a Markdown table.
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { type Benchmark, type BenchRow, type Cost, sharedData } from './harness.js';

const describeCost = ({ cpuSeconds, wallSeconds, peakMegabytes }: Cost): string =>
  `${cpuSeconds.toFixed(2)} / ${wallSeconds.toFixed(2)} / ${peakMegabytes.toFixed(0)}`;

function describeRow({ work, ours, peer, remark = '' }: BenchRow): string {
  const ratio = peer ? `${(peer.cpuSeconds / ours.cpuSeconds).toFixed(1)}x` : '';
  return `|${[work, describeCost(ours), peer?.name ?? '', peer ? describeCost(peer) : '', ratio, remark].join('|')}|`;
}

const available = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith('.bench.ts'))
  .map((file) => basename(file, '.bench.ts'));
const chosen = process.argv.length > 2 ? process.argv.slice(2) : available;
const unknown = chosen.find((name) => !available.includes(name));
if (unknown) throw new Error(`No benchmark "${unknown}". Choose from: ${available.join(', ')}.`);
if (!existsSync(sharedData())) throw new Error('The benchmarks read ../shared/data, which is absent.');

console.log('|Work|Ours: CPU s / wall s / MB|Peer|Peer: CPU s / wall s / MB|CPU ratio|Remark|\n|-|-|-|-|-|-|');
for (const name of chosen) {
  const benchmark: Benchmark = (await import(`./${name}.bench.ts`)).default;
  const scratch = mkdtempSync(join(tmpdir(), 'genrewise-bench-'));
  try {
    for await (const row of benchmark(scratch)) console.log(describeRow(row));
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}
