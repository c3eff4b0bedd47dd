import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, watch, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { importPairs } from '../../../src/project/corpora/import-pairs.js';
import { projectInfo } from '../../../src/project/database/info.js';
import { withProject } from '../../../src/project/database/project.js';
import { trainingCorpus } from '../../../src/project/training/corpus.js';
import { trainProject } from '../../../src/project/training/train.js';
import { cliPath, folderWith, genrewise } from '../../support/index.js';
import { cacheFiles, deEn, query, sampleStem } from '../sample.js';

const one = { threads: 1 };
const path = folderWith({
  ...sampleStem('a', 400),
  ...sampleStem('b', 40, 2),
  ...sampleStem('big', 8000, 3),
  'more.en': 'dog giraffe !\n',
});
const results = (folder: string) => ({
  caches: cacheFiles(folder),
  tables: ['pairs', 'signal_rates', 'document_topics'].map((view) => query(folder, `SELECT * FROM ${view}`)),
});

function copyOf(name: 'imported' | 'trained') {
  const folder = folderWith()('p');
  cpSync(path(name), folder, { recursive: true });
  return folder;
}

const start = (args: string[]) => spawn(process.execPath, [cliPath, ...args, '--threads', '1'], { stdio: 'pipe' });

/** Kills a command `delay` ms after it first touches `folder`. Says whether it was still running. */
async function killed(args: string[], folder: string, delay: number) {
  const watcher = watch(folder);
  const child = start(args);
  watcher.once('change', () => setTimeout(() => child.kill('SIGKILL'), delay));
  const [, signal] = await once(child, 'exit');
  watcher.close();
  return signal === 'SIGKILL';
}

beforeAll(async () => {
  await importCorpora(path('imported'), [path('a')], deEn);
  cpSync(path('imported'), path('trained'), { recursive: true });
  await trainProject(path('trained'), one);
});

describe('a killed command', () => {
  const random = new Random(1);

  it('import adds all or nothing, and the next run finishes', async () => {
    let kills = 0;
    for (const isFirst of [true, false, true, false]) {
      const outer = folderWith();
      const folder = isFirst ? outer('p') : copyOf('imported');
      const args = ['import', folder, path('big'), '--from', 'de', '--to', 'en'];
      if (await killed(args, isFirst ? outer() : folder, random.below(80))) kills++;
      const before = isFirst ? 0 : 400;
      const found = existsSync(`${folder}/project.sqlite`) ? (await projectInfo(folder)).segments : 0;
      expect([before, before + 8000]).toContain(found);
      await importCorpora(folder, [path('big')], deEn);
      expect((await projectInfo(folder)).segments).toBe(before + 8000);
      expect(readdirSync(folder)).toEqual(['project.lock', 'project.sqlite']);
      expect(query(folder, 'PRAGMA integrity_check')).toEqual([['ok']]);
    }
    expect(kills).toBeGreaterThan(0);
  });

  it('train resumes, with the results of an unbroken run', async () => {
    let kills = 0;
    for (let round = 0; round < 4; round++) {
      const folder = copyOf('imported');
      if (await killed(['train', folder], folder, round * 60 + random.below(60))) kills++;
      await trainProject(folder, one);
      expect(results(folder)).toEqual(results(path('trained')));
    }
    expect(kills).toBeGreaterThan(0);
  });
});

describe('a full disk', () => {
  const withFileLimit = (blocks: number, args: string[]) =>
    spawnSync('sh', ['-c', `ulimit -f ${blocks}; exec "$@"`, 'sh', process.execPath, cliPath, ...args], {
      encoding: 'utf8',
    });
  const clearError = { status: 1, stderr: expect.stringMatching(/^error: .*(full|larger than).*\n$/m) };

  it.skipIf(process.platform === 'win32').each([8, 600])(
    'stops an import at %i blocks with no trace',
    async (blocks) => {
      const folder = copyOf('imported');
      expect(withFileLimit(blocks, ['import', folder, path('big')])).toMatchObject(clearError);
      expect(await projectInfo(folder)).toEqual(await projectInfo(path('imported')));
      const fresh = folderWith()('p');
      expect(withFileLimit(blocks, ['import', fresh, path('big'), '--from', 'de', '--to', 'en'])).toMatchObject(
        clearError,
      );
      expect(existsSync(fresh)).toBe(false);
    },
  );

  it.skipIf(process.platform === 'win32')('stops a training, and the next one finishes it', async () => {
    const folder = copyOf('imported');
    expect(withFileLimit(80, ['train', folder, '--threads', '1'])).toMatchObject(clearError);
    await trainProject(folder, one);
    expect(results(folder)).toEqual(results(path('trained')));
  });

  it('is named when SQLite runs out of pages', async () => {
    const folder = copyOf('imported');
    const pairs = [[{ source: 'x '.repeat(40_000), target: 'y' }]];
    const filling = withProject(folder, { write: true }, (project) => {
      project.db.pragma('max_page_count = 1');
      return importPairs(project, pairs, { name: 'x', kind: 'human' });
    });
    await expect(filling).rejects.toThrow('the disk is full');
    expect(await projectInfo(folder)).toEqual(await projectInfo(path('imported')));
  });
});

