import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { folderWith } from '../support/index.js';
import { DE_EN, fileWith, listeningReporter, pairsIn, textsIn, tmxWith } from './support.js';

const EXPECTED = [
  ['Ja, gern', 'Yes, "please"'],
  ['null', 'zero; nil'],
];
const json = (records: object[], indent?: number) => records.map((r) => JSON.stringify(r, null, indent)).join('\n');
const SAME_CORPUS: Record<string, string> = {
  'bars.txt': 'Ja, gern ||| Yes, "please"\nnull ||| zero; nil\n',
  'bare.tsv': 'Ja, gern\tYes, "please"\nnull\tzero; nil\n',
  'no-ending': 'Ja, gern\tYes, "please"\n\n\t\nnull\tzero; nil',
  'titled.tsv': 'Our memory\t\n\t\nJa, gern\tYes, "please"\nnull\tzero; nil',
  'title.tsv': 'Our memory\nJa, gern\tYes, "please"\nnull\tzero; nil',
  'padded-title.tsv': 'Our memory\t\nJa, gern\tYes, "please"\nnull\tzero; nil',
  'wordy.tsv': 'Caption in English\tcaption_de\nYes, "please"\tJa, gern\nzero; nil\tnull',
  'sides.en-de.tsv': 'source\ttarget\nYes, "please"\tJa, gern\nzero; nil\tnull',
  'bare-quotes.csv': 'de;en\nJa, gern;Yes, "please"\nnull;"zero; nil"',
  'excel.tsv': '"Ja, gern"\t"Yes, ""please"""\nnull\tzero; nil\n',
  'numbered.tsv': '1\tJa, gern\tYes, "please"\t0.9\n2\tnull\tzero; nil\t1e-3\n',
  'named.en-de.tsv': 'Yes, "please"\tJa, gern\nzero; nil\tnull\n',
  'codes.tsv': 'ID\tEN-gb\tdeu\n1\tYes, "please"\tJa, gern\n2\tzero; nil\tnull\n',
  'bare.csv': '"Ja, gern","Yes, ""please"""\nnull,zero; nil\n',
  'bare-semicolons.csv': 'Ja, gern;"Yes, ""please"""\nnull;"zero; nil"\n',
  'names.csv': 'Our memory,\n,\nEnglish (US),German\n"Yes, ""please""","Ja, gern"\n,\nzero; nil,null\n',
  'own-names.csv': 'Export, May\n\nEnglisch;Deutsch;Notiz\n"Yes, ""please""";Ja, gern;x\n"zero; nil";null\n',
  'stated.csv': 'sep=|\nSOURCE|Target\nJa, gern|Yes, "please"\nnull|zero; nil\n',
  'padded.csv': 'text_de, text_en\n"Ja, gern", "Yes, ""please"""\nnull , zero; nil\n',
  'turning.csv': 'src_lang,tgt_lang,source,reference\nde,en,"Ja, gern","Yes, ""please"""\nen,de,zero; nil,null\n',
  'sides.jsonl': json(EXPECTED.map(([Source, TARGET]) => ({ Source, TARGET }))),
  'hub.jsonl': json(EXPECTED.map(([de, en], id) => ({ id, translation: { EN: en, fr: null, de } }))),
  'pretty.jsonl': json(
    EXPECTED.map(([de, en]) => ({ translation: { de, en } })),
    2,
  ),
  'array.json': JSON.stringify(EXPECTED.map(([de, en]) => ({ de, en }))),
  'memory.tmx': tmxWith(
    { 'EN-gb': 'Yes, "please"', de_DE: 'Ja,\n  gern' },
    { de: 'null', fr: 'nul', en: 'zero;\tnil' },
  ),
  'memory.xml': `\n${tmxWith(...EXPECTED.map(([de, en]) => ({ de, en })))}`,
  'one.xlf': `<xliff version="1.2"><file source-language="en" target-language="de"><body>
    <trans-unit><source>Yes, <g id="1">"please"</g></source><target>Ja, <ph>&lt;b></ph>gern</target>
    <alt-trans><target>Nein</target></alt-trans></trans-unit>
    <trans-unit><source>To do</source><target state="new">To do</target></trans-unit>
    <trans-unit><source>zero; nil</source><target><![CDATA[null]]></target></trans-unit></body></file></xliff>`,
  'two.xliff': `<x:xliff xmlns:x="urn:x" version="2.0" srcLang="de" trgLang="en"><x:file><x:unit>
    <x:segment><x:source>Ja, <x:pc id="1">gern</x:pc></x:source><x:target>Yes, <x:cp hex="22"/>please"</x:target></x:segment>
    <x:ignorable><x:source> </x:source></x:ignorable>
    <x:segment><x:source>null</x:source><x:target>zero; nil</x:target></x:segment></x:unit></x:file></x:xliff>`,
  'de.po': `msgid ""\nmsgstr "Language: de\\n"\n\nmsgctxt "z"\nmsgid "Yes, "\n"\\"please\\""\nmsgstr "Ja, gern"\n
#, fuzzy\nmsgid "a"\nmsgstr "b"\n\nmsgid "c"\nmsgstr ""\n\n#, fuzzy\n#~ msgid "d"\n#~ msgstr "e"\n\nmsgid "zero; nil"\nmsgstr "null"\n`,
  'wmt.xml': `<dataset><doc id="d"><src lang="de"><p><seg id="1">Ja, gern</seg><seg id="2">null</seg><seg id="3">x</seg></p></src>
    <hyp lang="en"><p><seg id="1">no</seg></p></hyp><ref lang="en"><p><seg id="2">zero; nil</seg><seg id="1">Yes, "please"</seg></p></ref></doc>
    <doc id="t" testsuite="s"><src lang="de"><seg id="1">a</seg></src><ref lang="en"><seg id="1">b</seg></ref></doc></dataset>`,
};

