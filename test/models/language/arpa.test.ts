import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { Random } from '../../../src/core/random.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { Vocabulary } from '../../../src/core/vocabulary.js';
import { readArpa } from '../../../src/models/language/arpa.js';
import { scoreWithLanguageModel } from '../../../src/models/language/commands.js';
import { estimateLanguageModel } from '../../../src/models/language/estimate.js';
import { NgramModel } from '../../../src/models/language/ngram-model.js';
import { writeArpa } from '../../../src/models/language/write-arpa.js';
import { folderWith, readLines } from '../../support/index.js';
import { plainArpaScorer, randomSentences, sentenceScore } from './support.js';

const ARPA = `\\data\\
ngram 1=4
ngram 2=2

\\1-grams:
-2\t<unk>
-99\t<s>\t-0.5
-1\t</s>
-0.5\ta\t-0.25

\\2-grams:
-0.00001\t<s> a
-0.75\ta </s>

\\end\\
`;

async function load(text: string | Uint8Array, warn = (_: string) => {}) {
  const vocabulary = new Vocabulary();
  const data = await readArpa(folderWith({ 'm.arpa': text })('m.arpa'), vocabulary, {
    reporter: { ...silentReporter, warn },
  });
  const model = new NgramModel(data);
  const log10 = (words: string[]) =>
    sentenceScore(
      model,
      words.map((word) => vocabulary.idOf(word)),
    ) / Math.LN10;
  return { log10 };
}

/** Reads only what the sentences need of the model. */
async function scoreLines(model: string | Uint8Array, sentences: string[][], options = {}) {
  const path = folderWith({ 'm.arpa': model, text: sentences.map((words) => `${words.join(' ')}\n`).join('') });
  return (await scoreWithLanguageModel(path('m.arpa'), path('text'), { tokenized: true, ...options })).lines;
}

test.each([
  ['the usual layout', ARPA],
  ['padded counts', ARPA.replace('ngram 1=4', 'ngram  1=   4')],
  ['an empty top order', ARPA.replace('2=2', '2=2\nngram 3=0').replace('\\end', '\\3-grams:\n\n\\end')],
  ['an empty top order with no heading', ARPA.replace('2=2', '2=2\nngram 3=0')],
  ['no blank lines', ARPA.replaceAll('\n\n', '\n')],
  ['spaces for tabs', ARPA.replaceAll('\t', '  ')],
  ['an exponent', ARPA.replace('-0.00001', '-1e-05')],
  ['-inf', ARPA.replace('-99', '-inf')],
  ['a preamble, a byte order mark and CRLF', `\uFEFFMade on Monday\n${ARPA}`.replaceAll('\n', '\r\n')],
  ['no last line feed', ARPA.trimEnd()],
  ['<UNK>', ARPA.replace('<unk>', '<UNK>')],
])('loads a file with %s', async (_, text) => {
  const { log10 } = await load(text);
  expect(log10(['a', 'a', 'b'])).toBeCloseTo(-0.00001 - 0.25 - 0.5 - 0.25 - 2 - 1, 6);
});

test.each([
  [ARPA.replace('-0.75', '-2,6'), 'm.arpa:13: "-2,6" is not a number'],
  [ARPA.replace('-0.25', 'nan'), 'm.arpa:9: "nan" is not a number'],
  [ARPA.replace('-0.75', '0.75'), 'm.arpa:13: the log probability 0.75 is above 0'],
  [ARPA.replaceAll('</s>', 'b'), 'no </s>'],
  [ARPA.replaceAll('<s>', 'b'), 'no <s>'],
  [ARPA.replace('a </s>', 'b </s>'), 'm.arpa:13: the model has no b among'],
  [ARPA.replace('a </s>', '<s> a'), 'm.arpa:13: this 2-gram is listed twice'],
  [ARPA.replace('a </s>', 'a'), 'm.arpa:13: expected a probability, a 2-gram'],
  [ARPA.replace('2=2', '2=999999999999'), 'promises 999999999999 2-grams, but there are 2'],
  [ARPA.replace('2=2', '2=2\nngram 3=1'), 'expected \\3-grams:'],
  [ARPA.replace('\\end\\', ''), 'cut short'],
  ['Some text.\n', 'not an ARPA file'],
  ['', 'not an ARPA file'],
  [Buffer.from('mmap lm \n\0\0\x80\x3f', 'latin1'), 'binary KenLM'],
])('names fault %#', async (text, message) => {
  await expect(load(text)).rejects.toThrow(message);
  await expect(scoreLines(text, [['unrelated']])).rejects.toThrow(message);
});