describe('caches', () => {
  const flipByte = (bytes: Buffer, at: number) => bytes.map((byte, index) => (index === at ? byte ^ 1 : byte));

  it('come back with the same bytes after any damage, also those of added text', async () => {
    const folder = copyOf('trained');
    await importCorpora(folder, [path('b')], { mono: [path('more.en')] });
    await trainProject(folder, one);
    const intact = results(folder);
    const damages = [
      (file: string) => rmSync(file),
      (file: string) => writeFileSync(file, readFileSync(file).subarray(0, -3)),
      (file: string) => writeFileSync(file, flipByte(readFileSync(file), 30)),
      (file: string) => writeFileSync(file, flipByte(readFileSync(file), readFileSync(file).length - 1)),
      (file: string) => writeFileSync(file, ''),
    ];
    for (const [index, name] of Object.keys(intact.caches).entries()) {
      damages[index % damages.length](`${folder}/cache/${name}`);
      writeFileSync(`${folder}/cache/${name}.123-0.tmp`, 'half');
      await trainProject(folder, one);
      expect(cacheFiles(folder), name).toEqual(intact.caches);
    }
    rmSync(`${folder}/cache`, { recursive: true });
    await trainProject(folder, one);
    expect(results(folder)).toEqual(intact);
  });

  it('are built in memory by a reader that cannot save them', async () => {
    const folder = copyOf('trained');
    const expected = await withProject(folder, {}, trainingCorpus);
    rmSync(`${folder}/cache`, { recursive: true });
    writeFileSync(`${folder}/cache`, 'in the way');
    expect(await withProject(folder, {}, trainingCorpus)).toEqual(expected);
  });
});

describe('sharing a project', () => {
  it('turns a second writer away, lets readers in, and frees the lock of a killed writer', async () => {
    const folder = copyOf('trained');
    const writer = start(['import', folder, '--mono', '-']);
    // More than a pipe holds, so once it has drained the writer is in the middle of its import.
    await new Promise((resume) => writer.stdin.write('a line of text\n'.repeat(100_000), resume));
    const second = genrewise(['train', folder]);
    expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining('another program is writing') });
    expect((await projectInfo(folder)).corpora).toHaveLength(1);
    expect((await withProject(folder, {}, trainingCorpus)).documents.count).toBe(40);
    writer.kill('SIGKILL');
    await once(writer, 'exit');
    await trainProject(folder, one);
    expect(results(folder)).toEqual(results(path('trained')));
  });

  it('shows readers the last finished training during a rebuild', async () => {
    const folder = copyOf('trained');
    await importCorpora(folder, [path('big')]);
    const seen: number[] = [];
    let isTraining = true;
    const training = trainProject(folder, one).finally(() => {
      isTraining = false;
    });
    while (isTraining) {
      seen.push((await withProject(folder, {}, trainingCorpus)).documents.count);
      await new Promise((resume) => setTimeout(resume, 5));
    }
    await training;
    expect(seen.filter((count) => count === 40).length).toBeGreaterThan(1);
    expect(seen.filter((count) => count !== 40 && count !== 840)).toEqual([]);
  });

  // No permission stops root.
  it.skipIf(!process.getuid?.())('reads a read-only folder and refuses to write there', async () => {
    const folder = copyOf('trained');
    rmSync(`${folder}/cache`, { recursive: true });
    for (const name of readdirSync(folder)) chmodSync(`${folder}/${name}`, 0o444);
    chmodSync(folder, 0o555);
    try {
      expect((await withProject(folder, {}, trainingCorpus)).documents.count).toBe(40);
      await expect(trainProject(folder, one)).rejects.toThrow('read-only');
    } finally {
      chmodSync(folder, 0o755);
    }
  });
});

describe('what is not a usable project', () => {
  it('is refused by name and left as it is', async () => {
    const newer = copyOf('imported');
    query(newer, 'PRAGMA user_version = 3');
    const bytes = readFileSync(`${newer}/project.sqlite`);
    await expect(projectInfo(newer)).rejects.toThrow('upgrade genrewise');
    await expect(importCorpora(newer, [path('b')])).rejects.toThrow('upgrade genrewise');
    expect(readFileSync(`${newer}/project.sqlite`).equals(bytes)).toBe(true);

    const other = folderWith({ 'text/project.sqlite': 'no database '.repeat(20), 'foreign/x': '', file: '' });
    new Database(other('foreign', 'project.sqlite')).exec('CREATE TABLE mine (x)').close();
    await expect(trainProject(other())).rejects.toThrow('not a genrewise project');
    await expect(projectInfo(other('missing'))).rejects.toThrow('no such project');
    await expect(projectInfo(other('text'))).rejects.toThrow('damaged');
    await expect(importCorpora(other('foreign'), [path('b')], deEn)).rejects.toThrow('not a genrewise project file');
    await expect(importCorpora(other('file'), [path('b')], deEn)).rejects.toThrow('a file is in the way');
    expect(readdirSync(other())).toEqual(['file', 'foreign', 'text']);
  });
});
