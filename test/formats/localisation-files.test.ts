import fc from 'fast-check';
import { po } from 'gettext-parser';
import { describe, expect, test } from 'vitest';
import { readWholeCorpus } from '../../src/formats/corpus.js';
import { readDelivery } from '../../src/formats/delivery.js';
import { joinByKey } from '../../src/formats/resources/join.js';
import { escapeXml } from '../../src/formats/xml-escape.js';
import { fileWith, openToTranslate as open } from './support.js';

const EN_DE = { from: 'en', to: 'de' };
const pairsOf = (name: string, content: string | Uint8Array, languages = EN_DE) =>
  readWholeCorpus(fileWith(name, content), languages);
const textsOf = async (...file: Parameters<typeof pairsOf>) =>
  (await pairsOf(...file)).map(({ source, target }) => [source, target]);

const header = (fields = 'Language: de', charset = 'UTF-8') =>
  `msgid ""\nmsgstr "${fields}\\nContent-Type: text/plain; charset=${charset}\\n"\n\n`;
const xliff1 = (body: string, namespace = '') =>
  `<xliff version="1.2" ${namespace}><file source-language="en" target-language="de"><body>${body}</body></file></xliff>`;
const xliff2 = (unit: string) => `<xliff version="2.0" srcLang="en" trgLang="de"><file id="f">${unit}</file></xliff>`;
const mark = (mid: number, text: string) => `<mrk mtype="seg" mid="${mid}">${text}</mrk>`;

describe('PO', () => {
  test.each([
    'msgid\n"Tree" msgstr\n\n"Ba" "um" # fine',
    'domain "x" msgid "Tr\\\nee"\nmsgstr "Baum"',
    'msgid "\\124r\\x65e"\nmsgstr "Baum"',
  ])('any layout is read: %j', async (entry) => {
    expect(await textsOf('a.po', header() + entry)).toEqual([['Tree', 'Baum']]);
  });

  test('entries that share a line are filled in', async () => {
    const { render } = await open('a.po', `${header()}msgid "a" msgstr "" msgid "b" msgstr "" # end`);
    const entries = '#, fuzzy\nmsgid "a" msgstr "A" #, fuzzy\nmsgid "b" msgstr "B" # end';
    expect(render('A', 'B')).toBe(header() + entries);
  });

  test.each([
    ['in its charset', 'latin1', 'Bär'],
    ['in escapes of its charset', 'latin1', 'B\\344r'],
    ['in UTF-8 after all', 'utf8', 'Bär'],
  ] as const)('a file is read %s', async (_, encoding, text) => {
    const bytes = Buffer.from(`${header('Language: de', 'ISO-8859-1')}msgid "Bear"\nmsgstr "${text}"`, encoding);
    expect(await textsOf('a.po', bytes)).toEqual([['Bear', 'Bär']]);
  });

  test('the language keeps its script, and C is none', async () => {
    const file = `${header('Language: uz@cyrillic\\nX-Source-Language: C')}msgid "Yes"\nmsgstr "Ҳа"`;
    expect(await textsOf('a.po', file, { from: 'en', to: 'uz-Cyrl' })).toEqual([['Yes', 'Ҳа']]);
    await expect(pairsOf('a.po', file, { from: 'en', to: 'uz-Latn' })).rejects.toThrow('no translated pairs');
  });

  test('pairs keep their context, plural forms and line breaks', async () => {
    const rule = 'Language: cs\\nPlural-Forms: nplurals=3; plural=n==1 ? 0 : n>=2 && n<=4 ? 1 : 2;';
    const entry = 'msgctxt "c" msgid "a\\n" msgid_plural "b\\n" msgstr[0] "x\\n" msgstr[1] "y\\n" msgstr[2] "z\\n"';
    const pairs = await pairsOf('a.po', header(rule) + entry, { from: 'en', to: 'cs' });
    expect(pairs.map(({ delivered }) => delivered)).toMatchObject([
      { source: ['a\n'], target: ['x\n'], context: 'c', plural: { count: 1 } },
      { source: ['b\n'], target: ['y\n'], context: 'c', plural: { count: 2 } },
      { source: ['b\n'], target: ['z\n'], context: 'c', plural: { count: 5 } },
    ]);
  });

  test('fuzzy text is kept in a comment, and a refusal is explained', async () => {
    const { render } = await open('a.po', `${header()}#, fuzzy\nmsgid "a"\nmsgstr "old"\n\nmsgid "b"\nmsgstr ""\n`);
    expect(render('new', undefined)).toBe(
      `${header()}# Earlier translation: "old"\n#, fuzzy\nmsgid "a"\nmsgstr "new"\n\n# genrewise: it was too hard\nmsgid "b"\nmsgstr ""\n`,
    );
  });

  test('a delivery has its lines, and markers that agree', async () => {
    const file = fileWith(
      'a.po',
      `${header()}#, c-format\nmsgid "%s in %s"\nmsgstr "%2$s: %1$s"\nmsgid "b"\nmsgstr ""`,
    );
    expect((await readDelivery(file, undefined, EN_DE))?.segments).toMatchObject([
      { source: { text: '{1} in {2}' }, target: { text: '{2}: {1}' }, line: 5 },
      { source: { text: 'b' }, target: undefined, line: 7 },
    ]);
  });
});

