import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { po } from 'gettext-parser';
import { SaxesParser } from 'saxes';
import { describe, expect, test } from 'vitest';
import { parsePluralFormula } from '../../src/formats/readers/plural-forms.js';
import { pluralFormsFor } from '../../src/formats/resources/po-header.js';
import { openTranslatable } from '../../src/formats/translatable.js';
import { describeWithData, sharedData } from '../support/index.js';
import { fileWith, openToTranslate as open, pairsIn } from './support.js';

const EN_DE = { from: 'en', to: 'de' };

const REVIEW = 'state="needs-review-translation" state-qualifier="mt-suggestion"';
const xliff1 = (units: string, target = '') =>
  `<xliff version="1.2"><!-- 😀 -->\n<file original="f" source-language="en"${target}><body>${units}</body></file></xliff>\n`;
const TO_DE = ' target-language="de"';

test('other files are left to the caller', async () => {
  expect(await openTranslatable(fileWith('a.txt', 'Hello'), EN_DE)).toBeUndefined();
});

describe('XLIFF', () => {
  test('1.2 gains targets for review and nothing else changes', async () => {
    const kept = `<trans-unit id='2' translate="no"><source>Acme</source></trans-unit>
      <trans-unit><source>Yes</source><target state='final'>J&#97;</target></trans-unit>`;
    const source = '\n  <source>Cut <g id="1">R&amp;D</g><ph id="2">&lt;br></ph> by %s </source>';
    const before = `<trans-unit>${source}\n  <note>n</note></trans-unit>${kept}<trans-unit><source>No</source><target state='new' x="1"/></trans-unit>`;
    const after = `<trans-unit>${source}\n  <target ${REVIEW}><g id="1">F&amp;E</g> um %s &lt; kürzen<ph id="2">&lt;br></ph> </target>\n  <note>n</note></trans-unit>${kept}<trans-unit><source>No</source><target state="needs-review-translation" x="1" state-qualifier="mt-suggestion">Nein</target></trans-unit>`;
    const saved = (text: string) => `\uFEFF\r\n${text.replaceAll('\n', '\r\n')}`;
    const { texts, render } = await open('a.xlf', saved(xliff1(before)));
    expect(texts).toEqual(['Cut <g1>R&D</g1><x1/> by {1}', 'No']);
    expect(render('<g1>F&E</g1> um {1} < kürzen<x1/>', 'Nein')).toBe(saved(xliff1(after, TO_DE)));
  });

  test('1.2 keeps the sentence marks of seg-source', async () => {
    const marks = (a: string, b: string) =>
      `<g id="1"><mrk mtype="seg" mid="1">${a}</mrk> <mrk mtype="seg" mid="2">${b}</mrk></g>`;
    const unit = (target: string) =>
      `<trans-unit><source>A. B.</source><seg-source>${marks('A.', 'B.')}</seg-source>${target}</trans-unit>`;
    const { texts, render } = await open('a.sdlxliff', xliff1(unit(''), TO_DE));
    expect(texts).toEqual(['A.', 'B.']);
    expect(render('X.', 'Y.')).toBe(xliff1(unit(`<target ${REVIEW}>${marks('X.', 'Y.')}</target>`), TO_DE));
  });

  test('2.0 is marked by state, declared as UTF-8, and not learnt from until reviewed', async () => {
    const file = (encoding: string, root: string, state: string, target: string) =>
      `\uFEFF<?xml version="1.0" encoding="${encoding}"?><xliff version="2.0" srcLang="en"${root}><file id="f"><unit id="1"><segment${state}><source><sc id="1"/>Buy<ec startRef="1"/> <mrk id="m" translate="no">Acme</mrk></source>${target}</segment></unit></file></xliff>`;
    const { texts, render } = await open('a.xml', Buffer.from(file('UTF-16', '', '', ''), 'utf16le'));
    expect(texts).toEqual(['<g1>Buy</g1> {1}']);
    const result = render('{1} <g1>kaufen</g1>');
    const target = '<target><mrk id="m" translate="no">Acme</mrk> <sc id="1"/>kaufen<ec startRef="1"/></target>';
    expect(result).toBe(
      file('UTF-8', ' trgLang="de"', ' state="translated" subState="genrewise:machine-translated"', target),
    );
    await expect(pairsIn(fileWith('b.xlf', result), EN_DE)).rejects.toThrow(/no translated pairs/);
  });

  test('a file meant for another language is refused', async () => {
    const file = xliff1('<trans-unit><source>A</source></trans-unit>', ' target-language="fr"');
    await expect(open('a.xlf', file)).rejects.toThrow(/to fr, not to de/);
  });

  test('whatever the translator does, each tag comes back once in well-formed XML', async () => {
    const source = '<g id="1">a <g id="2">b</g></g> <x id="3"/> c <bpt id="4">[</bpt>d<ept id="4">]</ept> %s';
    const { render } = await open('a.xlf', xliff1(`<trans-unit><source>${source}</source></trans-unit>`));
    const tokens = [
      '<g1>',
      '</g1>',
      '<g2>',
      '</g2>',
      '<x1/>',
      '<g3>',
      '</g3>',
      '<x9/>',
      '{1}',
      '{2}',
      'w',
      '<',
      '&',
      '\u0002',
    ];
    const markup = (text: string) => text.match(/<[^>]+>|%[sd]/g)?.sort();
    const property = fc.property(fc.array(fc.constantFrom(...tokens)), (translation) => {
      const result = render(translation.join(' '));
      new SaxesParser().write(result).close();
      const target = /<target[^>]*>(.*)<\/target>/.exec(result)?.[1] ?? '';
      expect(markup(target)).toEqual(markup(source));
      expect(target).toMatch(/<bpt.*<ept/);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('PO', () => {
  const HEADER =
    'msgid ""\nmsgstr ""\n"Language: de\\n"\n"Content-Type: text/plain; charset=UTF-8\\n"\n"Plural-Forms: nplurals=2; plural=n != 1;\\n"\n\n';

  test('open entries are filled and flagged fuzzy, and nothing else changes', async () => {
    const kept = '# done\nmsgid  "Yes"\nmsgstr ""\n"J" \n"a"\n\n#~ msgid "old"\n#~ msgstr ""\n\n';
    const before = `#: a.c:1\nmsgctxt "menu"\nmsgid "Say \\"hi\\"\\nnow\\n"\nmsgstr ""\n\n${kept}#, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] ""\nmsgstr[1] ""`;
    const after = `#: a.c:1\n#, fuzzy\nmsgctxt "menu"\nmsgid "Say \\"hi\\"\\nnow\\n"\nmsgstr ""\n"Sag \\"hi\\"\\n"\n"jetzt\\n"\n\n${kept}#, fuzzy, c-format\nmsgid "One file"\nmsgid_plural "%d files"\nmsgstr[0] "Eine Datei"\nmsgstr[1] "%d Dateien"`;
    const saved = (text: string) => (HEADER + text).replaceAll('\n', '\r\n');
    const { texts, render } = await open('a.po', saved(before));
    expect(texts).toEqual(['Say "hi"<br1/>now', 'One file', '{1} files']);
    expect(render(['Sag "hi"', 'jetzt'], 'Eine Datei', '{1} Dateien')).toBe(saved(after));
  });

  test.each([
    ['%s has %d files', '{2} Dateien hat {1}', '%s Dateien hat %d'],
    ['%1$s has %2$d', '{2} hat {1}', '%2$d hat %1$s'],
    ['Open {name} now', 'Jetzt öffnen', 'Jetzt {name} öffnen'],
    ['<b>Bold</b> move', 'Mutiger Zug', '<b>Mutiger</b> Zug'],
    ["See <a href='x y'>help</a>, {{ who }}", '{1}: <g1>Hilfe</g1>', "{{ who }}: <a href='x y'>Hilfe</a>"],
    ['A literal <g1> tag', 'Ein <x1/> Tag', 'Ein <g1> Tag'],
    ['Kept', '', 'Kept'],
  ])('placeholders of "%s" survive', async (source, translation, expected) => {
    const { render } = await open('a.po', `${HEADER}msgid "${source}"\nmsgstr ""\n`);
    expect(po.parse(render(translation)).translations[''][source].msgstr).toEqual([expected]);
  });

  test.each([
    ['ar', ['%d B', 'A', '%d B', '%d B', '%d B', '%d B']],
    ['ru', ['%d B', '%d B', '%d B']],
    ['fr', ['A', '%d B']],
    ['ja', ['%d B']],
  ])('a template gets the header and plural forms of %s', async (to, forms) => {
    const template = `msgid ""\nmsgstr ""\n"Language: \\n"\n"Content-Type: text/plain; charset=CHARSET\\n"\n"Plural-Forms: nplurals=INTEGER; plural=EXPRESSION;\\n"\n\nmsgid "a"\nmsgid_plural "%d b"\nmsgstr[0] ""\nmsgstr[1] ""\n`;
    const { texts, render } = await open('a.pot', template, { from: 'en', to });
    const result = po.parse(Buffer.from(render(...texts.map((text) => text.replace(/[ab]/, (c) => c.toUpperCase())))), {
      validation: true,
    });
    expect([result.headers.Language, result.charset, result.translations[''].a.msgstr]).toEqual([to, 'utf-8', forms]);
  });

  test.each(['pl', 'cs', 'ro', 'sl', 'lt', 'is', 'he'])(
    'the formula for %s is evaluated as JavaScript would',
    (language) => {
      const formula = /plural=(.*);/.exec(pluralFormsFor(language, {}))?.[1] as string;
      const counts = Array.from({ length: 300 }, (_, count) => count);
      expect(counts.map(parsePluralFormula(formula, {}))).toEqual(
        counts.map(new Function('n', `return +${formula}`) as never),
      );
    },
  );
});

test('SRT keeps numbers, timings, styling and speakers', async () => {
  const file = (a: string, b: string) =>
    `1\r\n00:00:01,000 --> 00:00:02,500 X1:5\r\n${a}\r\n\r\n\r\n7\r\n00:00:03,000 --> 00:00:04,000\r\n${b}\r\n\r\n8\r\n00:00:05,000 --> 00:00:06,000\r\n\r\n`;
  const { texts, render } = await open(
    'a.srt',
    file('{\\an8}<font color="red">We go\r\nhome now</font>', '- Yes?\r\n- No.'),
  );
  expect(texts).toEqual(['We go home now', 'Yes?', 'No.']);
  expect(render('Wir gehen\n\nnun heim', 'Ja?', 'Nein.')).toBe(
    file('{\\an8}<font color="red">Wir gehen\r\nnun heim</font>', '- Ja?\r\n- Nein.'),
  );
});

describeWithData('files from other tools', () => {
  test.each([
    ['nautilus.de.po', EN_DE],
    ['simple-1.2.xliff', EN_DE],
    ['tags-1.2.xlf', { from: 'de', to: 'en' }],
  ])('%s is finished, so it comes back byte for byte', async (name, languages) => {
    const bytes = readFileSync(sharedData('formats', name));
    expect((await open(name, bytes, languages)).render()).toBe(bytes.toString());
  });

  test('the open segments of a nested XLIFF 2.0 file gain targets, once', async () => {
    const languages = { from: 'en', to: 'fr' };
    const { texts, render } = await open('a.xlf', readFileSync(sharedData('formats', 'rich-2.0.xlf')), languages);
    expect(texts).toHaveLength(6);
    expect((await open('b.xlf', render(...texts), languages)).texts).toEqual([]);
  });

  test('an emptied catalogue, translated by copying, has each msgid as its msgstr', async () => {
    const catalogue = po.parse(readFileSync(sharedData('formats', 'nautilus.de.po')));
    const entriesOf = ({ translations }) =>
      Object.values(translations)
        .flatMap(Object.values)
        .filter(({ msgid }) => msgid);
    for (const entry of entriesOf(catalogue)) entry.msgstr.fill('');
    const { copy } = await open('a.po', po.compile(catalogue));
    const entries = entriesOf(po.parse(copy(), { validation: true }));
    expect(entries).toHaveLength(300);
    for (const { msgid, msgid_plural = [], msgstr } of entries) expect(msgstr).toEqual([msgid, msgid_plural].flat());
  });
});
