import { spawnSync } from 'node:child_process';
import { parse as parseIcu } from '@formatjs/icu-messageformat-parser';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { modelText, translationModelText } from '../../../src/text/segments/model-text.js';
import { parseLine, parseSegment, verbatimSegment } from '../../../src/text/segments/parse.js';
import { joinPieces, piecesOf } from '../../../src/text/segments/pieces.js';
import { MARKER, writeContent } from '../../../src/text/segments/segment.js';
import { MESSAGE, PLAIN_TEXT, syntaxOfFlags } from '../../../src/text/segments/syntax.js';
import { reuseTranslation, swapsValues, writeTranslation } from '../../../src/text/segments/write.js';

const parse = (text: string, flag = '', into?: string) =>
  parseSegment([text], syntaxOfFlags([`${flag}-format`]), { into });
const rawsOf = (text: string, flag?: string) => parse(text, flag).codes.map(({ raw }) => raw);

/** What comes out if a backend answers `drafts` for the pieces. */
function translated(source: string, drafts: string | string[], language = 'de', flag = '') {
  const segment = parse(source, flag, language);
  return writeContent(writeTranslation(segment, joinPieces(piecesOf(segment), [drafts].flat()), language));
}

describe('grammars', () => {
  test.each([
    ['c', ['%+05ld', '% d', '%3$-*4$.*5$Lf', '%<PRIx32>', "%'zu"]],
    ['objc', ['%@', '%2$@', '%#@items@']],
    ['python', ['%(first name)s', '%(höhe)-6.1f', '%r']],
    ['java-printf', ['%,.3f', '%1$tY', '%<d', '%n']],
    ['java', ['{0}', '{1,number,#.##}', '{2,date,short}']],
    ['qt', ['%1', '%L2', '%n']],
    ['python-brace', ['{}', '{row[2].höhe}', '{0!s:*>{width}}']],
    ['sh', ['$x', '$HOME']],
    ['', ['%total%', '%{who}', '%<sum>.2f', ':field', '{{ a.b }}', '{% if x %}', '{ $user }', '{n, number, percent}']],
    ['', ['`ls -l`', '<kbd>q q</kbd>', '~/.cache', '/var/log/x.log', 'D:\\My\\Files', 'Alt+F4', '--dry-run', '&nbsp;']],
  ])('%s finds each of %j whole', (flag, codes) => {
    expect(rawsOf(`See ${codes.join(' and ')}.`, flag)).toEqual(codes);
  });

  test.each([
    'Prices rose 5% in May, 12 % in June, and a 50%ige Lösung costs $4.',
    'R&D at Black&White, AT&T and Johnson & Johnson',
    "He said ''no'' at 9:30, and/or left: a < b > c :) <3",
    'Set user_id and max_size in read_me.txt; Invalid order_id',
    'Liebe Leser_innen',
    'See https://example.org/a_b?x=1&y=2 or write to jo_ann@example.org',
    'It`s f**king good [sic] (really)',
  ])('prose is left as it is: %s', (line) => {
    expect(parseLine(line)).toMatchObject({ text: line, codes: [] });
  });

  test('placeholders of any family look alike to a model', () => {
    const lines = ['Moved %s to %s', 'Moved %1 to %2', 'Moved {0} to {1}', 'Moved {{a}} to %(b)s'];
    expect(new Set(lines.map(modelText))).toEqual(new Set(['Moved {1} to {2}']));
  });

  test.each([
    ['%s of %d', '%2$d の %1$s', '{2} の {1}'],
    ['{} of {}', '{1} の {0}', '{2} の {1}'],
    ['%d/%m', '%m月%d日', '{2}月{1}日'],
    ['<b>a</b> <i>b</i>', '<i>B</i> <b>A</b> <u>c</u>', '<g2>B</g2> <g1>A</g1> <g3>c</g3>'],
    ['_Print…', '印刷(_P)…', '印刷…'],
    ['Save _all', 'Alles spe_ichern', 'Alles speichern'],
  ])('the translation of %s agrees with it', (source, target, text) => {
    expect(translationModelText(target, () => source)).toBe(text);
  });

  test('long runs of half a code are read without a stall', () => {
    for (const unit of [
      '{',
      '<a ',
      '<b>',
      '</b>',
      ' ',
      '%',
      '[',
      '`a',
      '/a',
      'a_',
      'www.',
      '{a,plural,other{',
      '**a',
    ]) {
      expect(parse(`x${unit.repeat(30_000)}x`).text).not.toBe('');
    }
  });
});