describe('XLIFF', () => {
  const SDL = 'xmlns:sdl="http://sdl.com/FileTypes/SdlXliff/1.0"';
  const PHRASE = 'xmlns:m="http://www.memsource.com/mxlf/2.0"';
  const DONE = '<trans-unit><source>Yes</source><target>Ja</target></trans-unit>';
  const trados = (targets: string, statuses: string) =>
    `<trans-unit><source>A. B. C.</source><seg-source>${mark(1, 'A.')} ${mark(2, 'B.')} ${mark(3, 'C.')}</seg-source><target>${targets}</target><sdl:seg-defs>${statuses}</sdl:seg-defs></trans-unit>`;

  test.each([
    ['', '', 'state="needs-review-l10n" state-qualifier="leveraged-mt"'],
    ['', '', 'state="needs-adaptation" state-qualifier="fuzzy-match"'],
    ['xmlns:mq="MQXliff"', 'mq:status="MachineTranslated"', ''],
    [PHRASE, 'm:confirmed="0" m:trans-origin="mt"', ''],
  ])('an unreviewed suggestion is neither learnt nor replaced: %s %s %s', async (namespace, unit, target) => {
    const file = xliff1(
      `${DONE}<trans-unit ${unit}><source>No</source><target ${target}>Nö</target></trans-unit>`,
      namespace,
    );
    expect(await textsOf('a.xlf', file)).toEqual([['Yes', 'Ja']]);
    expect((await open('a.xlf', file)).texts).toEqual([]);
  });

  test('a half-finished Trados unit is completed, but for its locked sentence', async () => {
    const first = mark(1, '<mrk mtype="x-sdl-deleted">W</mrk>X.');
    const statuses = (second: string) =>
      `<sdl:seg id="1" conf="Translated"/><sdl:seg id="2"${second}/><sdl:seg id="3" locked="true"/>`;
    const { texts, render } = await open(
      'a.sdlxliff',
      xliff1(trados(`${first} <mrk mtype="seg" mid="2"/> ${mark(3, '')}`, statuses('')), SDL),
    );
    expect(texts).toEqual(['B.']);
    const result = render('Y.');
    expect(result).toBe(
      xliff1(trados(`${first} ${mark(2, 'Y.')} ${mark(3, '')}`, statuses(' conf="Draft" origin="mt"')), SDL),
    );
    expect(await textsOf('b.sdlxliff', result)).toEqual([['A.', 'X.']]);
  });

  test("Phrase's codes are tags", async () => {
    const unit = (target: string) =>
      xliff1(`<trans-unit><source>{i&gt;Big&lt;i} dog{2}</source>${target}</trans-unit>`, PHRASE);
    const { texts, render } = await open('a.mxliff', unit('<target/>'));
    expect(texts).toEqual(['<g1>Big</g1> dog<x1/>']);
    expect(render('<g1>Großer</g1> Hund<x1/>')).toContain('>{i&gt;Großer&lt;i} Hund{2}</target>');
    expect(await textsOf('a.mxliff', unit('<target>{i&gt;Ein&lt;i} Hund{2}</target>'))).toEqual([
      ['Big dog', 'Ein Hund'],
    ]);
  });

  test("Angular's plurals and elements are codes", async () => {
    const source =
      '{VAR_PLURAL, plural, other {<x id="START_BOLD_TEXT"/><x id="INTERPOLATION"/> dogs<x id="CLOSE_BOLD_TEXT"/>}}';
    const { texts, copy } = await open('a.xlf', xliff1(`<trans-unit><source>${source}</source></trans-unit>`));
    expect(texts).toEqual(['<br1/><g1>{1} dogs</g1><br2/><g2>{2} dogs</g2><br3/>']);
    expect(copy()).toMatch(/>\{VAR_PLURAL, plural, one \{<x.* dogs<x[^>]*>\} other \{<x.*\}\}<\/target>/);
  });

  test.each([
    [
      '',
      ['a <sm id="1" translate="no"/>b', '<pc id="2">c</pc><em startRef="1"/> d'],
      ['a <x1/>{1}', '<g1>{1}</g1><x1/> d'],
    ],
    ['translate="no"', ['a <mrk id="1" translate="yes">b</mrk>', 'c'], ['{1} <g1>b</g1>']],
  ])('annotations say what is translated in a unit %s', async (flag, sources, texts) => {
    const segments = sources.map((source) => `<segment><source>${source}</source></segment>`).join('');
    expect((await open('a.xlf', xliff2(`<unit ${flag}>${segments}</unit>`))).texts).toEqual(texts);
  });

  test('a unit that is left untranslated stays open', async () => {
    const result = (await open('a.xlf', xliff1('<trans-unit><source>A</source></trans-unit>'))).render(undefined);
    expect(result).toContain('<target state="needs-translation"></target>');
    expect((await open('b.xlf', result)).texts).toEqual(['A']);
  });

  test('pairs keep their key and tags, as do those of TMX', async () => {
    const unit = '<trans-unit resname="k"><source>a<x id="1"/></source><target><x id="1"/>b</target></trans-unit>';
    const memory = `<tmx><body><tu><tuv lang="en"><seg>a<ph x="1">x</ph></seg></tuv><tuv lang="de"><seg><ph x="1">x</ph>b</seg></tuv></tu></body></tmx>`;
    const tags = { source: ['a', { id: '1' }], target: [{ id: '1' }, 'b'] };
    expect((await pairsOf('a.xlf', xliff1(unit)))[0].delivered).toMatchObject({ key: 'k', ...tags });
    expect((await pairsOf('a.tmx', memory))[0].delivered).toMatchObject(tags);
  });
});

