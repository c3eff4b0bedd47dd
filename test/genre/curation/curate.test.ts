import { existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parse } from 'csv-parse/sync';
import { asyncBufferFromFile, parquetMetadataAsync, parquetReadObjects } from 'hyparquet';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, it } from 'vitest';
import { collect } from '../../../src/core/read.js';
import { readCorpus } from '../../../src/formats/corpus.js';
import { tagDocuments } from '../../../src/index.js';
import { tmxWith } from '../../formats/support.js';
import { folderWith, genrewise } from '../../support/index.js';
import { FRENCH, jsonLines, parseLines, sampleDocuments } from '../tagger/samples.js';

const pages = (perGenre: number) => sampleDocuments(perGenre).map(({ id, text }) => ({ id, text }));
const documents = pages(4);
const [{ text }] = documents;
const linesOf = (path: string) => parseLines(readFileSync(path, 'utf8'));
const rowsOf = async (path: string) => parquetReadObjects({ file: await asyncBufferFromFile(path) });

describe('whole records', () => {
  const input = [
    `{"id":1,"content":${JSON.stringify(text)},"genre":"mine","n":1,"meta":{"post":9007199254740993}}`,
    '{"id":2,"content":"tab\\there\\n=1","n":2.5,"meta":{"tags":["a"]},"late":true}',
  ].join('\n');
  const written = async (name: string, options = {}) => {
    const path = folderWith({ 'in.jsonl': input });
    await tagDocuments([path('in.jsonl')], { out: path(name), ...options });
    expect(readdirSync(path())).toHaveLength(2);
    return path(name);
  };

  it('go to JSON Lines, unless tags alone are asked for', async () => {
    const file = await written('out.jsonl');
    expect(linesOf(file)[0]).toMatchObject({ id: 1, genre: 'news', lang: 'en', input_genre: 'mine', content: text });
    expect(readFileSync(file, 'utf8')).toContain('9007199254740993');
    expect(linesOf(await written('out.jsonl', { records: false }))[0]).not.toHaveProperty('content');
  });

  it('go to Parquet, with columns wide enough for all', async () => {
    expect(await rowsOf(await written('out.parquet'))).toMatchObject([
      { id: 1n, genres: ['news'], n: 1, meta: { post: 9007199254740993n }, late: null },
      { genre: 'unknown', confidence: 0, n: 2.5, meta: { tags: ['a'] }, late: true },
    ]);
  });

  it('go to TSV', async () => {
    const rows = parse(readFileSync(await written('out.tsv')), { delimiter: '\t', columns: true });
    expect(rows).toMatchObject([
      { content: text, late: '' },
      { content: 'tab\there\n=1', meta: '{"tags":["a"]}' },
    ]);
  });

  it('go under no name of another format', () => expect(written('out.xlsx')).rejects.toThrow('cannot write .xlsx'));

  it('keep the types that they had in Parquet', async () => {
    const columnData = [
      { name: 'text', data: [text] },
      { name: 'count', data: [7], type: 'INT32' as const },
      { name: 'seen', data: [new Date(-1234)], type: 'TIMESTAMP' as const },
    ];
    const path = folderWith({ 'in.parquet': Buffer.from(parquetWriteBuffer({ columnData })) });
    await tagDocuments([path('in.parquet')], { out: path('out.parquet') });
    expect(await rowsOf(path('out.parquet'))).toMatchObject([{ text, count: 7, seen: new Date(-1234) }]);
    const { schema } = await parquetMetadataAsync(await asyncBufferFromFile(path('out.parquet')));
    expect(schema.find(({ name }) => name === 'count')?.type).toBe('INT32');
  });
});

it.each([
  ['stem', { 'stem.de': 'ja\nnein\n', 'stem.en': 'yes\nno\n' }],
  ['a.tmx', { 'a.tmx': tmxWith({ de: 'ja', en: 'yes' }, { en: 'no', de: 'nein' }) }],
  ['a.en-de.csv', { 'a.en-de.csv': 'source,target\nyes,ja\nno,nein\n' }],
  ['a.jsonl', { 'a.jsonl': '{"translation":{"de":"ja","en":"yes"}}\n{"translation":{"de":"nein","en":"no"}}' }],
])('the parallel corpus %s is still one afterwards', async (name, files) => {
  const path = folderWith(files);
  await tagDocuments([path(name)], { lang: 'en', out: path('out.jsonl'), split: path('parts') });
  for (const file of [path('out.jsonl'), path('parts', 'unknown.jsonl')]) {
    expect(await collect(readCorpus(file, { from: 'de', to: 'en' }))).toMatchObject([
      { source: 'ja', target: 'yes' },
      { source: 'nein', target: 'no' },
    ]);
  }
});

it('drops documents for a reason each, and can write them aside', async () => {
  const path = folderWith({
    'in.jsonl': jsonLines([...documents, { text: FRENCH }, { text: 'It is over there now' }]),
  });
  const options = { dropLang: ['fr'], drop: ['news'], minConfidence: 0.01, dropped: path('dropped.jsonl') };
  const { counts, tags } = await tagDocuments([path('in.jsonl')], options);
  expect(counts).toEqual({ read: 14, kept: 8, dropped: { genre: 4, language: 1, 'low confidence': 1 } });
  expect(tags).toHaveLength(8);
  expect(linesOf(path('dropped.jsonl')).slice(-2)).toMatchObject([{ text: FRENCH, dropped: 'language' }, {}]);
  await expect(tagDocuments([path('in.jsonl')], { keep: ['nwes'] })).rejects.toThrow('no genre "nwes"');
});

