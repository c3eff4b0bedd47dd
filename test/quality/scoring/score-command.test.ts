import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { folderWith, genrewise } from '../../support/index.js';

const text = 'The ferry leaves at six.\nNobody was on the pier.\n';
const path = folderWith({
  'ref.txt': text,
  'a/out.txt': `\ufeff${text.replaceAll('\n', '\r\n')}`,
  'b/out.txt': 'The ferry goes at six.\nNobody was at the pier.',
  'short.txt': 'One line.\n',
  'empty.txt': '',
  'test.docs': 'news\td1\nchat\td2\n',
  'refs.xml': `<dataset><doc id="d" domain="news">
<src lang="de"><seg id="1">Die Fähre geht um sechs.</seg><seg id="2">Niemand war am Steg.</seg></src>
<ref lang="en" translator="A"><seg id="1">The ferry leaves at six.</seg><seg id="2">Nobody was on the pier.</seg></ref>
<ref lang="en" translator="B"><seg id="1">The ferry goes at six.</seg></ref></doc></dataset>`,
});
const scored = (args: string[], input?: string) => JSON.parse(genrewise(['score', ...args, '--json'], input).stdout);

describe('score', () => {
  test.each([
    ['zh-TW', 'zh'],
    ['jpn', 'char'],
    ['ko', 'char'],
  ])('splits %s with the tokeniser %s', (language, tokenizer) => {
    expect(scored(['--ref', path('ref.txt'), '--lang', language], text).signatures.bleu).toContain(`tok:${tokenizer}|`);
  });

  test('gives BLEU and chrF by default, whatever the line ends, and tells equal file names apart', () => {
    const { systems, signatures } = scored([path('a/out.txt'), path('b/out.txt'), '--ref', path('ref.txt')]);
    expect(systems[0]).toMatchObject({ name: path('a/out.txt'), bleu: 100, chrf: 100, lengthRatio: 1 });
    expect(systems[1].precisions[0]).toBeCloseTo(1000 / 12, 8);
    expect(systems[1].ter).toBeUndefined();
    expect(signatures.bleu).toMatch(/^nrefs:1\|case:mixed\|eff:no\|tok:13a\|smooth:exp\|version:/);
  });

  test('reads standard input and prints a table for each level', () => {
    const args = [
      '--ref',
      path('ref.txt'),
      '--docs',
      path('test.docs'),
      '--by',
      'genre,document,segment',
      '--metrics',
      'TER',
    ];
    const { stdout } = genrewise(['score', ...args], 'The ferry leaves at six.\nx was on the pier.\n');
    for (const row of [/standard input +10\.00/, /chat +1 .* 20\.00/, /d1 +1 .* 0\.00/, /2 +standard input +20\.00/]) {
      expect(stdout).toMatch(row);
    }
  });

  test('calls a lower TER better and a lower chrF worse', () => {
    const file = folderWith({ ref: 'ab cd\n'.repeat(20), old: 'abcd\n'.repeat(20), new: 'ab x\n'.repeat(20) });
    const { stdout } = genrewise([
      'score',
      file('old'),
      file('new'),
      '--ref',
      file('ref'),
      '--metrics',
      'ter,chrf',
      '--bootstrap',
    ]);
    expect(stdout).toMatch(/TER +new .* better\n.*\nchrF +new .* worse/);
  });

  test('takes marks and further references from WMT XML, where a skipped segment is no empty reference', () => {
    const { systems, signatures } = scored([path('b/out.txt'), '--ref', path('refs.xml'), '--metrics', 'ter']);
    expect(systems[0]).toMatchObject({ ter: 10, genres: [{ name: 'news' }] });
    expect(signatures.ter).toContain('nrefs:var');
  });

  test.each([
    [[path('short.txt'), '--ref', path('ref.txt')], 1, /short\.txt has 1 line, but ref\.txt has 2/],
    [
      [path('ref.txt'), '--ref', path('ref.txt'), '--docs', path('short.txt')],
      1,
      /short\.txt: has 1 line, but ref\.txt has 2/,
    ],
    [[path('empty.txt'), '--ref', path('empty.txt')], 1, /no segments/],
    [[path('absent.txt'), '--ref', path('ref.txt')], 1, /absent\.txt: no such file/],
    [[path('ref.txt'), '--ref', path('ref.txt'), '--metrics', 'rouge'], 2, /--metrics must be .* one of bleu/],
    [[path('ref.txt'), '--ref', path('ref.txt'), '--by', 'genre'], 2, /needs --docs/],
    [['-', '--ref', '-'], 2, /only once/],
  ])('explains mistake %#', (args, status, message) => {
    expect(genrewise(['score', ...args])).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
  });

  test('never writes the report over an input', () => {
    expect(
      genrewise(['score', path('short.txt'), '--ref', path('short.txt'), '--report', path('short.txt')]).status,
    ).not.toBe(0);
    expect(readFileSync(path('short.txt'), 'utf8')).toBe('One line.\n');
  });
});