describe.each(Object.entries(SAME_CORPUS))('%s', (name, text) => {
  test.each<[string, string, string | Uint8Array]>([
    ['as it is', name, text],
    ['with CRLF and a byte order mark', name, `\uFEFF${text.replaceAll('\n', '\r\n')}`],
    ['in UTF-16', name, Buffer.from(`\uFEFF${text}`, 'utf16le')],
    ['zipped and named in capitals', `${name}.gz`.toUpperCase(), gzipSync(text)],
  ])('gives the same pairs %s', async (_, savedAs, content) => {
    expect(await textsIn(fileWith(savedAs, content))).toEqual(EXPECTED);
  });
});

test.each(['bars.txt', 'names.csv', 'de.po'])('%s gives the same pairs with CR line ends', async (name) => {
  expect(await textsIn(fileWith(name, SAME_CORPUS[name].replaceAll('\n', '\r')))).toEqual(EXPECTED);
});

describe('stems', () => {
  test('only a line feed ends a line, and empty sides keep their place', async () => {
    const path = folderWith({ 'a.de': 'a\rb\n\nc\u2029d\u0085\f\r\n', 'a.en.gz': gzipSync('x\ny\nz') });
    expect(await textsIn(path('a'))).toEqual([
      ['a\rb', 'x'],
      ['', 'y'],
      ['c\u2029d\u0085\f', 'z'],
    ]);
  });

  test('marks may be any words, and either side or a longer tag names the stem', async () => {
    const path = folderWith({ 'a.DE': '1\n2\n', 'a.en': '3\n4\n', 'a.docs': 'constructor\t__proto__\ntoString\n' });
    for (const name of ['a', 'a.en']) {
      expect(await pairsIn(path(name), { from: 'de-AT', to: 'EN' })).toEqual([
        { source: '1', target: '3', genre: 'constructor', document: '__proto__', file: path('a.DE'), line: 1 },
        { source: '2', target: '4', document: 'toString', file: path('a.DE'), line: 2 },
      ]);
    }
  });

  test('stay in step over many chunks', async () => {
    const numbers = Array.from({ length: 30_000 }, (_, at) => at);
    const path = folderWith({ 'a.de': numbers.join('\n'), 'a.en': numbers.join(`${' '.repeat(30)}\n`) });
    const pairs = await pairsIn(path('a'));
    expect(pairs.filter(({ source, target, line }) => +source === line - 1 && +target === line - 1).length).toBe(
      30_000,
    );
  });

  test.each([
    [{ 'a.de': '1\n2\n3\n', 'a.en': '1\n2\n' }, /a\.de has 3 lines, but .*a\.en has 2/],
    [{ 'a.de': '1\n', 'a.en': '1\n', 'a.docs': 'x\ny\n' }, /a\.de has 1 lines, but .*a\.docs has 2/],
    [{ 'a.de': '1\n', 'a.fr': '1\n' }, /no .*a\.en; found a\.de, a\.fr/],
    [{ 'a.de': '1\n', 'a.en-US': '1\n', 'a.en-GB': '1\n' }, /could mean any of a\.en-GB, a\.en-US/],
    [{ 'a.de': Buffer.from('ok\ncaf\xe9\n', 'latin1'), 'a.en': '1\n2\n' }, /a\.de:2: .*--encoding/],
    [{ 'a.de.gz': gzipSync('1\n2\n').subarray(0, -10), 'a.en': '1\n2\n' }, /truncated/],
  ])('a faulty one is refused (%#)', async (files, message) => {
    await expect(pairsIn(folderWith(files)('a'))).rejects.toThrow(message);
  });

  test('SGML pairs by document, with several references and bare markup', async () => {
    const doc = (id: string, system: string, text: string) =>
      `<DOC docid=${id} sysid="${system}" genre="nw"><p><seg id=1>${text}</seg></p></DOC>\n`;
    const path = folderWith({
      't-src.de.sgm': `<srcset srclang="any">${doc('a', '', 'A & B < C <b>x</b>')}${doc('b', '', '&quot;D')}</srcset>`,
      't-ref.en.sgm': `<refset>${doc('b', '1', 'd')}${doc('a', '1', 'a')}${doc('a', '2', 'aa')}</refset>`,
    });
    expect(await pairsIn(path('t'))).toMatchObject([
      { source: 'A & B < C <b>x</b>', target: 'a', references: ['aa'], document: 'a', genre: 'nw', line: 1 },
      { source: '"D', target: 'd', document: 'b', line: 2 },
    ]);
  });

  test('subtitles pair by position', async () => {
    const cue = (text: string) => `1\n00:00:01,000 --> 00:00:02,000\n${text}\n\n`;
    const path = folderWith({ 'f.de.srt': cue('<i>Ja,\ngern</i>') + cue('7'), 'f.en.srt': cue('Yes') + cue('8') });
    expect(await textsIn(path('f'))).toEqual([
      ['Ja, gern', 'Yes'],
      ['7', '8'],
    ]);
  });
});

