import { symlinkSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/read.js';
import { csvRow } from '../../src/formats/csv.js';
import { readDocuments } from '../../src/formats/documents.js';
import { readGlossary, wordsKnownFrom } from '../../src/formats/glossary.js';
import { readDocumentMarks, readSegments } from '../../src/formats/marks.js';
import { folderWith } from '../support/index.js';
import { DE_EN, fileWith, tmxWith } from './support.js';

const documentsIn = (path: string, options = {}) => collect(readDocuments([path], options));

describe('documents', () => {
  test.each([
    ['a.jsonl', '{"id":"a","text":"x\\ny","genre":"null","source":"web"}\n\n{"ID":7,"Text":"z","LANG":"de"}\n'],
    ['dump', '{"id":"a","text":"x\\ny","genre":"null"}\n{"id":7,"text":"z","lang":"de"}'],
    ['a.csv', 'Posts\n\nID;Text;Label;Language\na;"x\ny";null;\n7;z;;de\n'],
    ['a.tsv', 'doc_id\ttext\tgenre\tlang\na\tx\tnull\t\na\ty\tnull\t\n7\tz\t\tde\n'],
  ])('%s gives ids, labels and languages', async (name, text) => {
    const file = fileWith(name, text);
    expect(await documentsIn(file, { lang: 'en' })).toEqual([
      { id: 'a', text: 'x\ny', genre: 'null', file },
      { id: '7', text: 'z', lang: 'de', file },
    ]);
  });

  test('records without ids are numbered, and long numeric ids keep their digits', async () => {
    const file = fileWith('a.jsonl', '{"text":"a"}\n\n{"text":null}\n{"id": 1234567890123456789,"text":"c"}');
    expect((await documentsIn(file)).map(({ id }) => id)).toEqual([`${file}:1`, `${file}:2`, '1234567890123456789']);
  });

  test('a table of one column keeps its commas', async () => {
    const documents = await documentsIn(fileWith('a.csv', 'text\n"Yes, please"\nNo; thanks\n'));
    expect(documents.map(({ text }) => text)).toEqual(['Yes, please', 'No; thanks']);
  });

  test('a table whose text column has an unknown title is refused, not guessed', async () => {
    await expect(documentsIn(fileWith('a.csv', 'id,blurb\nx1,Good\nx2,Bad\n'))).rejects.toThrow(/no column holds/);
    await expect(documentsIn(fileWith('a.tsv', 'x1\tGood\nx2\tBad\n'), { lang: 'en' })).rejects.toThrow(/names them/);
  });

  test('--docs divides a text, and must be as long', async () => {
    const path = folderWith({ t: 'a\nb\nc\n', good: 'news\t1\nnews\t1\n__proto__\n', short: '1\n' });
    expect(await documentsIn(path('t'), { docs: path('good') })).toMatchObject([
      { id: '1', text: 'a\nb', genre: 'news' },
      { id: '__proto__', text: 'c' },
    ]);
    expect(await readDocumentMarks(path('good'))).toHaveLength(3);
    await expect(documentsIn(path('t'), { docs: path('short') })).rejects.toThrow(/has 3 lines, but .*short has 1/);
  });

  test.each([
    'news,a1\nnews,a1\nnews,b2\n',
    '"news";"a1";\r\n;;\r\n"news";"b2";\r\n',
    'a1\tnews\na1\tnews\nb2\tnews\n',
    'Genre\tID\nnews\ta1\nnews\ta1\nnews\tb2\n',
    'doc_id,words,domain\na1,4,news\na1,5,news\nb2,6,news\n',
  ])('a .docs file is read as a spreadsheet saves it (%#)', async (text) => {
    const marks = ['a1', 'a1', 'b2'].map((id) => ({ id, genre: 'news' }));
    expect(await readDocumentMarks(fileWith('a.docs', text))).toEqual(marks);
  });

  test('a .docs file whose columns may be swapped is refused', async () => {
    await expect(readDocumentMarks(fileWith('a.docs', 'one\tnews\ntwo\tnews\n'))).rejects.toThrow(/genre first/);
  });

  test('a bilingual file gives the side asked for', async () => {
    const file = fileWith('a.tmx', tmxWith({ de: 'a', en: 'b' }, { en: 'd', de: 'c' }));
    expect(await documentsIn(file, { lang: 'en' })).toEqual([{ id: file, text: 'b\nd', lang: 'en', file }]);
    await expect(documentsIn(file, { lang: 'fr' })).rejects.toThrow(/no text in fr; languages found: de, en/);
  });

  test('damaged files in a folder are reported and the others read', async () => {
    const path = folderWith({
      'a.tmx': tmxWith({ de: 'a & b' }),
      'b.txt': Buffer.from([0xff, 0x41]),
      'c.jsonl': '{"text":"kept"}\n{"text":\n',
      'news/deep/d.txt': '{"not": json}\r\n<b>text</b>\r\n',
      'news/d.docs': 'x',
      '.hidden': 'x',
      'z.txt': '',
    });
    symlinkSync(path(), path('loop'));
    const errors: string[] = [];
    const onError = ({ file, line }) => errors.push(`${file}:${line}`);
    expect(await documentsIn(path(), { onError, genreFromFolders: true })).toMatchObject([
      { text: 'kept' },
      { id: path('news/deep/d.txt'), text: '{"not": json}\n<b>text</b>', genre: 'news' },
      { text: '' },
    ]);
    expect(errors).toEqual([path('a.tmx:3'), path('b.txt:1'), path('c.jsonl:2')]);
    await expect(documentsIn(path())).rejects.toThrow(/a.tmx:3/);
  });
});

describe('segments', () => {
  test('plain text keeps every line, whatever it holds', async () => {
    expect((await readSegments(fileWith('a.en', 'a\tb\n\nc ||| d\n'))).lines).toEqual(['a\tb', '', 'c ||| d']);
  });

  test('the sides of a file line up, and drafts can be scored', async () => {
    const file = fileWith('a.po', 'msgid "a"\nmsgstr ""\n\n#, fuzzy\nmsgid "b"\nmsgstr "c"\n');
    expect((await readSegments(file, { side: 'source' })).lines).toEqual(['a', 'b']);
    expect((await readSegments(file, { lang: 'de' })).lines).toEqual(['', 'c']);
  });

  test('further references and marks come along', async () => {
    const file = fileWith('a.jsonl', '{"document":"d","source":"a","target":"b","references":["c"]}');
    expect(await readSegments(file)).toEqual({ lines: ['b'], references: [['c']], marks: [{ id: 'd' }] });
  });
});

describe('glossaries', () => {
  const status = (value: string) => `<termNote type="administrativeStatus">${value}Term-admn-sts</termNote>`;
  const tbx2 = `<martif><text><body><termEntry><langSet xml:lang="EN"><tig><term>data set</term></tig>
    <tig><term>doc</term>${status('deprecated')}</tig><ntig><termGrp><term>file</term>${status('preferred')}</termGrp></ntig></langSet>
    <langSet xml:lang="de-DE"><tig><term>Datei</term></tig></langSet></termEntry></body></text></martif>`;
  const tbx3 = tbx2
    .replace(/<\/?termGrp>/g, '')
    .replaceAll('martif', 'tbx')
    .replaceAll('termEntry', 'conceptEntry')
    .replaceAll('langSet', 'langSec')
    .replace(/n?tig/g, 'termSec');

  test.each([
    ['a.tbx', tbx2],
    ['b.tbx', tbx3],
    ['a.txt', 'Datei\tfile\ta remark\nDatei\tdata set\nDatei\tfile\n'],
    ['a.csv', 'Terms\nEnglish term;German term;Note\nfile;Datei;\ndata set;Datei;rare\nlone;;\n'],
    ['b.csv', 'Term,Translation\nDatei,file\nDatei,data set\n'],
    ['status.csv', 'de,en,Status\nDatei,doc,Deprecated\nDatei,data set,\nDatei,file,preferred\n'],
    ['ticked.csv', 'de,en,forbidden\nDatei,doc,TRUE\nDatei,file,FALSE\nDatei,data set,\n'],
    ['remarks.csv', 'Datei,doc,obsolete\nDatei,file,doc is deprecated\nDatei,data set,\n'],
    ['terms_en_de.csv', 'file,Datei\ndata set,Datei\n'],
  ])('%s', async (name, text) => {
    expect(await readGlossary(fileWith(name, text), DE_EN)).toEqual([
      { source: 'Datei', target: 'file' },
      { source: 'Datei', target: 'data set' },
    ]);
  });

  test.each([
    ['de,en\n', /holds no term/],
    ['de,status\nHaus,preferred\n', /languages found: de/],
    ['K1,Haus,house\nK2,Baum,tree\n', /which of 3 columns/],
    ['house,Haus\ntree,Baum\n', /translations first/],
  ])('one that would do nothing is refused (%#)', async (text, message) => {
    const known = { source: wordsKnownFrom(['Ein Haus']), target: wordsKnownFrom(['A home']) };
    await expect(readGlossary(fileWith('a.csv', text), DE_EN, known)).rejects.toThrow(message);
  });

  test.each(['utf8', 'latin1'] as const)('one in %s may go with a Latin-1 text', async (saved) => {
    const file = fileWith('a.csv', Buffer.from('Tür,door', saved));
    expect(await readGlossary(file, { ...DE_EN, encoding: 'latin1' })).toEqual([{ source: 'Tür', target: 'door' }]);
  });

  test('an entry that looks like a title is kept', async () => {
    expect(await readGlossary(fileWith('a.tsv', 'Inhalt\tcontent\nName\tname\n'), DE_EN)).toHaveLength(2);
  });
});

test('a CSV row never starts a formula, and numbers stay numbers', () => {
  const row = csvRow(['=1+1', ' @x', '-2', -2, 'a;=b', 'say "x",\ny', undefined]);
  expect(parse(row)).toEqual([["'=1+1", "' @x", "'-2", '-2', 'a;=b', 'say "x",\ny', '']]);
  expect(row).toContain('"a;=b"');
});

test.each([
  [
    '<!doctype html><TITLE>A &amp; B</TITLE><p>One <b>bo</b>ld\r\n  word<br>next<li>item',
    'A & B\nOne bold word\nnext\nitem',
  ],
  ['<style>p { x: "<p>" }</style><script>if (a<b) c("&amp;")</script><!-- no -->caf&eacute; &#128512;', 'café 😀'],
  ['<script src="a.js"/><p title="a > b">kept</p>', 'kept'],
  [`${'<div>'.repeat(100_000)}deep`, 'deep'],
  ['', ''],
])('a web page gives its text (%#)', async (page, text) => {
  const path = folderWith({ 'page.HTML': page });
  expect(await collect(readDocuments([path('page.HTML')]))).toMatchObject([{ id: path('page.HTML'), text }]);
});

test('the other fields of any JSON record are kept as they were', async () => {
  const records = fc.array(
    fc.dictionary(
      fc.string().map((key) => `x${key}0x`),
      fc.jsonValue(),
    ),
    { minLength: 1 },
  );
  const property = fc.asyncProperty(records, fc.constantFrom(0, 2), async (extras, indent) => {
    const lines = extras.map((extra) => JSON.stringify({ ...extra, text: 'a, "b" }' }, null, indent));
    const documents = await collect(
      readDocuments([folderWith({ 'a.json': lines.join('\n') })('a.json')], { keepFields: true }),
    );
    const kept = documents.map(({ records = [] }) =>
      Object.fromEntries(records[0].fields.slice(0, -1).map(([name, json]) => [name, JSON.parse(json)])),
    );
    expect(JSON.stringify(kept)).toBe(JSON.stringify(extras));
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});
