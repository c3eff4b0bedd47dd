import { describe, expect, test } from 'vitest';
import { collect } from '../../src/core/read.js';
import { readDelivery } from '../../src/formats/delivery.js';
import { readDocuments } from '../../src/formats/documents.js';
import { openTranslatable } from '../../src/formats/translatable.js';
import { folderWith } from '../support/index.js';
import { fileWith, pairsIn, textsIn } from './support.js';

const EN_DE = { from: 'en', to: 'de' };
const TEMPLATES = {
  json: '{"k": "*"}',
  arb: '{"k": "*"}',
  yml: 'k: *',
  xml: '<resources><string name="k">*</string></resources>',
  strings: 'k = "*";',
  properties: 'k=*',
  ftl: 'k = *',
  md: '# *',
  html: '<p>*</p>',
  vtt: 'WEBVTT\n\n00:01.000 --> 00:02.000\n*',
};
const saying = (name: string, text: string) => TEMPLATES[name.split('.').pop() as string].replace('*', text);

describe('the two files of a memory', () => {
  test.each([
    ['en.json', 'de.json'],
    ['_locales/en/messages.json', '_locales/de/messages.json'],
    ['my_app_en.arb', 'my_app_de.arb'],
    ['devise.en.yml', 'devise.de.yml'],
    ['values/strings.xml', 'values-de-rAT/strings.xml'],
    ['Base.lproj/Main.strings', 'de.lproj/Main.strings'],
    ['messages.properties', 'messages_de_DE.properties'],
    ['en-US/browser/menu.ftl', 'de/browser/menu.ftl'],
    ['README.md', 'README.de.md'],
    ['site/en/index.html', 'site/de/index.html'],
    ['film.en.vtt', 'film.de.vtt'],
  ])('%s and %s', async (source, target) => {
    const french = target.replace(/\bde\b|de_DE|(?<=_)de/, 'fr');
    const path = folderWith({
      [source]: saying(source, 'Open'),
      [target]: saying(target, 'Öffnen'),
      [french]: saying(target, 'Ouvrir'),
    });
    for (const name of [source, target]) expect(await textsIn(path(name), EN_DE)).toEqual([['Open', 'Öffnen']]);
    const [delivered] = (await readDelivery(path(source), path(target), EN_DE))?.segments ?? [];
    expect([delivered.source.text, delivered.target?.text]).toEqual(['Open', 'Öffnen']);
  });

  test('a translation in a subfolder finds its source above', async () => {
    const path = folderWith({ 'docs/a.md': 'Yes', 'docs/de/a.md': 'Ja' });
    expect(await textsIn(path('docs/de/a.md'), EN_DE)).toEqual([['Yes', 'Ja']]);
  });

  test.each([
    ['ru', '{{count}} hats'],
    ['fr', 'A hat'],
  ])('in %s the form for one translates “%s”', async (to, source) => {
    const path = folderWith({
      'en.json': '{"hat_one": "A hat", "hat_other": "{{count}} hats"}',
      [`${to}.json`]: '{"hat_one": "{{count}} x", "hat_other": "{{count}} y"}',
    });
    expect((await textsIn(path(`${to}.json`), { from: 'en', to }))[0]).toEqual([source, '{{count}} x']);
  });

  test('a stem names both', async () => {
    const path = folderWith({ 'app.en.ftl': 'a = Yes\nb = No', 'app.de.ftl': 'b = Nein\nc = Alt' });
    expect(await textsIn(path('app'), EN_DE)).toEqual([['No', 'Nein']]);
  });

  test('a missing or doubtful partner is an error', async () => {
    const path = folderWith({ 'en.yml': 'a: b', 'es-MX.yml': 'a: c', 'es-PE.yml': 'a: d' });
    await expect(textsIn(path('en.yml'), EN_DE)).rejects.toThrow(/one language only/);
    await expect(textsIn(path('en.yml'), { from: 'en', to: 'es' })).rejects.toThrow(/any of .*es-MX.yml, .*es-PE.yml/);
    expect(await textsIn(path('es-PE.yml'), { from: 'en', to: 'es' })).toEqual([['b', 'd']]);
  });
});

test('plural forms pair up, each with a count of its own language', async () => {
  const path = folderWith({
    'en.yml': 'en:\n  n: {one: cat, other: cats}',
    'pl.yml': 'pl:\n  n: {one: kot, few: koty, many: kotów, other: kota}',
  });
  const pairs = await pairsIn(path('pl.yml'), { from: 'en', to: 'pl' });
  expect(pairs.map(({ source, target, delivered }) => [source, target, delivered?.plural?.count])).toEqual([
    ['cat', 'kot', 1],
    ['cats', 'koty', 2],
    ['cats', 'kotów', 5],
    ['cats', 'kota', 1.5],
  ]);
});

test('a Qt file is a memory of its finished translations', async () => {
  const message = (type: string, text: string) =>
    `<message><source>Open</source><translation${type}>${text}</translation></message>`;
  const path = fileWith(
    'a.ts',
    `<TS language="de_DE"><context>${message('', 'Öffnen')}${message(' type="unfinished"', 'Auf')}</context></TS>`,
  );
  expect(await textsIn(path, EN_DE)).toEqual([['Open', 'Öffnen']]);
});

describe('what is no resource file', () => {
  test.each([
    ['a.json', '{"source": "Hi", "target": "Hallo"}'],
    ['a.json', '{"id": 1, "translation": {"en": "Hi", "de": "Hallo"}}'],
    ['a.de.json', '{"en": "Hi", "de": "Hallo", "a": "b", "c": "d"}\n{"en": "", "de": ""}'],
    ['a.json', '[{"en": "Hi", "de": "Hallo"}]'],
  ])('%s stays a corpus: %s', async (name, text) => {
    const path = fileWith(name, text);
    expect(await openTranslatable(path, EN_DE)).toBeUndefined();
    expect((await textsIn(path, EN_DE))[0]).toEqual(['Hi', 'Hallo']);
  });

  test('but messages may have a key named text', async () => {
    const file = await openTranslatable(fileWith('a.json', '{"text": "Text", "save": "Save"}'), EN_DE);
    expect(file?.segments).toHaveLength(2);
  });

  test('a Markdown document keeps its marks', async () => {
    expect((await collect(readDocuments([fileWith('a.md', '# A\n\n- b')])))[0].text).toBe('A\n- b');
  });

  test.each([
    ['a.resx', '<root/>'],
    ['a.docx', 'PK'],
    ['a.xcstrings', '{}'],
    ['a.INI', 'a=b'],
    ['a.toml', 'a="b"'],
    ['a.xml', '<book>Hi</book>'],
    ['a.config', '<?xml version="1.0"?><book>Hi</book>'],
    ['en.ts', "export default { a: 'Hi' };"],
  ])('%s is refused', (name, text) =>
    expect(openTranslatable(fileWith(name, text), EN_DE)).rejects.toThrow(/not supported|cannot read/),
  );

  test.each(['train.ts', 'train.arb', 'notes.v2', 'README'])('%s is plain text', async (name) => {
    expect(await openTranslatable(fileWith(name, '<b>Note</b>: a = b\n'), EN_DE)).toBeUndefined();
  });
});