describe('writing', () => {
  test.each([
    ['c', '%s has %d', '{2} hat {1}', '%2$d hat %1$s'],
    ['c', '<a href="%s">x</a> by %s', '{1}: <g1>y</g1>', '%2$s: <a href="%1$s">y</a>'],
    ['c', '%*d of %s', '{2} von {1}', '%*d von %s'],
    ['c', 'Half of %s', '50 % von {1}', '50 %% von %s'],
    ['python', '%s has %d', '{2} hat {1}', '%s hat %d'],
    ['python-brace', '{} has {:d}', '{2} hat {1}', '{1:d} hat {0}'],
    ['java', 'Open {0}', "l'objet {1}", "l''objet {0}"],
    ['', '%m/%d', '{2}.{1}', '%d.%m'],
    ['', 'Use <b>this</b> now', 'Nimm<g1> das </g1>jetzt', 'Nimm <b>das</b> jetzt'],
    ['', 'From %1 to %2', 'Von {1} nach {1}', 'Von %1 nach %2'],
    ['', ' The disk is\nnearly full\n', 'Die Platte ist fast voll', ' Die Platte ist\nfast voll\n'],
    ['c', 'It was sent by\n“%s”', 'Gesendet von „{1}“', 'Gesendet von\n„%s“'],
    ['', 'A {1} or <x1/>', '<x1/> oder {1}', '<x1/> oder {1}'],
  ])('%s: %j from %j', (flag, source, draft, expected) => {
    expect(translated(source, draft, 'de', flag)).toBe(expected);
  });

  test.each([
    ['de', 'Save _as', 'Ablegen als', '_Ablegen als'],
    ['de', 'E&xit', 'Beenden', '&Beenden'],
    ['de', 'Zoom o_ut', 'Herauszoomen', 'Hera_uszoomen'],
    ['de', '_Read a_b.txt', 'a_b.txt lesen', 'a_b.txt _lesen'],
    ['ja', 'Save _as…', '別名で保存…', '別名で保存(_A)…'],
    ['zh-CN', '<b>&Name:</b>', '<g1>名称：</g1>', '<b>名称(&N)：</b>'],
    ['fr', 'Quit “%s”?', 'Quitter « {1} » ?', 'Quitter «\u00a0%s\u00a0»\u00a0?'],
  ])('follows the habits of %s for %s', (language, source, draft, expected) => {
    expect(translated(source, draft, language)).toBe(expected);
  });

  test('lines that are sentences are translated apart, and keep their own arguments', () => {
    const source = 'No %s\nAdd %d now';
    expect(piecesOf(parse(source)).map(({ text }) => text)).toEqual(['No {1}', 'Add {2} now']);
    expect(translated(source, ['Kein {2}', 'Jetzt hinzu'])).toBe('Kein %s\nJetzt %d hinzu');
  });

  test.each([
    ['Do you want to move\n“%s” away?', ['Do you want to move “{1}” away?']],
    ['red\ngreen', ['red', 'green']],
    ['add  makes a file\nrm  drops it', ['add  makes a file', 'rm  drops it']],
  ])('a line break in %j is told from a wrap', (source, texts) => {
    expect(piecesOf(parse(source)).map(({ text }) => text)).toEqual(texts);
  });

  test('values are swapped only where arguments cannot be numbered', () => {
    const swaps = (source: string, flag: string) => swapsValues(parse(source, flag), '{2} {1}');
    expect([swaps('%s %s', 'python'), swaps('%s %s', 'c'), swaps('%(a)s %(b)s', 'python')]).toEqual([
      true,
      false,
      false,
    ]);
  });

  test('tokenised text has no markers', () => {
    expect(joinPieces(piecesOf(verbatimSegment('a {1}')), ['{7} b'])).toBe('{7} b');
  });

  test('a stored translation gets the tags of the new file', () => {
    const tag = (id: string, raw = '') => ({ kind: 'standalone' as const, id, raw });
    const segment = parseSegment([tag('8', '[8]'), 'a %s', tag('9', '[9]'), '\n'], MESSAGE);
    const stored = { source: [tag('1'), 'a %s', tag('2')], target: [tag('2'), '%1$s b', tag('1')] };
    expect(writeContent(reuseTranslation(segment, stored) ?? [])).toBe('[9]%1$s b[8]\n');
    expect(reuseTranslation(segment, { ...stored, target: [tag('3')] })).toBeUndefined();
  });
});

