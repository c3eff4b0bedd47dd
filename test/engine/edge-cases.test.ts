import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { beforeAll, describe, expect, it } from 'vitest';
import { buildProject } from '../../src/engine/systems/build.js';
import { openSystem, translateLines } from '../../src/engine/translate.js';
import { exportProject } from '../../src/moses/export/export.js';
import { importCorpora } from '../../src/project/corpora/import.js';
import { trainProject } from '../../src/project/training/train.js';
import { demoData } from '../support/demo-project.js';
import { folderWith } from '../support/index.js';

const demoLines = (name, count) => readFileSync(demoData(name), 'utf8').split('\n').slice(0, count);
const demoPairs = (stem, count) => {
  const targets = demoLines(`${stem}.en`, count);
  return demoLines(`${stem}.de`, count).map((source, at) => [source, targets[at]]);
};

async function build(pairs, { dev = pairs, from = 'de', to = 'en' } = {}) {
  const side = (rows, at) => rows.map((row) => `${row[at]}\n`).join('');
  const path = folderWith({
    [`train.${from}`]: side(pairs, 0),
    [`train.${to}`]: side(pairs, 1),
    [`dev.${from}`]: side(dev, 0),
    [`dev.${to}`]: side(dev, 1),
  });
  await buildProject(path('p'), [path('train')], { from, to, dev: [path('dev')], threads: 1, rounds: 1 });
  return path;
}

async function translate(system, line, terms = []) {
  const glossary = terms.map(([source, target]) => ({ source, target }));
  return (await translateLines(await openSystem(system), [line], { threads: 1, terms: glossary }))[0].text;
}

describe('the language check of a dev set', () => {
  it('accepts the right language when the corpus is tiny', async () => {
    const path = await build(demoPairs('train', 2), { dev: demoPairs('dev', 20) });
    expect(await translate(path('p'), 'xq')).toBe('xq');
  });

  it('still refuses swapped files when it is small', async () => {
    const dev = demoPairs('dev', 20).map((pair) => pair.toReversed());
    await expect(build(demoPairs('train', 50), { dev })).rejects.toThrow(/not swapped/);
  });
});

describe('a glossary', () => {
  let project = '';
  beforeAll(async () => {
    project = (await build(demoPairs('train', 50), { dev: demoPairs('dev', 1) }))('p');
  });

  it('gives an overlap to the longer term, though the other starts first', async () => {
    const terms = [
      ['neue Karte', 'SHORT'],
      ['Karte der Stadt', 'LONG'],
      ['', 'EMPTY'],
    ];
    expect((await translate(project, 'Die neue Karte der Stadt', terms)).match(/SHORT|LONG|EMPTY/g)).toEqual(['LONG']);
  });

  it.each([
    ['Ich weiß, dass er die Datei speichern will.', 'Datei speichern'],
    ['Ich habe die Datei gespeichert.', 'Datei gespeichert'],
    ['Ich habe die Datei gespeichert.', 'habe die Datei gespeichert'],
  ])('holds a term together against clause reordering: %s (%s)', async (line, term) => {
    const text = await translate(project, line, [[term, 'TERM']]);
    expect(text).toContain('TERM');
    expect(text).not.toMatch(/Datei|speicher|file|save/);
  });
});

describe('the pieces of a long line', () => {
  const pairs = [
    ['我喜欢猫。', 'I like cats.'],
    ['我喜欢狗。', 'I like dogs.'],
  ];

  it('are joined with a space in English', async () => {
    const path = await build(pairs, { from: 'zh', to: 'en' });
    expect(await translate(path('p'), '我喜欢猫。'.repeat(1001))).toBe('I like cats. '.repeat(1001).trim());
  });

  it('are joined without one in Chinese', async () => {
    const path = await build(
      pairs.map((pair) => pair.toReversed()),
      { from: 'en', to: 'zh' },
    );
    expect(await translate(path('p'), 'I like cats. '.repeat(386))).toBe('我喜欢猫。'.repeat(386));
  });
});

it('exports the reserved words of tokenised text as distinct words that the language model knows', async () => {
  const words = ['|||', '&#124;&#124;&#124;', '<s>', '&lt;s&gt;', '<unk>', '&quot;'];
  const path = folderWith({
    'train.de': words.map((_, at) => `w${at}\n`).join(''),
    'train.en': words.join('\n'),
    links: '0-0\n'.repeat(words.length),
  });
  await importCorpora(path('p'), [path('train')], { from: 'de', to: 'en', tokenized: true, alignment: path('links') });
  await trainProject(path('p'), { threads: 1 });
  await exportProject(path('p'), path('out'), { threads: 1 });
  const spelt = [];
  for (const at of words.keys()) spelt.push(await translate(path('out', 'moses.ini'), `w${at}`));
  expect(spelt).toEqual([
    '&amp;#124;&amp;#124;&amp;#124;',
    words[1],
    '&amp;lt;s&amp;gt;',
    words[3],
    '&lt;unk&gt;',
    words[5],
  ]);
  const arpa = gunzipSync(readFileSync(path('out', 'lm.arpa.gz'))).toString();
  expect(arpa.split(/\s/)).toEqual(expect.arrayContaining(spelt));
});

it('pools the tables of two decoding paths, and refuses two tables in one', async () => {
  const config = (mapping) => `[mapping]\n${mapping}\n[distortion-limit]\n6\n[feature]
PhraseDictionaryMemory name=A num-features=1 path=a
PhraseDictionaryMemory name=B num-features=1 path=b
[weight]\nA= 1\nB= 1\n`;
  const path = folderWith({
    'either.ini': config('0 T 0\n1 T 1'),
    'both.ini': config('0 T 0\n0 T 1'),
    a: 'a ||| x ||| 0.5\n',
    b: 'b ||| y ||| 0.5\n',
  });
  expect((await translate(path('either.ini'), 'a b')).split(' ').sort()).toEqual(['x', 'y']);
  await expect(openSystem(path('both.ini'))).rejects.toThrow(/both\.ini:3: .*only one step/);
});
