import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { expect, it } from 'vitest';
import { taggerPath } from '../../../src/genre/tagger/model.js';
import { GenreTagger, learnGenres, loadTagger, tagDocuments } from '../../../src/index.js';
import { withProject } from '../../../src/project/database/project.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { folderWith, genrewise } from '../../support/index.js';
import { FRENCH, jsonLines, parseLines, sampleDocuments } from './samples.js';

const documents = sampleDocuments(8);
const corpus = jsonLines(documents);
const BUNDLED_NAMES: Record<string, string> = { news: 'news', chat: 'conversation', recipe: 'instruction' };
const expected = documents.map(({ id, genre }) => ({ id, genre: BUNDLED_NAMES[genre] }));

it('bundles a small tagger for English and German that declines other text', () => {
  expect(statSync(taggerPath()).size).toBeLessThan(10e6);
  const tagger = new GenreTagger(loadTagger());
  const genreOf = (text: string) => tagger.tag(text).genre;
  expect(
    genreOf('Der Auftragnehmer haftet gemäß § 7 Absatz 2 nur für Schäden, soweit diese auf Vorsatz beruhen.'),
  ).toBe('legal');
  expect(genreOf('Datei öffnen\nSpeichern unter …\nEinstellungen\nOrdner %s konnte nicht gelöscht werden')).toBe(
    'software',
  );
  expect(genreOf('She looked at him for a long moment. "You never told me," she whispered, and turned away.')).toBe(
    'fiction',
  );
  const dutch = 'De gemeente heeft gisteren besloten dat het nieuwe zwembad volgend jaar wordt gebouwd.';
  for (const text of [FRENCH, dutch]) expect(tagger.tag(text).reason).toBe('unfamiliar language');
  expect(tagger.tag('Thanks a lot').reason).toBe('too few words');
});

it('prints a JSON line per document of standard input', () => {
  const { status, stdout, stderr } = genrewise(['tag'], corpus);
  expect(status).toBe(0);
  expect(parseLines(stdout)).toMatchObject(
    expected.map((tag) => ({ ...tag, confidence: expect.any(Number), lang: 'en' })),
  );
  expect(stderr).toMatch(/conversation +8 +33\.3%/);
});

it('writes CSV that starts no formula, and a table with no control characters', async () => {
  const ids = ['=1+1', '@a', '-2', '+3', 'a,"b"\u001b'];
  const path = folderWith({ 'in.jsonl': jsonLines(ids.map((id) => ({ id, text: documents[0].text }))) });
  await tagDocuments([path('in.jsonl')], { out: path('tags.csv'), explain: true });
  const rows: string[][] = parse(readFileSync(path('tags.csv')));
  expect(rows.map(([id]) => id)).toEqual(['id', "'=1+1", "'@a", "'-2", "'+3", ids[4]]);
  expect(rows.flat().filter((cell) => /^[-=+@]/.test(cell))).toEqual([]);
  await tagDocuments([path('in.jsonl')], { out: path('tags.txt'), format: 'table' });
  expect(readFileSync(path('tags.txt'), 'utf8')).toMatch(/^news +[01]\.\d\d {2}a,"b"\uFFFD$/m);
});

it('names a damaged file with its line, tags the others and exits with 1', () => {
  const path = folderWith({
    'a.txt': documents[0].text,
    'b.jsonl': '{"text":"ok"}\n{"text":\n',
    'c.txt': documents[8].text,
  });
  const { status, stdout, stderr } = genrewise(['tag', path(), '--quiet']);
  expect(status).toBe(1);
  expect(stderr).toContain('b.jsonl:2');
  const genres = parseLines(stdout)
    .filter(({ id }) => id.endsWith('.txt'))
    .map(({ genre }) => genre);
  expect(genres).toEqual(['news', 'conversation']);
});

it('leaves nothing half written when the only input is damaged late', async () => {
  const long = jsonLines([{ text: `${documents[0].text}${' '.repeat(300_000)}` }]).repeat(26);
  const path = folderWith({ 'in.json': `[\n${long}{"text":\n`, 'tags.jsonl': 'before' });
  const options = { out: path('tags.jsonl'), split: path('split'), project: path('project'), threads: 1 };
  await expect(tagDocuments([path('in.json')], options)).rejects.toThrow('in.json:28');
  expect(readFileSync(path('tags.jsonl'), 'utf8')).toBe('before');
  expect(readdirSync(path(), { recursive: true }).sort()).toEqual(['in.json', 'split', 'tags.jsonl']);
});

it('gives the same tags in the same order on two threads', async () => {
  const padded = sampleDocuments(20).map(({ id, text }) => ({ id, text: text + ' '.repeat(140_000) }));
  const path = folderWith({ 'in.jsonl': jsonLines(padded) });
  const [one, two] = await Promise.all([1, 2].map((threads) => tagDocuments([path('in.jsonl')], { threads })));
  expect(two.tags).toEqual(one.tags);
  expect(two.tags?.map(({ id }) => id)).toEqual(padded.map(({ id }) => id));
});

