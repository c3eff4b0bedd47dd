import { expect, it } from 'vitest';
import { folderWith, genrewise } from '../support/index.js';

const CONFIG = `[distortion-limit]
6
[feature]
UnknownWordPenalty
WordPenalty
Distortion
PhraseDictionaryMemory name=TranslationModel0 num-features=1 path=table
[weight]
WordPenalty0= 0
Distortion0= 1
TranslationModel0= 1
`;
const TABLE = 'a ||| x ||| 0.5 ||| 0-0\na ||| y ||| 0.25\na b ||| &quot; z ||| 0.1\n';

function run(config, table, input = 'a\n', ...flags) {
  return genrewise(['translate', folderWith({ 'moses.ini': config, table })('moses.ini'), ...flags], input);
}

it('copies unknown words at a cost of 100, and leaves escapes as they are', () => {
  expect(run(CONFIG, TABLE, 'a b\nc a\n', '--n-best', '1').stdout).toBe(
    '0 ||| &quot; z ||| WordPenalty0= -2 Distortion0= 0 TranslationModel0= -2.30259 ||| -2.30259\n' +
      '1 ||| c x ||| WordPenalty0= -2 Distortion0= 0 TranslationModel0= -0.693147 ||| -100.693\n',
  );
});

it('keeps to the pop limit when the file asks for cube pruning', () => {
  const listed = (sections) => run(CONFIG + sections, TABLE, 'a\n', '--n-best', '5').stdout.match(/^0 \S+ \S+/gm);
  const limit = '[cube-pruning-pop-limit]\n1\n';
  expect(listed(limit)).toEqual(['0 ||| x', '0 ||| y']);
  expect(listed(`${limit}[search-algorithm]\n1\n`)).toEqual(['0 ||| x']);
});

it('follows overwritten weights, the longest phrase, and a stack without limit', () => {
  expect(run(`${CONFIG}[weight-overwrite]\nDistortion0= 2 TranslationModel0= -1\n`, TABLE).stdout).toBe('y\n');
  expect(run(`${CONFIG}[max-phrase-length]\n1\n`, TABLE, 'a b\n').stdout).toBe('x b\n');
  expect(run(`${CONFIG}[stack]\n0\n`, TABLE, 'a\n', '--n-best', '5').stdout.match(/^0 /gm)).toHaveLength(2);
});

it('reads files with a byte order mark, CRLF, tabs and empty rows alike', () => {
  const saved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n\r\n')}`;
  expect(run(saved(CONFIG), saved(TABLE.replaceAll(' |||', '\t|||'))).stdout).toBe('x\n');
});

it.each([
  [CONFIG, `${TABLE}b ||| x ||| 0.5 2.718\n`, /table:4: .*2 scores, not 1/],
  [CONFIG, 'a||| x ||| 0.5\n', /table:1: expected/],
  [CONFIG, 'a ||| x ||| 0,5\n', /table:1: "0,5"/],
  [CONFIG, 'a b ||| x ||| 0.5 ||| 1-3\n', /table:1: .*1-3/],
  [CONFIG.replace('path=table', 'path=gone'), TABLE, /moses\.ini:7: .*gone/],
  [CONFIG.replace('Memory', 'Compact'), TABLE, /moses\.ini:7: PhraseDictionaryCompact is not supported/],
  [CONFIG.replace('Model0= 1', 'Model0= 1 2'), TABLE, /needs 1 weights but has 2/],
  [CONFIG.replace('\n6\n', '\n-1\n'), TABLE, /moses\.ini:2: .*distortion-limit/],
  [`${CONFIG}[xml-input]\ninclusive\n`, TABLE, /\[xml-input\] is not supported/],
  [`${CONFIG}[treads]\n4\n`, TABLE, /\[treads\]/],
  ['[ttable-file]\n0 0 5 table\n', TABLE, /no \[feature\]/],
])('names the fault in case %#', (config, table, message) => {
  const { status, stdout, stderr } = run(config, table);
  expect([status, stdout, stderr]).toEqual([1, '', expect.stringMatching(message)]);
});