test('a repeat is found far from the first, among rows that the text does not need', async () => {
  const words = Array.from({ length: 40 }, (_, id) => `w${id}`);
  const pairs = words.flatMap((first) => words.map((second) => `-1\t${first} ${second}`));
  const unigrams = ['<unk>', '<s>', '</s>', ...words].map((word) => `-1\t${word}`);
  const rows = ['\\data\\', 'ngram 1=43', 'ngram 2=1601', '\\1-grams:', ...unigrams, '\\2-grams:', ...pairs, pairs[7]];
  await expect(scoreLines([...rows, '\\end\\'].join('\n'), [['w30']])).rejects.toThrow(
    `m.arpa:${rows.length}: this 2-gram is listed twice`,
  );
});

test('other encodings load, and invalid bytes are named by their line', async () => {
  const text = ARPA.replaceAll(/\ba\b/g, 'é');
  const expected = [expect.closeTo(-0.75001, 6)];
  expect(await scoreLines(Buffer.from(`\uFEFF${text}`, 'utf16le'), [['é']])).toEqual(expected);
  expect(await scoreLines(Buffer.from(text, 'latin1'), [['é']], { arpaEncoding: 'latin1' })).toEqual(expected);
  await expect(load(Buffer.from(`${'\n'.repeat(3e5)}${text}`, 'latin1'))).rejects.toThrow('m.arpa:300009: not utf-8');
});

test('a missing <unk> gets -100 and a warning', async () => {
  const warn = vi.fn();
  const { log10 } = await load(ARPA.replace('1=4', '1=3').replace('-2\t<unk>\n', ''), warn);
  expect(log10(['b'])).toBeCloseTo(-101.5, 4);
  expect(warn).toHaveBeenCalledOnce();
});

test('only space and tab split words', async () => {
  const word = '10\u00A0kg\vb';
  const { log10 } = await load(ARPA.replaceAll(/\ba\b/g, word));
  expect(log10([word])).toBeCloseTo(-0.75001, 6);
});

test.each([1, 3, 8])('a model of order %i survives writing and reading', async (order) => {
  const words = Array.from({ length: 40 }, (_, id) => `é😀${'w'.repeat(id * 9)}`);
  const sentences = randomSentences(order, 4000, 39);
  const data = await estimateLanguageModel(rowsFrom(sentences), words.length, { order });
  const path = folderWith()('m.arpa');
  await writeArpa(path, data, words);
  const { log10 } = await load(readFileSync(path));
  for (const sentence of [...sentences.slice(0, 200), ...randomSentences(99, 200, 40)]) {
    expect(log10([...sentence].map((id) => words[id]))).toBeCloseTo(
      sentenceScore(new NgramModel(data), sentence) / Math.LN10,
      4,
    );
  }
});

/** Sentences stitched from the model's own n-grams, so that long ones match and break off. */
function stitchedSentences(ngrams: string[]) {
  const random = new Random(1);
  const pick = () => ngrams[ngrams.length - 1 - Math.floor(ngrams.length * random.next() ** 2)];
  return Array.from({ length: 500 }, () =>
    `${pick()} ${pick()} ${random.below(4) ? pick() : 'unheard-of'} ${pick()}`
      .split(' ')
      .filter((word) => !/^<\/?s>$/.test(word)),
  );
}

async function expectTextbookScores(text: string) {
  const plain = plainArpaScorer(text);
  const { log10 } = await load(text);
  const sentences = stitchedSentences([...plain.rows.keys()]);
  for (const words of sentences) expect(log10(words)).toBeCloseTo(plain.scoreSentence(words), 4);
  for (const some of [sentences.slice(0, 3), sentences]) {
    expect(await scoreLines(text, some)).toEqual(some.map((words) => expect.closeTo(log10(words), 5)));
  }
}

test('a model with contexts and suffixes pruned at random scores by the textbook rule', async () => {
  const path = folderWith()('m.arpa');
  const data = await estimateLanguageModel(rowsFrom(randomSentences(1, 300, 12)), 12, { order: 5 });
  await writeArpa(path, data, [...'abcdefghijkl']);
  const random = new Random(2);
  const lines = (await readLines(path)).filter((line) => !/\t.* /.test(line) || random.below(2) === 0);
  const count = (order: string) =>
    lines.filter((line) => line.split('\t')[1]?.split(' ').length === Number(order)).length;
  await expectTextbookScores(
    lines.join('\n').replace(/ngram (\d)=\d+/g, (_, order) => `ngram ${order}=${count(order)}`),
  );
});
