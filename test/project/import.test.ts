import { existsSync, readdirSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { importCorpora } from '../../src/project/corpora/import.js';
import { removeCorpus } from '../../src/project/corpora/remove.js';
import { saveAnalysedDocuments } from '../../src/project/database/document-features.js';
import { projectInfo } from '../../src/project/database/info.js';
import { withProject } from '../../src/project/database/project.js';
import { MAX_SIDE_BYTES, sizeWatcher } from '../../src/project/database/size-limit.js';
import { getSystem, saveSystem } from '../../src/project/database/systems.js';
import { holdOutDevSet, readDevSet } from '../../src/project/dev/held-out.js';
import { folderWith, genrewise } from '../support/index.js';
import { deEn, query, recorder, sampleStem } from './sample.js';

const numbered = (count: number, text: string) => Array.from({ length: count }, (_, at) => `${text} ${at}\n`).join('');

describe('import', () => {
  it('counts empty and over-long pairs as skipped and keeps line numbers', async () => {
    const path = folderWith({
      'a.de': `eins\n\n${'wort '.repeat(251)}\n${'wort '.repeat(250)}\n${'a, '.repeat(126)}\nzwei\n`,
      'a.en': 'one\nHouse\nlong\nlongest\ncommas\n\u200f \n',
    });
    await importCorpora(path('p'), [path('a')], deEn);
    expect(await projectInfo(path('p'))).toMatchObject({ documents: 1, segments: 2, skipped: 4, systems: [] });
    expect(query(path('p'), 'SELECT line, skipped FROM pairs').join(' ')).toBe('1, 2,empty 3,long 4, 5,long 6,empty');
  });

  it('refuses a side that is too large before reading it, and makes no project', async () => {
    const path = folderWith({ 'a.de': 'Haus\n', 'a.en': 'house\n' });
    truncateSync(path('a.en'), MAX_SIDE_BYTES + 1);
    await expect(importCorpora(path('p'), [path('a')], deEn)).rejects.toThrow(/a\.en.*too much text.*1\.5 GB/);
    expect(existsSync(path('p'))).toBe(false);
  });

  it('counts the text that a project already holds towards its limit', async () => {
    const path = folderWith({ 'a.de': 'Bär\n', 'a.en': 'bear\n' });
    await importCorpora(path('p'), [path('a')], deEn);
    await withProject(path('p'), {}, ({ db }) => {
      const check = sizeWatcher(db, 'more.tsv.gz');
      const row = (bytes: number, line: number) => ({ source: 'x'.repeat(bytes), target: '', line });
      check([...new Array(MAX_SIDE_BYTES / 1e6 - 1).fill(row(1e6, 1)), row(1e6 - 4, 2)]);
      expect(() => check([row(1, 3)])).toThrow(/more\.tsv\.gz:3.*too much text/);
    });
  });

  it('adds nothing for the same text under another name, format or line end', async () => {
    const path = folderWith({
      'a.de': 'Haus\nBaum\n',
      'a.en': 'house\ntree\n',
      'b.tsv.gz': gzipSync('\ufeffHaus\thouse\r\nBaum\ttree'),
    });
    const imported = await importCorpora(path('p'), [path('a'), path('b.tsv.gz')], deEn);
    expect(imported.map(({ duplicateOf }) => duplicateOf)).toEqual([undefined, 'a']);
    const { reporter, warnings } = recorder();
    await importCorpora(path('p'), [path('a')], { label: 'other', reporter });
    expect(warnings).toEqual([expect.stringContaining('remove-corpus')]);
    expect(await projectInfo(path('p'))).toMatchObject({ segments: 2, labels: [{ label: 'a' }] });
  });

  it('leaves nothing behind when the first import fails, and changes nothing when a later one does', async () => {
    const path = folderWith({
      ...sampleStem('a', 20),
      ...sampleStem('b', 20, 2),
      'c.de': 'x\ny\nz\n',
      'c.en': 'x\ny\n',
    });
    await expect(importCorpora(path('new', 'p'), [path('a'), path('c')], deEn)).rejects.toThrow(/c\.de.*3.*c\.en.*2/);
    expect(existsSync(path('new'))).toBe(false);
    await importCorpora(path('p'), [path('a')], deEn);
    const before = await projectInfo(path('p'));
    await expect(importCorpora(path('p'), [path('b'), path('c')], deEn)).rejects.toThrow();
    expect(await projectInfo(path('p'))).toEqual(before);
    expect(readdirSync(path('p'))).toEqual(['project.lock', 'project.sqlite']);
  });

  it('refuses other languages, other tokenisation and text with no usable pair', async () => {
    const path = folderWith({ 'a.tsv': 'Haus\thouse\n', 'b.tsv': 'Baum\ttree\n', 'e.de': '\n', 'e.en': 'x\n' });
    const add = (file: string, options: object) => importCorpora(path('p'), [path(file)], options);
    await expect(add('a.tsv', {})).rejects.toThrow('--from and --to');
    await add('a.tsv', { from: 'de', to: 'en-GB' });
    await expect(add('b.tsv', { from: 'en', to: 'de' })).rejects.toThrow('translates de to en-GB, not en to de');
    await expect(add('b.tsv', { to: 'en-US' })).rejects.toThrow('not de to en-US');
    await expect(add('b.tsv', { tokenized: true })).rejects.toThrow('holds raw text');
    await expect(add('e', deEn)).rejects.toThrow('every pair is empty');
    expect(await add('b.tsv', { from: 'DE', to: 'en' })).toMatchObject([{ segments: 1 }]);
  });

  it.each([
    ['0-0\n1-3\n', /links:2: link 1-3 .* 2 source and 1 target/],
    ['1-3\n', /links: has 1 line, but .* has 2 pairs/],
    ['0-0\n0-0\n0-0\n', /links: has 3 lines, but .* has 2 pairs/],
    ['0-0\n0:0\n', /links:2: "0:0" is not a link/],
  ])('checks the supplied links %j', async (links, message) => {
    const path = folderWith({ 'a.txt': 'c ||| y\na b ||| x\n', links });
    const options = { ...deEn, alignment: path('links') };
    await expect(importCorpora(path('p'), [path('a.txt')], options)).rejects.toThrow(message);
    expect(existsSync(path('p'))).toBe(false);
  });

  it('passes over blank lines after the last links', async () => {
    const path = folderWith({ 'a.txt': 'c ||| y\na b ||| x\n', links: '0-0\r\n\r\n \r\n\r\n' });
    await importCorpora(path('p'), [path('a.txt')], { ...deEn, alignment: path('links') });
    expect(query(path('p'), 'SELECT links FROM supplied_alignments').flat()).toEqual(['0-0', '']);
  });

  it('cuts unmarked text into windows and says so', async () => {
    const path = folderWith({ 'a.de': numbered(60, 'Zeile'), 'a.en': numbered(60, 'line') });
    const { reporter, notes } = recorder();
    await importCorpora(path('p'), [path('a')], { ...deEn, reporter });
    expect(notes.join()).toContain('no document marks was cut into 3 windows');
    expect(query(path('p'), 'SELECT name, segments FROM documents').join(' ')).toBe('a:1,25 a:26,25 a:51,10');
  });

  it('cuts a huge document into windows but counts it once', async () => {
    const path = folderWith({
      'a.de': numbered(630, 'Zeile'),
      'a.en': numbered(630, 'line'),
      'a.docs': 'b\n'.repeat(630),
    });
    await importCorpora(path('p'), [path('a')], deEn);
    expect(await projectInfo(path('p'))).toMatchObject({ documents: 1, segments: 630 });
    const windows = query(path('p'), 'SELECT min(line), count(*) FROM segments GROUP BY document_id');
    expect(windows).toEqual([1, 106, 211, 316, 421, 526].map((first) => [first, 105]));
  });

  it('gathers the lines of a document and keeps any id as text', async () => {
    const docs = '__proto__\t7\nconstructor\t7\n__proto__\t7\n';
    const path = folderWith({ 'a.de': '7\nnull\nc\n', 'a.en': '7\nzero\nc\n', 'a.docs': docs });
    await importCorpora(path('p'), [path('a')], deEn);
    expect(query(path('p'), 'SELECT label, document, segments FROM document_overview')).toEqual([
      ['__proto__', '7', 2],
      ['constructor', '7', 1],
    ]);
    expect(query(path('p'), 'SELECT source FROM pairs').flat()).toEqual(['7', 'null', 'c']);
  });

  it('takes the label from --label, else the genre, else the corpus name, and removes by it', async () => {
    const files = { ...sampleStem('a', 20), ...sampleStem('b', 20, 2), 'x/c.tsv': 'a\tb\n', 'y/c.tsv': 'c\td\n' };
    const path = folderWith(files);
    const labels = async () => (await projectInfo(path('p'))).labels.map(({ label }) => label);
    await importCorpora(path('p'), [path('a'), path('x/c.tsv'), path('y/c.tsv')], deEn);
    await importCorpora(path('p'), [path('b')], { label: 'mine' });
    expect(await labels()).toEqual(['c.tsv', 'c.tsv-2', 'farm', 'mine', 'office']);
    expect(await removeCorpus(path('p'), 'farm')).toEqual({ documents: 1, segments: 10 });
    await removeCorpus(path('p'), 'b');
    expect(await labels()).toEqual(['c.tsv', 'c.tsv-2', 'office']);
    expect(query(path('p'), 'SELECT count(*) FROM segments')).toEqual([[12]]);
    await expect(removeCorpus(path('p'), 'b')).rejects.toThrow('there are: a, c.tsv');
    expect(await importCorpora(path('p'), [path('b')])).toMatchObject([{ segments: 20 }]);
  });

  it('warns of text that is already escaped, and keeps it as it came', async () => {
    const path = folderWith({ 'a.de': 'R&D [1]\ngeht &apos;s\n', 'a.en': '&amp;\nit &apos;s\n' });
    const { reporter, warnings } = recorder();
    await importCorpora(path('tokenized'), [path('a')], { ...deEn, tokenized: true, reporter });
    expect(warnings).toEqual([]);
    await importCorpora(path('p'), [path('a')], { ...deEn, reporter });
    expect(warnings).toEqual([expect.stringContaining('--tokenized')]);
    expect(query(path('p'), 'SELECT source, target FROM pairs')[0]).toEqual(['R&D [1]', '&amp;']);
  });

  it('adds a dictionary and target text from the command line', () => {
    const path = folderWith({ 'words.tsv': 'Haus\thouse\nBaum\ttree\n', 'more.en': 'A house.\n\nA tree.\n' });
    const languages = ['--from', 'de', '--to', 'en'];
    expect(genrewise(['import', path('p'), path('words.tsv'), '--dictionary', ...languages]).status).toBe(0);
    expect(genrewise(['import', path('p'), '--mono', path('more.en')]).stderr).toContain('2 lines; 1 skipped');
    expect(JSON.parse(genrewise(['info', path('p'), '--json']).stdout)).toMatchObject({
      segments: 2,
      skipped: 0,
      corpora: [{ kind: 'dictionary' }, { kind: 'monolingual', segments: 2 }],
    });
    expect(genrewise(['import', path('p')]).status).toBe(2);
  });
});

describe('a held-out dev set', () => {
  const holdOut = async (lines: number, seed?: number) => {
    const path = folderWith(sampleStem('a', lines));
    await importCorpora(path('p'), [path('a')], deEn);
    const documents = await withProject(path('p'), { write: true }, (project) => holdOutDevSet(project, { seed }));
    expect(await withProject(path('p'), {}, readDevSet)).toEqual(documents);
    return documents;
  };

  it('is a tenth of a small corpus, in whole documents of every label, chosen by the seed', async () => {
    const documents = await holdOut(400);
    const sizes = documents.map(({ label, source }) => `${label} ${source.length}`);
    expect(sizes.sort()).toEqual(['farm 10', 'farm 10', 'office 10', 'office 10']);
    expect(await holdOut(400, 1)).toEqual(documents);
    expect(await holdOut(400, 2)).not.toEqual(documents);
  });

  it('stops at about 2,000 pairs', async () => {
    expect((await holdOut(24_000)).length).toBeCloseTo(200, -1);
  });

  it('needs two documents', async () => {
    expect(await holdOut(20)).toHaveLength(1);
    await expect(holdOut(10)).rejects.toThrow('--dev');
  });
});

describe('systems and findings', () => {
  it('keeps the first system as the default until another is made so', async () => {
    const path = folderWith();
    const system = (name: string, weight: number) => ({ name, method: 'vsm', recipe: {}, weights: { lm: [weight] } });
    await withProject(path('p'), { create: true }, (project) => {
      expect(() => getSystem(project)).toThrow('no system yet');
      saveSystem(project, system('7', 1));
      saveSystem(project, system('b', 2));
      saveSystem(project, system('7', 0.1));
      expect(getSystem(project)).toEqual(system('7', 0.1));
      saveSystem(project, system('b', 3), { makeDefault: true });
      expect(getSystem(project).name).toBe('b');
      expect(() => getSystem(project, 'c')).toThrow('there are: 7, b');
    });
    expect(query(path('p'), 'SELECT system, feature, weight FROM system_weights').join(' ')).toBe('7,lm,0.1 b,lm,3');
  });

  it('joins what separate runs found about one outside document', async () => {
    const path = folderWith();
    for (const found of [{ tag: { genre: 'news', confidence: 0.5 } }, { topics: [0.25, 0.75] }]) {
      await withProject(path('p'), { create: true }, (project) =>
        saveAnalysedDocuments(project, [{ id: 'd', file: 'f', ...found }]),
      );
    }
    const sql = 'SELECT tagged_genre, topic, proportion FROM document_overview JOIN document_topics USING (id)';
    expect(query(path('p'), sql).join(' ')).toBe('news,0,0.25 news,1,0.75');
  });
});
