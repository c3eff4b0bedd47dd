import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Random } from '../../../src/core/random.js';
import { rowsFrom } from '../../../src/core/rows.js';
import { learnWordClasses } from '../../../src/models/language/classes/word-classes.js';
import { encode } from '../../genre/topics/planted.js';

/** The log likelihood of a class bigram model, less the part that no clustering changes. */
function likelihood(sentences: number[][], classOf: Int32Array) {
  const counts = new Map<string, number>();
  const add = (key: string) => counts.set(key, (counts.get(key) ?? 0) + 1);
  for (const sentence of sentences) {
    const classes = ['edge', ...sentence.map((word) => classOf[word]), 'edge'];
    for (let at = 1; at < classes.length; at++) add(`${classes[at - 1]} ${classes[at]}`);
    for (const word of sentence) add(`${classOf[word]}`);
  }
  return [...counts].reduce((sum, [key, count]) => sum + (key.includes(' ') ? 1 : -2) * count * Math.log(count), 0);
}

test('recovers the parts of speech of a small grammar', async () => {
  const random = new Random(3);
  const some = (kind: string) => `${kind}${random.below(12)}`;
  const phrase = () => [some('d'), ...(random.next() < 0.5 ? [some('a')] : []), some('n')];
  const { rows, vocabulary } = encode(Array.from({ length: 2000 }, () => [...phrase(), some('v'), ...phrase()]));
  const classOf = await learnWordClasses(rows, vocabulary.size, { classes: 4 });
  expect(new Set(classOf).size).toBe(4);
  expect(new Set(vocabulary.words().map((word, id) => `${word[0]}${classOf[id]}`)).size).toBe(4);
});

test('leaves the word it visits last in the class that brute force picks', async () => {
  const corpus = fc.array(fc.array(fc.nat(7), { minLength: 1, maxLength: 8 }), { minLength: 3, maxLength: 12 });
  await fc.assert(
    fc.asyncProperty(corpus, async (sentences) => {
      const classOf = await learnWordClasses(rowsFrom(sentences), 8, { classes: 3 });
      const words = sentences.flat();
      const frequency = (word: number) => words.filter((other) => other === word).length;
      const [rarest] = words.toSorted((first, second) => frequency(first) - frequency(second) || second - first);
      for (const other of [0, 1, 2]) {
        expect(likelihood(sentences, classOf.with(rarest, other))).toBeLessThan(likelihood(sentences, classOf) + 1e-4);
      }
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([[[]], [[[]]], [[[0, -1, 2]]]])('gives unseen words a class too, in %j', async (sentences) => {
  const classOf = await learnWordClasses(rowsFrom(sentences), 4, { classes: 10 });
  expect(classOf.filter((value) => value >= 0 && value < 10)).toHaveLength(4);
});
