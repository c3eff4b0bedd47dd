import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { setLines } from './engine-data.js';
import { type BenchRow, type Cost, cliPath, costAfter, measureCall, root } from './harness.js';

const SENTENCES = 500;
const CLIENTS = 8;
const TICKS_A_SECOND = 100;
const TURN_MS = 60_000;

/** What another process has used so far, as Linux counts it. Its memory is what it holds now. */
function costOf(pid: number): Cost {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15).map(Number);
  const kilobytes = Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  return {
    cpuSeconds: (user + system) / TICKS_A_SECOND,
    wallSeconds: performance.now() / 1000,
    peakMegabytes: kilobytes / 1024,
  };
}

/** `PROJECT` names a built German-English project, and `SOAK_MINUTES` how long to translate and learn in turns. */
export default async function* serveBenchmark(scratch: string): AsyncGenerator<BenchRow> {
  if (process.env.PROJECT === undefined) return console.warn('Set PROJECT to a built German-English project.');
  const project = join(scratch, 'project');
  cpSync(process.env.PROJECT, project, { recursive: true });
  const sideOf = (language: string): string[] =>
    ['chat', 'software', 'talks', 'social', 'news'].flatMap((genre) => setLines(`test.${genre}.${language}`));
  const [sources, targets] = [sideOf('de'), sideOf('en')];
  const spread = (offset: number): string[] => sources.filter((_, at) => at % 9 === offset).slice(0, SENTENCES);

  const server = spawn(process.execPath, [cliPath, 'serve', project, '--port', '0'], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const url = String((await once(server.stdout, 'data'))[0]).trim();
  const agent = new Agent({ keepAlive: true });
  async function post(path: string, fields: object): Promise<void> {
    const sent = request(url + path, { method: 'POST', agent, headers: { 'Content-Type': 'application/json' } });
    const [response] = await once(sent.end(JSON.stringify({ source: 'de', target: 'en', ...fields })), 'response');
    const reply = await text(response);
    if (response.statusCode !== 200) throw new Error(reply);
  }
  async function served(work: () => Promise<unknown>): Promise<Cost> {
    // The server has closed the connections that lay idle while this process was translating.
    agent.destroy();
    await setTimeout(100);
    const before = costOf(server.pid as number);
    await work();
    return costAfter(costOf(server.pid as number), before);
  }
  const inTurn = async (lines: string[], translate: (line: string) => Promise<unknown>): Promise<void> => {
    while (lines.length > 0) await translate(lines.pop() as string);
  };
  const overHttp = (q: string): Promise<void> => post('/translate', { q });

  try {
    const { openSystem, translateLines } = await import(pathToFileURL(join(root, 'dist', 'index.js')).href);
    const system = await openSystem(project);
    const inProcess = (line: string): Promise<unknown> => translateLines(system, [line]);
    for (const translate of [overHttp, inProcess]) await inTurn([...spread(0), ...spread(3)], translate);
    const ours = await served(() => inTurn(spread(1), overHttp));
    const peer = { name: 'translateLines()', ...(await measureCall(() => inTurn(spread(1), inProcess))) };
    yield { work: `${SENTENCES} warm sentences, one at a time`, ours, peer };

    const waiting = spread(2);
    const together = await served(() => Promise.all(Array.from({ length: CLIENTS }, () => inTurn(waiting, overHttp))));
    yield {
      work: `from ${CLIENTS} clients`,
      ours: together,
      remark: `${(SENTENCES / together.wallSeconds).toFixed(0)} a second`,
    };

    for (let minute = 1, done = 0; minute <= Number(process.env.SOAK_MINUTES ?? 0); minute++) {
      const cost = await served(async () => {
        for (const end = Date.now() + TURN_MS; Date.now() < end; done++) {
          const at = done % sources.length;
          await (done % 10 === 0 ? post('/suggest', { q: sources[at], s: targets[at] }) : overHttp(sources[at]));
        }
      });
      yield { work: `minute ${minute} of translating and learning`, ours: cost, remark: `${done} requests so far` };
    }
  } finally {
    agent.destroy();
    server.kill();
  }
}