describe('a sample', () => {
  const tagged = Array.from({ length: 3000 }, (_, id) => {
    return {
      id,
      genre: id % 10 === 0 ? 'forum' : 'news',
      confidence: 0.9,
      lang: 'en',
      text: 'word '.repeat(1 + (id % 7)),
    };
  });
  const draw = async (options: object) => {
    const path = folderWith({ 'in.jsonl': jsonLines(tagged) });
    const { counts } = await tagDocuments([path('in.jsonl')], { tagged: true, out: path('out.jsonl'), ...options });
    const kept = linesOf(path('out.jsonl'));
    expect(counts).toEqual({
      read: 3000,
      kept: kept.length,
      dropped: { 'not drawn for the sample': 3000 - kept.length },
    });
    expect(kept).toEqual(kept.map(({ id }) => tagged[id]));
    return kept;
  };
  const wordsOf = (kept: typeof tagged, genre: string) =>
    kept.reduce((sum, record) => sum + (record.genre === genre ? record.text.length / 5 : 0), 0);

  it('meets the mix and the budget to within a document, from all over the input', async () => {
    const options = { mix: { news: 3, forum: 1 }, words: 2000 };
    const kept = await draw(options);
    expect(1500 - wordsOf(kept, 'news')).toBeOneOf([0, 1, 2, 3, 4, 5, 6]);
    expect(500 - wordsOf(kept, 'forum')).toBeOneOf([0, 1, 2, 3, 4, 5, 6]);
    expect(kept.filter(({ id }) => id < 1500).length / kept.length).toBeCloseTo(0.5, 0.8);
    expect(await draw(options)).toEqual(kept);
    expect(await draw({ ...options, seed: 2 })).not.toEqual(kept);
  });

  it('keeps the mix when a genre runs short', async () => {
    const kept = await draw({ mix: { news: 1, forum: 1 }, words: 1e6 });
    expect(wordsOf(kept, 'forum')).toBe(wordsOf(tagged, 'forum'));
    expect(wordsOf(kept, 'forum') - wordsOf(kept, 'news')).toBeOneOf([0, 1, 2, 3, 4, 5, 6]);
  });
});

it('sets bad records aside with their lines, and exits with 1', () => {
  const good = JSON.stringify({ text });
  const bad = ['{"text": "cut', '{"text":"caf\xe9"}', '{"url":"x"}', '{"text":[]}'];
  const path = folderWith({ 'in.jsonl': Buffer.from([bad[0], good, ...bad.slice(1), good].join('\n'), 'latin1') });
  const { status, stdout } = genrewise(['tag', path('in.jsonl'), '--out', path('out.jsonl'), '--json']);
  expect(status).toBe(1);
  expect(JSON.parse(stdout).counts).toEqual({ read: 6, kept: 2, dropped: { 'bad record': 4 } });
  expect(linesOf(path('out.jsonl'))).toHaveLength(2);
  const rejects = linesOf(path('out.jsonl.rejects.jsonl'));
  expect(rejects.map(({ line }) => line)).toEqual([1, 3, 4, 5]);
  expect(rejects.map(({ record, base64 }) => (base64 ? atob(base64) : record))).toEqual(bad);
});

it('gives a folder of shards for one, and does again only what is unfinished or changed', async () => {
  const zipped = gzipSync(jsonLines(documents));
  const path = folderWith({
    'in/a.jsonl': `${jsonLines(documents)}{"text":\n`,
    'in/b/c.jsonl.gz': zipped.subarray(0, -20),
    'in/d.jsonl': jsonLines(documents),
  });
  const run = (options = {}) => tagDocuments([path('in')], { out: path('out'), keep: ['news'], ...options });
  expect((await run()).shards).toEqual({ written: 2, resumed: 0, failed: 1 });
  expect(existsSync(path('out/b/c.jsonl.gz'))).toBe(false);

  const { ino } = statSync(path('out/a.jsonl'));
  writeFileSync(path('in/b/c.jsonl.gz'), zipped);
  rmSync(path('out/d.jsonl'));
  expect(await run()).toMatchObject({
    shards: { written: 2, resumed: 1, failed: 0 },
    counts: { read: 37, kept: 12, dropped: { genre: 24, 'bad record': 1 } },
    failures: [{ file: path('in/a.jsonl'), line: 13 }],
  });
  expect(statSync(path('out/a.jsonl')).ino).toBe(ino);
  expect(gunzipSync(readFileSync(path('out/b/c.jsonl.gz')))).toEqual(readFileSync(path('out/d.jsonl')));
  expect(linesOf(path('out/.rejects.jsonl'))).toMatchObject([{ line: 13, record: '{"text":' }]);
  expect((await run({ keep: ['instruction'] })).shards).toEqual({ written: 3, resumed: 0, failed: 0 });
  await expect(tagDocuments([path('in/d.jsonl')], { out: `${path('in')}/` })).rejects.toThrow('also an input');
});
