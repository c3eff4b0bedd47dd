import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(root, 'dist', 'cli.js');
export const sharedData = (...parts: string[]): string => join(root, '..', 'shared', 'data', ...parts);

export interface Cost {
  cpuSeconds: number;
  wallSeconds: number;
  peakMegabytes: number;
}

export interface BenchRow {
  work: string;
  ours: Cost;
  /** Absent when the peer's environment variable is not set. */
  peer?: Cost & { name: string };
  /** Quality on both sides, or whatever shows that the work was the same. */
  remark?: string;
}

export interface Redirects {
  stdin?: string;
  stdout?: string;
}

/** The default export of each `NAME.bench.ts`. `scratch` is an empty folder. */
export type Benchmark = (scratch: string) => AsyncIterable<BenchRow> | Iterable<BenchRow>;

/** Runs a program under GNU time, which counts its threads and children too. */
export function measure(scratch: string, command: string[], { stdin, stdout }: Redirects = {}): Cost {
  const report = join(scratch, 'time.txt');
  const input = stdin === undefined ? 'ignore' : openSync(stdin, 'r');
  const output = openSync(stdout ?? join(scratch, 'stdout.txt'), 'w');
  // A file, as some peers open /dev/stderr, which fails on a socket.
  const log = join(scratch, 'stderr.txt');
  const stdio = [input, output, openSync(log, 'w')] as const;
  const started = performance.now();
  const run = spawnSync('time', ['-f', '%U %S %M', '-o', report, ...command], { stdio: [...stdio] });
  const wallSeconds = (performance.now() - started) / 1000;
  for (const file of stdio) if (typeof file === 'number') closeSync(file);
  if (run.status !== 0) {
    throw new Error(`${command.join(' ')} failed: ${run.error ?? readFileSync(log).subarray(-2000)}`);
  }
  const [user, system, kilobytes] = readFileSync(report, 'utf8').trim().split(' ').map(Number);
  return { cpuSeconds: user + system, wallSeconds, peakMegabytes: kilobytes / 1024 };
}

export function measureCommand(scratch: string, args: string[], redirects?: Redirects): Cost {
  return measure(scratch, [process.execPath, cliPath, ...args, '--quiet'], redirects);
}

/** Times a library call in this process. Its peak memory includes whatever ran before. */
export async function measureCall(call: () => unknown): Promise<Cost> {
  const before = process.cpuUsage();
  const started = performance.now();
  await call();
  const { user, system } = process.cpuUsage(before);
  return {
    cpuSeconds: (user + system) / 1e6,
    wallSeconds: (performance.now() - started) / 1000,
    peakMegabytes: process.resourceUsage().maxRSS / 1024,
  };
}

/** The cost of steps run one after another. */
export function totalCost(costs: Cost[]): Cost {
  return costs.reduce((total, cost) => ({
    cpuSeconds: total.cpuSeconds + cost.cpuSeconds,
    wallSeconds: total.wallSeconds + cost.wallSeconds,
    peakMegabytes: Math.max(total.peakMegabytes, cost.peakMegabytes),
  }));
}

/** What a cost has beyond a fixed part of it, such as loading. */
export function costAfter(cost: Cost, fixed: Cost): Cost {
  return {
    cpuSeconds: cost.cpuSeconds - fixed.cpuSeconds,
    wallSeconds: cost.wallSeconds - fixed.wallSeconds,
    peakMegabytes: cost.peakMegabytes,
  };
}

/** Short runs vary a lot, so they are repeated. */
export function medianOf(runs: number, run: () => Cost): Cost {
  return Array.from({ length: runs }, run).sort((first, second) => first.cpuSeconds - second.cpuSeconds)[runs >> 1];
}
