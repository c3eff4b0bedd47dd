import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { silentReporter } from '../../../src/core/options.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { buildLanguageModel, scoreWithLanguageModel } from '../../../src/models/language/commands.js';
import { estimateLanguageModel } from '../../../src/models/language/estimate.js';
import { NgramModel } from '../../../src/models/language/ngram-model.js';
import { describeWithData, folderWith, readLines, sharedData } from '../../support/index.js';
import { massAfter, plainArpaScorer, randomSentences, stateAfterWords } from './support.js';

const words = fc.array(fc.integer({ min: -1, max: 11 }), { maxLength: 10 });

test('the probabilities after any history sum to 1, at every order', async () => {
  const property = fc.asyncProperty(
    fc.array(words, { minLength: 1, maxLength: 60, size: 'max' }),
    fc.integer({ min: 1, max: 9 }),
    words,
    async (sentences, order, other) => {
      const model = new NgramModel(await estimateLanguageModel(rowsFrom(sentences), 14, { order }));
      const known = new Set(sentences.flat().filter((word) => word >= 0));
      for (const history of [[], sentences[0], other]) {
        expect(massAfter(model, stateAfterWords(model, history), known)).toBeCloseTo(1, 5);
      }
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

test('text with no valid discounts gets 0.5, 1 and 1.5, and a warning', async () => {
  const warn = vi.fn();
  const sentences = rowsFrom([Int32Array.of(0, 1), Int32Array.of(0, 2)]);
  const model = new NgramModel(
    await estimateLanguageModel(sentences, 3, { order: 2, reporter: { ...silentReporter, warn } }),
  );
  // Unigram counts are 1, 1, 1 and 2 for the end; half of their 5 is shared among five symbols.
  const unigram = 0.5 / 5 + 0.5 / 5;
  expect(Math.exp(model.score(model.emptyState, 1))).toBeCloseTo(unigram, 6);
  expect(Math.exp(model.score(stateAfterWords(model, [0]), 1))).toBeCloseTo(0.5 / 2 + 0.5 * unigram, 6);
  expect(warn).toHaveBeenCalledWith(expect.stringContaining('order 1, 2'));
});

test('a text with every line doubled still gives a normalised model', async () => {
  const warn = vi.fn();
  const sentences = randomSentences(1, 300, 50);
  const options = { order: 3, reporter: { ...silentReporter, warn } };
  const model = new NgramModel(await estimateLanguageModel(rowsFrom([...sentences, ...sentences]), 50, options));
  const known = new Set(sentences.flatMap((sentence) => [...sentence]));
  expect(massAfter(model, stateAfterWords(model, sentences[0]), known)).toBeCloseTo(1, 5);
  expect(warn).toHaveBeenCalledWith(expect.stringMatching(/order .*3;/));
});

test('unseen, negative and too large ids are all the unknown word, which clears the state', async () => {
  const model = new NgramModel(await estimateLanguageModel(rowsFrom([[0, 2, 0]]), 3, { order: 3 }));
  const expected = model.score(model.beginState, -1);
  for (const word of [1, 3, -2, 2 ** 31 - 1]) {
    expect(model.score(model.beginState, word)).toBe(expected);
    expect(model.nextState).toBe(model.emptyState);
  }
});

test('histories recombine once their difference cannot matter', async () => {
  const model = new NgramModel(
    await estimateLanguageModel(rowsFrom([Int32Array.of(0, 1, 2, 3), Int32Array.of(4)]), 5, { order: 4 }),
  );
  expect(stateAfterWords(model, [4, 1, 2])).toBe(stateAfterWords(model, [3, 1, 2]));
  expect(stateAfterWords(model, [0, 1, 2])).not.toBe(stateAfterWords(model, [3, 1, 2]));
});

test('no text is refused', async () => {
  await expect(estimateLanguageModel(rowsFrom([]), 0)).rejects.toThrow('no text');
});

describeWithData('against KenLM', () => {
  test('every row and every sentence score equals that of lmplz and query', async () => {
    const out = folderWith()('lm.arpa');
    await buildLanguageModel(sharedData('oracle', 'corpus.en'), { order: 4, tokenized: true, out });
    const ours = plainArpaScorer(readFileSync(out, 'utf8')).rows;
    const theirs = plainArpaScorer((await readLines(sharedData('oracle', 'lm.arpa.gz'))).join('\n')).rows;
    expect(ours.size).toBe(theirs.size);
    const different = [...theirs].filter(
      ([ngram, values]) => !values.every((value, at) => Math.abs(value - (ours.get(ngram)?.[at] ?? Number.NaN)) < 5e-6),
    );
    expect(different.slice(0, 5)).toEqual([]);

    const scores = await scoreWithLanguageModel(out, sharedData('oracle', 'test.en'), { tokenized: true });
    const expected = (await readLines(sharedData('oracle', 'test.lmscores'))).map((line) =>
      line.split('\t').map(Number),
    );
    expect(scores.lines).toEqual(expected.map(([score]) => expect.closeTo(score, 4)));
    expect(scores.oov).toBe(expected.reduce((sum, [, oov]) => sum + oov, 0));
  });
});