describe('languages', () => {
  const memory = tmxWith({ 'en-US': 'color', 'en-GB': 'colour', 'zh-Hans': '色' });

  test('an exact tag wins', async () => {
    expect(await textsIn(fileWith('a.tmx', memory), { from: 'EN-gb', to: 'en-us' })).toEqual([['colour', 'color']]);
  });

  test.each(['fr', 'zh-Hant'])('a request for %s lists the tags found', async (to) => {
    await expect(pairsIn(fileWith('a.tmx', memory), { from: 'en', to })).rejects.toThrow(/en-US, en-GB, zh-Hans/);
  });

  test('several languages need a choice', async () => {
    await expect(pairsIn(fileWith('a.tmx', memory), {})).rejects.toThrow(/--from and --to/);
  });

  test('units without a finished translation are counted', async () => {
    const { heard, reporter } = listeningReporter();
    await pairsIn(fileWith('a.po', SAME_CORPUS['de.po']), { ...DE_EN, reporter });
    expect(heard.join()).toMatch(/passed over 2 of 4 units .* line 10/);
  });

  test('id is a column of Indonesian only when asked for', async () => {
    expect(await textsIn(fileWith('a.csv', 'id,en\nya,yes\n'), { from: 'en', to: 'id' })).toEqual([['yes', 'ya']]);
  });
});

describe('tables and bars', () => {
  test('quotes in unquoted TSV are text, even when a quotation spans rows', async () => {
    const rows = [
      ['"Hallo"', '"Hello"'],
      ['"Erst', 'First'],
      ['dann"', 'then'],
      ['a ||| b', 'R&D &amp; [1]'],
    ];
    expect(await textsIn(fileWith('a.tsv', rows.map((row) => row.join('\t')).join('\n')))).toEqual(rows);
  });

  test('quoting that first shows far down a file is understood', async () => {
    const pairs = await pairsIn(fileWith('a.tsv', `${'Haus\thouse\n'.repeat(60_000)}"a ""b""\nc"\td\ne\tf\n`));
    expect(pairs.slice(-2)).toMatchObject([
      { source: 'a "b" c', line: 60_001 },
      { source: 'e', line: 60_003 },
    ]);
  });

  test('words that are also language codes are not a header', async () => {
    const path = fileWith('a.tsv', 'of\tvon\nit\tes\nto\tzu\n');
    expect(await pairsIn(path, { from: 'en', to: 'de' })).toHaveLength(3);
  });

  test('a cell that looks like a CSV header does not outweigh tabs', async () => {
    expect(await textsIn(fileWith('a.tsv', 'de,en,x\ty\n'))).toEqual([['de,en,x', 'y']]);
  });

  test('an empty side of a bar is kept with its line', async () => {
    const pairs = await pairsIn(fileWith('a', ' ||| Haus\n\ncat |||\n'), {});
    expect(pairs).toMatchObject([
      { source: '', target: 'Haus', line: 1 },
      { source: 'cat', target: '', line: 3 },
    ]);
  });
});

