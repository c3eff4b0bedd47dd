import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { groupBy } from '../../../src/core/collections.js';
import { buildLanguageModel, scoreWithLanguageModel } from '../../../src/models/language/commands.js';
import { demoData } from '../../support/demo-project.js';
import { folderWith, readLines } from '../../support/index.js';
import { plainArpaScorer } from './support.js';

const ORDER = 3;
const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const withoutFirst = (ngram: string) => ngram.split(' ').slice(1).join(' ');
const withoutLast = (ngram: string) => ngram.split(' ').slice(0, -1).join(' ');

/** Raw counts at the top order and after <s>; otherwise the number of words that come before the n-gram. */
function adjustedCounts(sentences: string[][], order: number) {
  const before = new Map<string, string[]>();
  for (const sentence of sentences) {
    const words = ['<s>', ...sentence, '</s>'];
    for (let at = order === 1 ? 1 : 0; at + order <= words.length; at++) {
      const ngram = words.slice(at, at + order).join(' ');
      before.set(ngram, [...(before.get(ngram) ?? []), words[at - 1]]);
    }
  }
  return [...before].map(([ngram, words]) => ({
    ngram,
    count: order === ORDER || ngram.startsWith('<s>') ? words.length : new Set(words).size,
  }));
}

/** Interpolated modified Kneser-Ney, as Chen and Goodman define it. */
function textbookModel(sentences: string[][]) {
  const probabilities = new Map([['', 1 / (new Set(sentences.flat()).size + ['</s>', '<unk>'].length)]]);
  const backoffs = new Map<string, number>();
  for (let order = 1; order <= ORDER; order++) {
    const counts = adjustedCounts(sentences, order);
    const seen = (times: number) => counts.filter(({ count }) => count === times).length;
    const ratio = seen(1) / (seen(1) + 2 * seen(2));
    const discounts = [1, 2, 3].map((times) => times - ((times + 1) * ratio * seen(times + 1)) / seen(times));
    const discount = ({ count }) => discounts[Math.min(count, 3) - 1];
    for (const [context, rows] of groupBy(counts, ({ ngram }) => withoutLast(ngram))) {
      const total = sum(rows.map(({ count }) => count));
      const backoff = sum(rows.map(discount)) / total;
      backoffs.set(context, backoff);
      for (const row of rows) {
        const lower = probabilities.get(withoutFirst(row.ngram));
        probabilities.set(row.ngram, (row.count - discount(row)) / total + backoff * lower);
      }
    }
  }
  probabilities
    .set('<unk>', backoffs.get('') * probabilities.get(''))
    .set('<s>', 1)
    .delete('');
  return new Map([...probabilities].map(([ngram, p]) => [ngram, [p, backoffs.get(ngram) ?? 1].map(Math.log10)]));
}

test('every row and every sentence score is that of the definition', async () => {
  const wordsIn = async (name: string) => (await readLines(demoData(name))).map((line) => line.split(' '));
  const out = folderWith()('lm.arpa');
  await buildLanguageModel(demoData('train.en'), { order: ORDER, tokenized: true, out, threads: 1 });
  const { rows, scoreSentence } = plainArpaScorer(readFileSync(out, 'utf8'));
  const expected = textbookModel(await wordsIn('train.en'));
  expect(rows.size).toBe(expected.size);
  const wrong = [...expected].filter(
    ([ngram, values]) => !values.every((value, at) => Math.abs(value - rows.get(ngram)?.[at]) < 5e-6),
  );
  expect(wrong.slice(0, 5)).toEqual([]);

  const sentences = await wordsIn('test.en');
  const { lines, oov } = await scoreWithLanguageModel(out, demoData('test.en'), { tokenized: true });
  expect(lines).toEqual(sentences.map((words) => expect.closeTo(scoreSentence(words), 4)));
  expect(oov).toBe(sentences.flat().filter((word) => !expected.has(word)).length);
});
