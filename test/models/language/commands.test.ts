import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  buildLanguageModel,
  mixLanguageModels,
  scoreWithLanguageModel,
} from '../../../src/models/language/commands.js';
import { folderWith, genrewise } from '../../support/index.js';
import { plainArpaScorer } from './support.js';

const TEXTS = {
  cats: 'the cat sat\nthe cat ran\n',
  dogs: 'a dog ran\na dog barked\n',
  dev: 'the cat sat\n\na dog sat down\n',
};

test('build, mix and score work from the command line', () => {
  const path = folderWith(TEXTS);
  const built = genrewise(['lm', 'build', '--order', '3', '--out', path('cats.arpa.gz'), '--json'], TEXTS.cats);
  expect(JSON.parse(built.stdout)).toEqual({ sentences: 2, words: 6, ngrams: [7, 6, 5] });
  genrewise(['lm', 'build', path('dogs'), '--order', '2', '--out', path('dogs.arpa')]);
  const mixing = ['--dev', path('dev'), '--out', path('mix.arpa'), '--report', path('mix.html')];
  expect(genrewise(['lm', 'mix', path('cats.arpa.gz'), path('dogs.arpa'), ...mixing]).stdout).toMatch(
    /dogs\.arpa +0\.\d{4}/,
  );
  expect(readFileSync(path('mix.html'), 'utf8')).toContain('<svg');

  const scores = JSON.parse(genrewise(['lm', 'score', path('mix.arpa'), path('dev'), '--tokenized', '--json']).stdout);
  const { scoreSentence } = plainArpaScorer(readFileSync(path('mix.arpa'), 'utf8'));
  const lines = [['the', 'cat', 'sat'], [], ['a', 'dog', 'sat', 'down']].map(scoreSentence);
  expect(scores).toMatchObject({
    oov: 1,
    lines: lines.map((line) => expect.closeTo(line, 5)),
    perplexity: expect.closeTo(10 ** (-(lines[0] + lines[1] + lines[2]) / 10), 4),
  });
});

test('binary models score and mix as their ARPA forms do', async () => {
  const path = folderWith(TEXTS);
  const results = [];
  for (const ending of ['arpa', 'glm']) {
    const [cats, dogs, out] = ['cats', 'dogs', 'mix'].map((name) => path(`${name}.${ending}`));
    await buildLanguageModel(path('cats'), { out: cats });
    await buildLanguageModel(path('dogs'), { out: dogs });
    await mixLanguageModels([cats, dogs], { weights: [1, 2], out });
    results.push((await scoreWithLanguageModel(out, path('dev'))).lines);
  }
  expect(results[1]).toEqual(results[0].map((line) => expect.closeTo(line, 4)));
});

test.each([true, false])('markers in the text are ordinary words (tokenized: %s)', async (tokenized) => {
  const path = folderWith({ text: '<s> a <unk> </s> constructor\n', plain: 'v w x y z\n' });
  const scores = [];
  for (const name of ['text', 'plain']) {
    await buildLanguageModel(path(name), { tokenized, out: path('m.arpa') });
    scores.push(await scoreWithLanguageModel(path('m.arpa'), path(name), { tokenized }));
  }
  expect(scores[0]).toEqual(scores[1]);
});

test('tokenised text keeps its escapes and odd spaces, and raw text is split and composed', async () => {
  const path = folderWith({ text: '&quot; 10\u00A0kg a\vb c\rd fu\u0308r.\r\n' });
  const unigrams = async (tokenized: boolean) => {
    await buildLanguageModel(path('text'), { tokenized, order: 1, out: path('m.arpa') });
    return [...plainArpaScorer(readFileSync(path('m.arpa'), 'utf8')).rows.keys()].slice(3);
  };
  expect(await unigrams(true)).toEqual(['&quot;', '10\u00A0kg', 'a\vb', 'c&#13;d', 'fu\u0308r.']);
  expect((await unigrams(false)).slice(-2)).toEqual(['f\u00FCr', '.']);
});

test('the encoding of the text is not applied to the model', async () => {
  const path = folderWith({ text: Buffer.from('caf\xE9\n', 'latin1') });
  const encoding = 'windows-1252';
  await buildLanguageModel(path('text'), { encoding, out: path('m.arpa') });
  expect((await scoreWithLanguageModel(path('m.arpa'), path('text'), { encoding })).oov).toBe(0);
});

test('bad requests fail and leave the files as they were', async () => {
  const path = folderWith({ ...TEXTS, empty: '', blank: '\n \n' });
  const out = path('m.arpa');
  await expect(buildLanguageModel(path('empty'), { out })).rejects.toThrow('empty: the text is empty');
  await expect(buildLanguageModel(path('blank'), { out })).rejects.toThrow('blank: the text has no words');
  await expect(buildLanguageModel(path('cats'), { out: path('cats') })).rejects.toThrow('cats');
  await expect(mixLanguageModels([path('cats')], { out })).rejects.toThrow('--dev');
  await expect(mixLanguageModels([path('cats')], { out, weights: [1] })).rejects.toThrow('not an ARPA file');
  await expect(mixLanguageModels([path('cats')], { out, weights: [1], report: out })).rejects.toThrow('must differ');
  expect(existsSync(out)).toBe(false);
  expect(readFileSync(path('cats'), 'utf8')).toBe(TEXTS.cats);
});