test.each([
  ['a', 'a ||| b\n\ncat||| Katze\n', /a:3: no " \|\|\| "/],
  ['a', 'a ||| b ||| 0.5\n', /a:1: more than one/],
  ['a.txt', 'Just some text, in one language.\n', /give the stem/],
  ['a.tsv', 'a\tb\nc\nd\te\n', /a.tsv:2: expected 2 columns, but found 1/],
  ['a.tsv', 'Neu\tNew\nGerman\tEnglish\nEnde\tQuit\n', /a.tsv:2: .*line 1 looks like a pair/],
  ['a.tsv', 'a\tb\tc\n', /which of 3 columns/],
  ['a.csv', 'a,b;c\nd;e,f\n', /whether "," or ";"/],
  ['a.csv', 'de,en\n"a\nb",c\nd, e,f\n', /a.csv:4: expected 2 columns, but found 3/],
  ['a.csv', 'de,en\na,b\n"c,d\ne,f\n', /a.csv:3: a quoted cell is not closed/],
  ['a.csv', 'de,en\n"a,b\n"c",d\n', /a.csv:2: a quote is out of place/],
  ['a.csv', 'src_lang,tgt_lang,reference\nde,en,a\n', /no column holds the text/],
  ['a.csv', 'de,en,Haus,house\nen,de,cat,Katze\n', /which of 4 columns/],
  ['a.csv', 'fr,es\noui,sí\n', /languages found: fr, es/],
  ['a.jsonl', '{"source":"a","target":"b"}\n{"source":"a",}\n', /a.jsonl:2: not valid JSON/],
  ['a.jsonl', '{"source":"a","target":"b"}\n{"source":"a"\n{"source":"a"}\n', /a.jsonl:2: .*not closed/],
  ['a.jsonl', '{"words":"a"}\n', /a.jsonl:1: .*found words/],
  ['a.jsonl', '{"source":["a"],"target":"b"}\n', /"source" must be a string/],
  ['a.tmx', tmxWith({ de: 'a', en: 'b' }, { de: 'a & b', en: 'c' }, { de: 'd', en: 'e' }), /a.tmx:4: .*bare &/],
  ['a.tmx', tmxWith({ de: 'a\nb & c', en: 'c' }, { de: 'd', en: '&amp;' }), /a.tmx:4: .*bare &/],
  ['a.tmx', tmxWith({ de: 'a', en: 'b' }).slice(0, -8), /not well-formed XML: unclosed tag/],
  ['a.tmx', '<html></html>', /expected <tmx>/],
  ['a.xml', '<book>\n\t<p>Hi</p>\n\t<p>Ho</p></book>', /not supported/],
  ['a.po', 'msgid "a"\nmsgstr "b\n', /a.po:2: /],
  ['a.po', 'msgid "a"\nmsgstr "b"\n\nmsgid "c"\n', /a.po:4: expected msgid and then msgstr/],
  ['a.srt', '1\n00:00:01,000 --> 00:00:02,000\na\n', /one language only/],
  ['a.srt', '1\n00:00:01,000 -> 00:00:02,000\na\n', /a.srt:2: expected a timing/],
  ['a.srt', '1\n00:00:01,000 --> 00:00:02,000\na\n\n2\nb\n', /a.srt:6: expected a timing/],
  ['a.sgm', '<srcset><doc>\n<seg>a\n<seg>b</seg></doc></srcset>', /a.sgm:2: <seg> is not closed/],
  ['a.sgm', '<srcset><doc>\n<seg>a</seg>', /<srcset> is not closed/],
  ['a.xlsx', 'PK\x03\x04', /save it as/],
])('%s with a fault names its cause (%#)', async (name, text, message) => {
  await expect(pairsIn(fileWith(name, text))).rejects.toThrow(message);
});
