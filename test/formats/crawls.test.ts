import { readFileSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/read.js';
import { writeOutput } from '../../src/core/write.js';
import { readDocuments } from '../../src/formats/documents.js';
import { textOfHtml } from '../../src/formats/readers/html.js';
import { folderWith } from '../support/index.js';
import { fileWith } from './support.js';

const textsIn = async (path: string, options = {}) =>
  (await collect(readDocuments([path], options))).map(({ text }) => text);
const ENGLISH = 'The ferry leaves the island twice a day in summer, and the crossing takes about forty minutes.';
const GERMAN = 'Die Fähre verlässt die Insel im Sommer zweimal am Tag, und die Überfahrt dauert etwa vierzig Minuten.';

function warcRecord(type: string, mediaType: string, ...parts: (string | Buffer)[]) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const head = `WARC/1.1\r\nWARC-Target-URI: http://example.org/да\r\nWARC-Type: ${type}\r\nContent-Type: ${mediaType}\r\nContent-Length: ${body.length}\r\n\r\n`;
  return Buffer.concat([Buffer.from(head), body, Buffer.from('\r\n\r\n')]);
}
const response = (head: string, body: string | Buffer) =>
  warcRecord('response', 'application/http', `HTTP/1.1 ${head}\r\n\r\n`, body);

describe('WARC', () => {
  const crawl = Buffer.concat([
    warcRecord('warcinfo', 'application/warc-fields', 'software: none\r\n'),
    response('200 OK\r\ncontent-type: text/html; charset=koi8-r', Buffer.from([0xc4, 0xc1])),
    response('200 OK\r\nContent-Type: text/html\r\nContent-Encoding: gzip', gzipSync('<p>zipped')),
    response('200 OK\r\nContent-Type: text/html\r\nTransfer-Encoding: chunked', '2\r\nin\r\n6\r\n parts\r\n0\r\n\r\n'),
    response('404 Not Found\r\nContent-Type: text/html', 'gone'),
    warcRecord('conversion', 'text/plain', 'a <b> c'),
    response('200 OK\r\nContent-Type: image/png', 'not really a picture'),
  ]);

  test('gives pages as a browser gets them, and says what it passes over', async () => {
    const skipped: string[] = [];
    const texts = await textsIn(fileWith('a.warc', crawl), { onSkip: (reason) => skipped.push(reason) });
    expect(texts).toEqual(['да', 'zipped', 'in parts', 'a <b> c']);
    expect(skipped).toEqual(['HTTP error or redirect', 'not HTML or text']);
  });

  test('keeps the address of a page', async () => {
    const [{ records = [] }] = await collect(readDocuments([fileWith('a.warc', crawl)], { keepFields: true }));
    expect(records[0].fields).toContainEqual(['url', '"http://example.org/да"']);
  });

  test('is refused if it is cut short, or is something else', async () => {
    await expect(textsIn(fileWith('a.warc', crawl.subarray(0, -10)))).rejects.toThrow('record 7 is truncated');
    await expect(textsIn(fileWith('a.wet', 'Some text\n\nMore'))).rejects.toThrow('does not start with');
  });
});

test('Zstandard is read in every frame, and refused if cut short', async () => {
  const path = folderWith({});
  await writeOutput(path('a.jsonl.zst'), ['{"text":"a"}\n']);
  const frame = readFileSync(path('a.jsonl.zst'));
  expect(frame.readUInt32LE()).toBe(0xfd2fb528);
  writeFileSync(path('a.jsonl.zst'), Buffer.concat(Array(3000).fill(frame)));
  expect(await textsIn(path('a.jsonl.zst'))).toHaveLength(3000);
  writeFileSync(path('a.jsonl.zst'), Buffer.concat([frame, frame.subarray(0, -3)]));
  await expect(textsIn(path('a.jsonl.zst'))).rejects.toThrow('truncated');
});

test('Parquet is read in every row group', async () => {
  const bytes = parquetWriteBuffer({ columnData: [{ name: 'content', data: ['a', 'b', 'c'] }], rowGroupSize: 2 });
  expect(await textsIn(fileWith('a.parquet', Buffer.from(bytes)))).toEqual(['a', 'b', 'c']);
  await expect(textsIn(fileWith('a.parquet', 'text\na\nb\nc\n'))).rejects.toThrow('cannot be read as Parquet');
});

describe('the text of a record', () => {
  test.each([
    ['a.jsonl', JSON.stringify({ source: 'forum-dump', raw: ENGLISH }), 'raw'],
    ['b.jsonl', JSON.stringify({ message: 'fetched on the second try', raw: ENGLISH }), 'raw'],
    ['c.jsonl', JSON.stringify({ page: { body: ENGLISH } }), 'page.body'],
    ['a.tsv', `id\tcomment\tFull page\n1\tok\t${ENGLISH}\n`, 'Full page'],
  ])('is asked for when %s leaves it unclear', async (name, content, textField) => {
    const file = fileWith(name, content);
    await expect(textsIn(file)).rejects.toThrow('--text-field');
    expect(await textsIn(file, { textField })).toEqual([ENGLISH]);
    await expect(textsIn(file, { textField: 'absent' })).rejects.toThrow('"absent"');
  });

  test('has no host for its genre', async () => {
    const file = fileWith('a.csv', 'domain,category,text\nwww.example.com,blog,Hello there\n');
    expect(await collect(readDocuments([file]))).toMatchObject([{ genre: 'blog' }]);
  });

  test('is in the language asked for, in a stem or a table with no header', async () => {
    const path = folderWith({
      'a.tsv': `${GERMAN}\t${ENGLISH}\n`,
      's.de': 'a\nb\n',
      's.en': 'c\nd\n',
      's.docs': '1\n2\n',
    });
    expect(await textsIn(path('a.tsv'), { lang: 'en' })).toEqual([ENGLISH]);
    expect(await textsIn(path('a.tsv'), { lang: 'de' })).toEqual([GERMAN]);
    expect(await textsIn(path('s'), { lang: 'en' })).toEqual(['c', 'd']);
    await expect(textsIn(path('s'))).rejects.toThrow('--lang');
  });
});

test.each([
  `<header>Island Times</header><div>Today's offers</div><main><p>${ENGLISH}<aside>Read on</aside></main>`,
  `<nav><nav>a</nav>b</nav><div class="cookie-bar"><div>Accept</div>all</div><p>${ENGLISH}<li><a href=x>Home</a>`,
  `<div class="wide sidebar"><div role="main">${ENGLISH}</div></div><footer>Imprint</footer>`,
  `<div id="menu">${ENGLISH}</div>`,
])('a web page gives its main content (%#)', (page) => expect(textOfHtml(page)).toBe(ENGLISH));

test('Markdown gives its prose', async () => {
  const page =
    '---\ntitle: x\n---\n# A *b*\n\n<!-- c -->\n\n[d](e.md)\nf ![g](h.png)\n\n```js\ni\n```\n\n1. `j`\n2. k\n';
  expect(await textsIn(fileWith('a.md', page))).toEqual(['A b\nd f \n1. j\n2. k']);
});