describe('ICU messages', () => {
  const FILES = '{n, plural, =0 {none} one {one file} other {# files}}';
  const copied = (source: string, language: string) =>
    translated(
      source,
      piecesOf(parse(source, '', language)).map(({ text }) => text),
      language,
    );

  test.each([
    ['de', FILES],
    ['ja', '{n, plural, =0 {none} other {# files}}'],
    ['pl', '{n, plural, =0 {none} one {one file} few {# files} many {# files} other {# files}}'],
    ['ru', '{n, plural, =0 {none} one {# files} few {# files} many {# files} other {# files}}'],
  ])('get the categories of %s', (language, expected) => expect(copied(FILES, language)).toBe(expected));

  test('show a backend only the words of their branches', () => {
    const source = "😀 {g, select, f {She has {n, plural, offset:1 other {# '{x}'}}} other {It''s {who}}}";
    const texts = piecesOf(parse(source)).map(({ text }) => text);
    expect(texts.filter(Boolean)).toEqual(['😀', 'She has', "It's {2}"]);
    expect(copied(source, 'ja')).toBe(source);
  });

  test('stay valid after an apostrophe', () => {
    const result = translated('{g, select, other {the {x}}}', ['', "l'{1}", ''], 'it');
    expect(parseIcu(result)).toMatchObject([{ options: { other: { value: [{ value: 'l’' }, { value: 'x' }] } } }]);
  });
});

describe('for any string', () => {
  const ATOMS = [
    ...[
      'word',
      'Two',
      ' ',
      ' ',
      '  ',
      '\n',
      '\t',
      '.',
      ':',
      '_',
      '&',
      '(',
      ')',
      '"',
      '<',
      '>',
      '{',
      '}',
      '日',
      '😀',
      '\u00a0',
    ],
    ...[
      '%s',
      '%d',
      '%1',
      '{0}',
      '{1}',
      '<g1>',
      '</g1>',
      '<x1/>',
      '<br1/>',
      'g1',
      '<b>',
      '</b>',
      '<br>',
      '**',
      '`',
      '/a/b',
    ],
    ...['{n, plural, one {a} other {# b}}', '&lt;', '<a href="%s">', '</a>'],
  ];
  const strings = (atoms: string[]) =>
    fc.array(fc.constantFrom(...atoms), { maxLength: 12 }).map((parts) => parts.join(''));

  test('a backend that copies changes nothing', () => {
    const property = fc.property(strings(ATOMS), fc.constantFrom('', 'python-brace', 'qt'), (source, flag) => {
      const drafts = piecesOf(parse(source, flag, 'de')).map(({ text }) => text);
      expect(translated(source, drafts, 'de', flag)).toBe(source);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test('whatever a backend answers, each marker comes back once', () => {
    const answers = strings([
      'a',
      ' ',
      '{1}',
      '{2}',
      '{9}',
      '<g1>',
      '</g1>',
      '<g2>',
      '</g2>',
      '<x1/>',
      '<br1/>',
      '{',
      '1}',
    ]);
    const property = fc.property(strings(ATOMS), answers, (source, answer) => {
      const segment = parseSegment([source], PLAIN_TEXT);
      const pieces = piecesOf(segment);
      const text = joinPieces(pieces, Array(pieces.length).fill(answer));
      expect((text.match(MARKER) ?? []).sort()).toEqual(segment.codes.map(({ marker }) => marker).sort());
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });

  test.skipIf(spawnSync('msgfmt', ['--version']).error)('msgfmt accepts any order of a C format', () => {
    const source = '%s: %5.1f%% of <a href="%s">%lu</a>';
    const markers = parse(source, 'c').codes.map(({ marker }) => marker);
    const orders = fc.sample(fc.shuffledSubarray([...markers, '%', 'x']), { seed: 1, numRuns: 100 });
    const entries = orders.map(
      (order, at) =>
        `#, c-format\nmsgctxt "${at}"\nmsgid ${JSON.stringify(source)}\nmsgstr ${JSON.stringify(translated(source, order.join(' '), 'de', 'c'))}\n`,
    );
    const { stderr, status } = spawnSync('msgfmt', ['--check-format', '-o', '-', '-'], { input: entries.join('\n') });
    expect([String(stderr), status]).toEqual(['', 0]);
  });
});
