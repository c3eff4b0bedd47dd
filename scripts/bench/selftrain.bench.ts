import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type Reporter, selftrainProject, translateFile } from 'genrewise';
import { freePort, launch, SERVER_PROGRAM, startServer } from '../../test/core/queue/processes.js';
import {
  type Benchmark,
  type BenchRow,
  type Cost,
  cliPath,
  measureCall,
  measureCommand,
  sharedData,
} from './harness.js';

const LINES = 10_000;
const DOCUMENT_STEP = 13;
const DEV = sharedData('de-en', 'dev.news');

const linesOf = (name: string): string[] =>
  gunzipSync(readFileSync(sharedData('de-en', `${name}.gz`)))
    .toString()
    .split('\n')
    .slice(0, -1);

/** The small system of docs/experiments.md: every thirteenth training document that is not news. */
function buildSmallSystem(scratch: string, project: string): void {
  const marks = linesOf('train.docs');
  const documents = [...new Set(marks.filter((mark) => !mark.startsWith('news\t')))];
  const chosen = new Set(documents.filter((_, at) => at % DOCUMENT_STEP === 0));
  for (const ending of ['de', 'en', 'docs']) {
    const lines = linesOf(`train.${ending}`).filter((_, at) => chosen.has(marks[at]));
    writeFileSync(join(scratch, `small.${ending}`), `${lines.join('\n')}\n`);
  }
  const text = [join(scratch, 'small'), '--from', 'de', '--to', 'en', '--mono', sharedData('de-en', 'mono.en.gz')];
  measureCommand(scratch, ['build', project, ...text, '--dev', DEV, '--rounds', '1']);
}

/** Adds up the CPU time of reading and translating, which leaves out loading, training and tuning. */
function translationTimer(): Reporter & { seconds: number } {
  const timer = {
    seconds: 0,
    note: (): void => {},
    warn: (): void => {},
    stage(label: string) {
      const before = process.cpuUsage();
      const done = (): void => {
        const { user, system } = process.cpuUsage(before);
        if (/^(?:Reading|Translating) lines$/.test(label)) timer.seconds += (user + system) / 1e6;
      };
      return { advance: (): void => {}, done };
    },
  };
  return timer;
}

async function throughputRow(project: string, text: string, docs: string): Promise<BenchRow> {
  const translate = async (file: string, options: object): Promise<void> => {
    for await (const _ of translateFile(project, file, { threads: 1, ...options }));
  };
  // Otherwise the first of the two would pay for compiling the decoder.
  await translate(`${DEV}.de`, {});
  const [plain, own] = [translationTimer(), translationTimer()];
  await translate(text, { docs, reporter: plain });
  const options = { docs, dev: [DEV], threads: 1, tuningRounds: 1, reporter: own };
  const ours = await measureCall(() => selftrainProject(project, [text], options));
  const share = ((100 * plain.seconds) / own.seconds).toFixed(0);
  const remark = `reads, filters, translates and stores in ${own.seconds.toFixed(1)} CPU s: ${share}% of the throughput of translate`;
  return { work: `selftrainProject, ${LINES} lines, four amounts`, ours, remark };
}

async function* queueRows(scratch: string, translate: string[], local: string): AsyncGenerator<BenchRow> {
  const port = await freePort();
  const queue = ['--queue', `redis://127.0.0.1:${port}`];
  const programs = [await startServer(scratch, port)];
  const stdout = join(scratch, 'queued.txt');
  let first: Cost | undefined;
  try {
    for (const workers of [1, 2]) {
      // Both runs start with fresh workers, which have to fetch the model.
      for (const worker of programs.splice(1)) await worker.stop();
      for (let number = 0; number < workers; number++) {
        const own = ['--threads', '1', '--cache', join(scratch, `cache-${workers}-${number}`)];
        programs.push(launch(process.execPath, [cliPath, 'worker', ...queue, ...own]));
        await programs[programs.length - 1].printed('Serving');
      }
      const ours = measureCommand(scratch, [...translate, ...queue], { stdout });
      if (readFileSync(stdout, 'utf8') !== local) throw new Error('the queue gave other output than local threads');
      first ??= ours;
      const remark = `${(first.wallSeconds / ours.wallSeconds).toFixed(2)}x one worker in wall time; the same bytes as locally; CPU and memory are the coordinator's`;
      yield { work: `translate --queue, one-thread workers: ${workers}`, ours, remark };
    }
  } finally {
    for (const program of programs) await program.stop();
  }
}

const benchmark: Benchmark = async function* (scratch) {
  const [project, stdout] = [join(scratch, 'project'), join(scratch, 'local.txt')];
  buildSmallSystem(scratch, project);
  const [text, docs] = ['mono.de', 'mono.docs'].map((name) => {
    writeFileSync(join(scratch, name), `${linesOf(name).slice(0, LINES).join('\n')}\n`);
    return join(scratch, name);
  });
  // The queue gets the whole text, since its fixed costs would hide the speed-up on less.
  const whole = [sharedData('de-en', 'mono.de.gz'), '--docs', sharedData('de-en', 'mono.docs.gz')];
  const translate = ['translate', project, ...whole];
  if (SERVER_PROGRAM) {
    const ours = measureCommand(scratch, [...translate, '--threads', '1'], { stdout });
    yield { work: 'translate mono.de with the small system, one thread', ours };
    yield* queueRows(scratch, translate, readFileSync(stdout, 'utf8'));
  } else console.warn('Skipped the queue: neither valkey-server nor redis-server is installed.');
  yield await throughputRow(project, text, docs);
};

export default benchmark;
