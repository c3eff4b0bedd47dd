import { spawn, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { openSystem, translateLines } from '../../src/engine/translate.js';
import { projectInfo } from '../../src/project/database/info.js';
import { query } from '../project/sample.js';
import { demoData, succeed } from '../support/demo-project.js';
import { cliPath, folderWith } from '../support/index.js';

const QUICK = ['--dev', demoData('test'), '--rounds', '1', '--threads', '1'];
const building = (folder) => ['build', folder, demoData('dev'), '--from', 'de', '--to', 'en', ...QUICK];
const path = folderWith();
const random = new Random(1);
const LINES = readFileSync(demoData('test.de'), 'utf8').split('\n').slice(0, 20);

const translations = async (folder) =>
  (await translateLines(await openSystem(folder, { threads: 1 }), LINES)).map(({ text }) => text);
const stateOf = async (folder) => ({ info: await projectInfo(folder), translations: await translations(folder) });

function copyOf(name) {
  const folder = folderWith()(name);
  cpSync(path(name), folder, { recursive: true });
  return folder;
}

/** Runs a command, and kills it `delay` ms after it first touches `folder`. Without a delay, times it from then. */
async function run(args, folder, delay?) {
  const watcher = watch(folder);
  const child = spawn(process.execPath, [cliPath, ...args], { stdio: 'ignore' });
  let touched = performance.now();
  watcher.once('change', () => {
    touched = performance.now();
    if (delay !== undefined) setTimeout(() => child.kill('SIGKILL'), delay).unref();
  });
  const [status, signal] = await once(child, 'exit');
  watcher.close();
  expect(signal ?? status).toBeOneOf([0, 'SIGKILL']);
  return { wasKilled: signal !== null, duration: performance.now() - touched };
}

/** A random moment in each of `count` equal parts of a run. */
const momentsIn = (duration, count) =>
  Array.from({ length: count }, (_, part) => ((part + random.next()) * duration) / count);

let built: Awaited<ReturnType<typeof stateOf>>;
let buildTime: number;

beforeAll(async () => {
  buildTime = (await run(building(path('p')), path())).duration;
  built = await stateOf(path('p'));
});

it('a killed build resumes, with the results of an unbroken run', async () => {
  let kills = 0;
  for (const delay of [0, ...momentsIn(buildTime, 3)]) {
    const outer = folderWith();
    if ((await run(building(outer('p')), outer(), delay)).wasKilled) kills++;
    succeed(building(outer('p')));
    expect(await stateOf(outer('p'))).toEqual(built);
  }
  expect(kills).toBeGreaterThan(0);
});

it('a killed adapt leaves the old system or the new one, and the next run finishes', async () => {
  const adapting = (folder) => ['adapt', folder, '--method', 'vsm', '--name', 'document', ...QUICK];
  const whole = copyOf('p');
  const { duration } = await run(adapting(whole), whole);
  const adapted = await stateOf(whole);
  expect(adapted.info).not.toEqual(built.info);
  let kills = 0;
  for (const delay of [0, ...momentsIn(duration, 2)]) {
    const folder = copyOf('p');
    if ((await run(adapting(folder), folder, delay)).wasKilled) kills++;
    expect([built, adapted]).toContainEqual(await stateOf(folder));
    expect(query(folder, 'PRAGMA integrity_check')).toEqual([['ok']]);
    succeed(adapting(folder));
    expect(await stateOf(folder)).toEqual(adapted);
  }
  expect(kills).toBeGreaterThan(0);
});

it('translating during a rebuild gives the old answer or the new one', async () => {
  const folder = copyOf('p');
  succeed(['import', folder, demoData('train')]);
  const imported = await translations(folder);
  let isRunning = true;
  const training = run(['train', folder, '--threads', '1'], folder).finally(() => {
    isRunning = false;
  });
  const seen = [];
  while (isRunning) seen.push(await translations(folder));
  await training;
  const rebuilt = await translations(folder);
  expect(rebuilt).not.toEqual(imported);
  expect(seen[0]).toEqual(imported);
  for (const answer of seen) expect([imported, rebuilt]).toContainEqual(answer);
});

describe('an export over an older one', () => {
  const exporting = (folder) => ['export', path('p'), folder, '--for', demoData('dev.de'), '--threads', '1'];
  const filesIn = (folder) =>
    readdirSync(folder, { withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ name }) => [
        name,
        createHash('sha1')
          .update(readFileSync(join(folder, name)))
          .digest('hex'),
      ]);

  beforeAll(() => succeed(['export', path('p'), path('older'), '--for', demoData('test.de')]));

  it('never leaves a moses.ini beside tables of another export when killed', async () => {
    const whole = copyOf('older');
    const { duration } = await run(exporting(whole), whole);
    expect(filesIn(whole)).not.toEqual(filesIn(path('older')));
    let kills = 0;
    for (const delay of [0, ...momentsIn(duration, 4)]) {
      const folder = copyOf('older');
      if ((await run(exporting(folder), folder, delay)).wasKilled) kills++;
      if (existsSync(join(folder, 'moses.ini'))) {
        expect([filesIn(path('older')), filesIn(whole)]).toContainEqual(filesIn(folder));
      }
      succeed(exporting(folder));
      expect([readdirSync(folder), filesIn(folder)]).toEqual([readdirSync(whole), filesIn(whole)]);
    }
    expect(kills).toBeGreaterThan(0);
  });

  it.skipIf(process.platform === 'win32').each([1, 80])(
    'leaves it whole when the disk fills at %i blocks',
    (blocks) => {
      const folder = copyOf('older');
      const limited = ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, cliPath, ...exporting(folder)];
      const { status, stderr } = spawnSync('sh', limited, { encoding: 'utf8' });
      expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringMatching(/^error: .*larger than.*\n$/m) });
      expect([readdirSync(folder), filesIn(folder)]).toEqual([readdirSync(path('older')), filesIn(path('older'))]);
    },
  );
});