test('a form that only the translation has is joined to the general form of the source', () => {
  const item = (name: string) => {
    const [key, form] = name.split('.');
    return { name, key, source: [name], plural: form ? { form, count: 0 } : undefined };
  };
  const joined = joinByKey(
    ['a', 'b', 'n.one', 'n.other'].map(item),
    ['n.other', 'n.few', 'b', 'c'].map(item),
    (each) => each,
  );
  expect(joined.map((pair) => pair.map((each) => each?.name))).toEqual([
    ['a', undefined],
    ['b', 'b'],
    ['n.other', 'n.few'],
    ['n.other', 'n.other'],
  ]);
});

test('with a backend that copies, each translation is its source', async () => {
  const atoms = ['Go', ' ', '\n', '\t', '"', '\\', '_', '&', '<', '%s', '{1}', '<g1>', '<b>', '</b>', 'é', '.'];
  const texts = fc.array(fc.constantFrom(...atoms), { minLength: 1 }).map((parts) => `a${parts.join('')}`);
  const sources = [...new Set(fc.sample(texts, { seed: 1, numRuns: 300 }))];
  const catalogue = header() + sources.map((source) => `msgid ${JSON.stringify(source)}\nmsgstr ""\n`).join('\n');
  const entries = po.parse((await open('a.po', catalogue)).copy()).translations[''];
  expect(sources.map((source) => entries[source].msgstr[0])).toEqual(sources);

  const contents = sources.map((source) => `${escapeXml(source)}<g id="1">${escapeXml(source)}<x id="2"/></g>`);
  const units = contents.map((content) => `<trans-unit xml:space="preserve"><source>${content}</source></trans-unit>`);
  const result = (await open('a.xlf', xliff1(units.join('')))).copy();
  expect([...result.matchAll(/<target[^>]*>(.*?)<\/target>/gs)].map(([, content]) => content)).toEqual(contents);
});
