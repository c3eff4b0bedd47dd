import { cpSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import Database from 'better-sqlite3';
import { beforeAll, describe, expect, it } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { buildProject } from '../../../src/engine/systems/build.js';
import { openSystem, translateLines } from '../../../src/engine/translate.js';
import { selftrainProject } from '../../../src/experiment/selftrain/selftrain.js';
import { exportProject } from '../../../src/moses/export/export.js';
import { exportCorpus } from '../../../src/project/corpora/export-corpus.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { removeCorpus } from '../../../src/project/corpora/remove.js';
import { projectInfo } from '../../../src/project/database/info.js';
import { trainProject } from '../../../src/project/training/train.js';
import { launch, until } from '../../core/queue/processes.js';
import { demoData } from '../../support/demo-project.js';
import { cliPath, folderWith, genrewise } from '../../support/index.js';

const HUMAN_LINES = 208;
const linesOf = (file: string) => readFileSync(file, 'utf8').trimEnd().split('\n');
const textOf = (lines: string[]) => `${lines.join('\n')}\n`;
const demo = (name: string, start = 0, end?: number) => textOf(linesOf(demoData(name)).slice(start, end));
const path = folderWith({
  ...Object.fromEntries(['de', 'en', 'docs'].map((end) => [`few.${end}`, demo(`train.${end}`, 0, HUMAN_LINES)])),
  ...Object.fromEntries(['de', 'en', 'docs'].map((end) => [`rest.${end}`, demo(`train.${end}`, HUMAN_LINES)])),
});
const QUICK = { dev: [demoData('dev')], threads: 1, tuningRounds: 1 };
const REST = { ...QUICK, docs: path('rest.docs') };

let copies = 0;
function copyOf(project = path('p')) {
  const copy = path(`copy-${copies++}`);
  cpSync(project, copy, { recursive: true });
  return copy;
}

/** With scores, which show a change that leaves the text alone. */
const outputOf = async (project: string, options = {}, text = 'test.de') =>
  translateLines(await openSystem(project, options), linesOf(demoData(text)), { threads: 1 });

function query(project: string, sql: string) {
  const db = new Database(`${project}/project.sqlite`);
  const rows = db.prepare(sql).raw().all();
  db.close();
  return rows;
}
const automaticPairs = (project: string) =>
  query(project, "SELECT document, genre, source, target FROM pairs WHERE kind = 'automatic'");

let original: Awaited<ReturnType<typeof outputOf>>;
beforeAll(async () => {
  const options = { from: 'de', to: 'en', mono: [path('rest.en')], dev: QUICK.dev, threads: 1, rounds: 1 };
  await buildProject(path('p'), [path('few')], options);
  original = await outputOf(path('p'));
});

describe('a job that gains nothing', () => {
  it('says so, plots the trials, and leaves the project as it was', async () => {
    const project = copyOf();
    const before = await projectInfo(project);
    const flags = ['--dev', demoData('dev'), '--tuning-rounds', '1', '--threads', '1', '--report', path('page.html')];
    const args = ['selftrain', project, '--automatic-only', '--words', '40,20', '--rounds', '3', ...flags];
    const { status, stdout } = genrewise(args, demo('test.de'));
    expect(status).toBe(0);
    expect(stdout).toMatch(/Nothing gains on the dev text.* The default system stays "document"\.\n$/);
    expect(stdout.match(/^round \d/gm)).toEqual(['round 1', 'round 1']);
    expect(readFileSync(path('page.html'), 'utf8')).toMatch(/against words added.*<svg/s);
    expect(await projectInfo(project)).toEqual(before);
    expect(await outputOf(project)).toEqual(original);
    expect(readdirSync(project, { recursive: true }).filter((name) => /automatic|\.tmp/.test(`${name}`))).toEqual([]);
  });
});

describe('a stored system', () => {
  let project: string;
  let summary: Awaited<ReturnType<typeof selftrainProject>>;
  beforeAll(async () => {
    project = copyOf();
    summary = await selftrainProject(project, [path('rest.de')], { ...REST, force: true });
  });

  it('has the best of four amounts, each about twice the last', () => {
    const [{ amounts, best, dropped }] = summary.rounds;
    expect(amounts.map(({ words }) => Math.round((8 * words) / amounts[3].words))).toEqual([1, 2, 4, 8]);
    expect(best?.bleu).toBe(Math.max(...amounts.map(({ bleu }) => bleu)));
    expect(automaticPairs(project)).toHaveLength(best?.pairs as number);
    expect(amounts[3].pairs + Object.values(dropped).reduce((sum, lines) => sum + lines)).toBe(1300 - HUMAN_LINES);
  });

  it('changes no other system, even after training', async () => {
    expect(await outputOf(project, { system: 'selftrain' })).not.toEqual(original);
    await trainProject(project, { threads: 1 });
    expect(await outputOf(project, { system: 'document' })).toEqual(original);
  });

  it('gives the same bytes from rebuilt caches, and can be exported', async () => {
    const bare = path('bare');
    cpSync(`${project}/project.sqlite`, `${bare}/project.sqlite`);
    const own = { system: 'selftrain', threads: 1 };
    expect(await outputOf(bare, own)).toEqual(await outputOf(project, own));
    const rowsOf = async (system: string) =>
      (await exportProject(bare, path(system), { system, threads: 1, for: path('rest.de') })).rows;
    expect(await rowsOf('selftrain')).toBeGreaterThan(await rowsOf('document'));
  });

  it('is found again from the stored trials, even if the stored translations are damaged', async () => {
    const copy = copyOf(project);
    const names = readdirSync(`${copy}/cache`, { recursive: true }).filter((name) => `${name}`.endsWith('.sqlite'));
    expect(names).toHaveLength(1);
    truncateSync(`${copy}/cache/${names[0]}`, 10_000);
    expect(await selftrainProject(copy, [path('rest.de')], { ...REST, force: true })).toEqual(summary);
    expect(automaticPairs(copy)).toEqual(automaticPairs(project));
  });

  it('warns once its pairs are removed', async () => {
    const copy = copyOf(project);
    await removeCorpus(copy, 'automatic');
    const warnings: string[] = [];
    await outputOf(copy, { system: 'selftrain', reporter: { ...silentReporter, warn: (text) => warnings.push(text) } });
    expect(warnings).toEqual([expect.stringContaining('automatic pairs were removed')]);
    expect(await outputOf(copy, { system: 'document' })).toEqual(original);
  });

  it('comes out the same from a job that is killed in each stage, and keeps the shards that were done', async () => {
    const copy = copyOf();
    const args = ['selftrain', copy, path('rest.de'), '--docs', REST.docs, '--dev', demoData('dev'), '--force'];
    const start = (threads: string) =>
      launch(process.execPath, [cliPath, ...args, '--tuning-rounds', '1', '--json', '--threads', threads]);
    const cache = `${copy}/cache/${readdirSync(`${copy}/cache`).find((name) => name.startsWith('all-'))}`;
    let seen = 0;
    const hasTranslated = () => {
      const log = readdirSync(cache).find((name) => name.endsWith('.sqlite-wal'));
      if (!log) return false;
      const db = new Database(`${cache}/${log.replace('-wal', '')}`);
      const isReady = db.prepare("SELECT 1 FROM sqlite_schema WHERE name = 'lines'").get();
      seen = isReady ? (db.prepare('SELECT count(*) FROM lines').pluck().get() as number) : 0;
      db.close();
      return seen > 0;
    };

    const translating = start('1');
    await until(hasTranslated, 'a translated shard');
    await translating.stop();
    const trying = start('1');
    await until(() => readdirSync(cache).some((name) => name.startsWith('automatic-')), 'a trial');
    await trying.stop();
    expect(Number(/Resuming: (\d+) of/.exec(trying.stderr)?.[1])).toBeGreaterThanOrEqual(seen);
    expect([automaticPairs(copy), await outputOf(copy)]).toEqual([[], original]);

    const last = start('2');
    expect(await last.ended).toBe(0);
    expect(JSON.parse(last.stdout)).toEqual(summary);
    expect(automaticPairs(copy)).toEqual(automaticPairs(project));
    expect(await projectInfo(copy)).toEqual(await projectInfo(project));
  });
});

describe('a job that gains', () => {
  it('makes its system the default, goes on for a round, and gives the same when run again', async () => {
    // References that a table of automatic pairs alone gave are sure to favour such a table.
    const project = copyOf();
    const options = { ...REST, automaticOnly: true, words: [1000] };
    await selftrainProject(project, [path('rest.de')], { ...options, force: true, words: [990] });
    const references = (await outputOf(project, { system: 'selftrain' }, 'dev.de')).map(({ text }) => text);
    const dev = [folderWith({ 'dev.de': demo('dev.de'), 'dev.en': textOf(references) })('dev')];

    const summary = await selftrainProject(project, [path('rest.de')], { ...options, dev, rounds: 2 });
    expect(summary).toMatchObject({ improved: true, system: 'selftrain', defaultSystem: 'selftrain' });
    expect(summary.rounds).toHaveLength(2);
    expect(automaticPairs(project)).toHaveLength(summary.best?.pairs as number);
    const before = [await outputOf(project), await projectInfo(project)];
    expect(await selftrainProject(project, [path('rest.de')], { ...options, dev, rounds: 2 })).toEqual(summary);
    expect([await outputOf(project), await projectInfo(project)]).toEqual(before);

    await removeCorpus(project, 'automatic');
    await expect(openSystem(project)).rejects.toThrow('has only automatic pairs, and those were removed');
  });
});

describe('input', () => {
  const sentences = linesOf(path('rest.de')).slice(0, 6);
  const run = async (files: string[]) => {
    const project = copyOf();
    const summary = await selftrainProject(project, files, { ...QUICK, words: [1e6], force: true });
    return { project, summary, sources: automaticPairs(project).map((row) => row[2]) };
  };

  it('loses tables, lists, repeats, known lines and unknown words, and keeps the links of the decoder', async () => {
    const unfit = ['1 2 3 Tore', 'Ulm, Kiel, Bonn, Jena, Hof', sentences[0].toUpperCase(), '', 'Ja'];
    const known = [demo('dev.de', 0, 1), demo('train.de', 0, 1)].join('');
    const translated = [...sentences, 'Xq zq wq vq.'];
    const file = folderWith({ text: textOf([...translated, ...unfit]) + known });
    const { project, summary, sources } = await run([file('text')]);
    const { unknownWords, faulty, ...others } = summary.rounds[0].dropped;
    expect(others).toEqual({ short: 1, long: 0, table: 1, list: 1, duplicate: 1, known: 2 });
    expect(sentences).toEqual(expect.arrayContaining(sources));
    expect(sources.length + unknownWords + faulty).toBe(translated.length);

    await exportCorpus(project, { label: 'automatic', out: file('out'), alignment: file('out.links') });
    const decoded = await translateLines(await openSystem(path('p')), translated, { details: true });
    const kept = decoded.filter((_, at) => sources.includes(translated[at]));
    expect(automaticPairs(project).map((row) => row[3])).toEqual(kept.map(({ text }) => text));
    expect(linesOf(file('out.links'))).toEqual(
      kept.map(({ details }) => details?.links.map((link) => `${link >> 16}-${link & 0xffff}`).join(' ')),
    );
  });

  it('may be zipped, from Windows, JSON Lines or a folder', async () => {
    const file = folderWith({
      'plain.de': textOf(sentences),
      'windows.de.gz': gzipSync(Buffer.from(`\uFEFF${sentences.join('\r\n')}`, 'utf16le')),
      'texts.jsonl': textOf([JSON.stringify({ id: '__proto__', text: sentences.join('\n') })]),
      'folder/a.txt': textOf(sentences),
    });
    const { sources } = await run([file('plain.de')]);
    expect(sources).not.toEqual([]);
    for (const name of ['windows.de.gz', 'texts.jsonl', 'folder']) {
      expect((await run([file(name)])).sources).toEqual(sources);
    }
  });

  it('may hold nothing to train on', async () => {
    expect((await run([folderWith({ empty: '' })('empty')])).summary).toMatchObject({ best: null, system: null });
  });

  it.each([
    [[path('missing.de')], {}, 'no such file'],
    [[path('few.de')], { docs: REST.docs }, /few\.de.*rest\.docs|rest\.docs.*few\.de/],
    [[path('few.de'), path('rest.de')], { docs: REST.docs }, '--docs describes the lines of one text file'],
    [[path('rest.de')], { report: path('rest.de') }, 'is also an input'],
    [[path('rest.de')], { name: 'document' }, 'was not made by selftrain'],
    [[path('rest.de')], { system: 'other' }, 'no system is named "other"'],
    [[path('rest.de')], { dev: [] }, 'name a dev set with --dev'],
  ])('is refused: %#', async (files, options, message) => {
    await expect(selftrainProject(path('p'), files, { ...QUICK, ...options })).rejects.toThrow(message);
    expect(existsSync(path('p', 'selftrain-input.tmp'))).toBe(false);
  });

  it('needs only an imported project', async () => {
    await importCorpora(path('new'), [path('few')], { from: 'de', to: 'en' });
    const summary = await selftrainProject(path('new'), [demoData('test.de')], { ...QUICK, words: [50] });
    expect(summary.start.name).toBe('document');
  });
});