it('refuses outputs that would replace or join the input', async () => {
  const path = folderWith({ 'in/a.jsonl': corpus });
  await expect(tagDocuments([path('in')], { out: path('in/a.jsonl') })).rejects.toThrow(/input/);
  await expect(tagDocuments([path('in')], { split: path('in/parts') })).rejects.toThrow('inside the input folder');
  await expect(tagDocuments([path('in')], { out: path('x'), report: path('x') })).rejects.toThrow('two outputs');
  await expect(tagDocuments([path('in')], { out: path('in') })).rejects.toThrow(/input/);
  await expect(tagDocuments([path('in/a.jsonl')], { out: path('in') })).rejects.toThrow('is a folder');
  expect(readFileSync(path('in/a.jsonl'), 'utf8')).toBe(corpus);
});

it('splits a corpus without losing text or leaving the folder', async () => {
  const names: Record<string, string> = { news: '../a', chat: 'a', recipe: '/A/' };
  const path = folderWith({
    'in.jsonl': jsonLines(documents.map((record) => ({ ...record, genre: names[record.genre] }))),
  });
  await learnGenres([path('in.jsonl')], { out: path('model') });
  const options = { model: path('model'), split: path('parts') };
  await tagDocuments([path('in.jsonl')], options);
  const files = readdirSync(path('parts')).sort();
  expect(files).toEqual(['a-2.jsonl', 'a-3.jsonl', 'a.jsonl']);
  const texts = files.flatMap((file) => parseLines(readFileSync(path('parts', file), 'utf8')).map(({ text }) => text));
  expect(texts.sort()).toEqual(documents.map(({ text }) => text).sort());
  expect(existsSync(path('a.jsonl'))).toBe(false);
  await expect(tagDocuments([path('in.jsonl')], options)).rejects.toThrow('already exists');
});

it('stores tags in a project, once however often it is run', async () => {
  const path = folderWith({ 'in.jsonl': corpus });
  for (let run = 0; run < 2; run++) await tagDocuments([path('in.jsonl')], { project: path('project') });
  const query =
    'SELECT name AS id, genres.genre FROM genres JOIN documents ON documents.id = document_id ORDER BY document_id';
  expect(await withProject(path('project'), {}, ({ db }) => db.prepare(query).all())).toEqual(expected);
});

it('discovers the styles of unlabelled documents, also from a pipe', async () => {
  const unlabelled = jsonLines(documents.map(({ id, text }) => ({ id, text })));
  const path = folderWith({ 'in.jsonl': unlabelled });
  const { tags = [], groups = [] } = await tagDocuments([path('in.jsonl')], { discover: 3 });
  expect(new Set(tags.map(({ genre }) => genre)).size).toBe(3);
  expect(new Set(tags.map(({ id, genre }) => `${id.split('-')[0]} ${genre}`)).size).toBe(3);
  expect(groups.find(({ examples }) => examples[0].startsWith('chat'))?.words).toContain('"you"');
  expect(parseLines(genrewise(['tag', '--discover', '3'], unlabelled).stdout)).toEqual(tags);
  await expect(tagDocuments([path('in.jsonl')], { discover: 30 })).rejects.toThrow('found 24');
});

describeInBrowser('the page', () => {
  it('shows the mix, the signals and a dot per document, and keeps ids as text', async () => {
    const hostile = { id: '<img src=x onerror=alert(1)>', text: `<script>alert(1)</script> ${documents[0].text}` };
    const path = folderWith({ 'in.jsonl': corpus + jsonLines([hostile]) });
    await tagDocuments([path('in.jsonl')], { report: path('page.html') });
    const { page, problems } = await openPage(path('page.html'));
    expect(await page.locator('h2').allTextContents()).toEqual([
      'Genre mix',
      'Signals by genre',
      'Map of the documents',
      'Documents',
    ]);
    expect(await page.locator('#section-3 circle').count()).toBe(25);
    expect(await page.locator('#section-4').textContent()).toContain(hostile.id);
    expect(await page.locator('img').count()).toBe(0);
    expect(problems).toEqual([]);
  });
});

it('keeps the other fields of records and rows when it splits', async () => {
  const text = 'Preheat the oven then mix the flour with the eggs and sugar and bake it well.';
  const path = folderWith({
    'in/a.json': `{"id": 7, "text": "${text}", "confidence": "low",\n "meta": {\n"post": 1234567890123456789012}}`,
    'in/b.csv': `id,url,text\nb,https://example.org/b,${text}\n`,
  });
  await tagDocuments([path('in')], { split: path('parts') });
  const written = readFileSync(path('parts', 'instruction.jsonl'), 'utf8');
  const tag = { genre: 'instruction', confidence: expect.any(Number), text };
  expect(parseLines(written)).toMatchObject([
    { id: '7', ...tag, input_confidence: 'low', meta: { post: expect.any(Number) } },
    { id: 'b', ...tag, url: 'https://example.org/b' },
  ]);
  expect(written).toContain('"post": 1234567890123456789012');
});
