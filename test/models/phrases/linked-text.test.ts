import fc from 'fast-check';
import { expect, it } from 'vitest';
import { lexicalWeights } from '../../../src/models/phrases/lexical-weights.js';
import { forEachLink, isLinked, linkText, sentenceAt } from '../../../src/models/phrases/linked-text.js';
import { alignedOf } from './support.js';

const WORDS = 5;
const sentence = (maxLength) => fc.array(fc.nat(WORDS - 1), { minLength: 1, maxLength, size: 'max' });
const alignedPair = fc.tuple(sentence(12), sentence(254)).chain(([source, target]) =>
  fc
    .uniqueArray(fc.tuple(fc.nat(source.length - 1), fc.nat(target.length - 1)), {
      selector: String,
      maxLength: 30,
      size: 'max',
    })
    .map((links) => ({ source, target, links })),
);
const corpora = fc.array(alignedPair, { minLength: 1, maxLength: 8 });
const textOf = (corpus) => linkText(alignedOf(corpus, WORDS), () => true);

it('gives back every link and no other, however far apart the links of a word lie', () => {
  const property = fc.property(corpora, (corpus) => {
    const text = textOf(corpus);
    const [given, asked, visited] = [[], [], []];
    corpus.forEach(({ source, target, links }, row) => {
      const name = (from, to) => `${text.source.starts[row] + from}-${text.target.starts[row] + to}`;
      given.push(...links.map(([from, to]) => name(from, to)));
      for (let from = 0; from <= source.length; from++) {
        expect(sentenceAt(text, text.source.starts[row] + from)).toBe(row);
        for (let to = -1; to <= target.length; to++)
          if (isLinked(text, text.source.starts[row] + from, to)) asked.push(name(from, to));
      }
    });
    forEachLink(text, (from, to) => visited.push(`${from}-${to}`));
    expect([asked.sort(), visited.sort()]).toEqual([given.sort(), given]);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it('rounds lexical weights by half a step at most', () => {
  const property = fc.property(corpora, (corpus) => {
    const [exact, rounded] = ['exact', 'rounded'].map((precision) =>
      lexicalWeights(textOf(corpus), WORDS, WORDS, precision),
    );
    for (const side of ['sourceGivenTarget', 'targetGivenSource']) {
      const errors = [...exact[side]].map((value, at) => Math.abs(value - rounded[side][at] * rounded.step));
      expect(Math.max(...errors)).toBeLessThanOrEqual(rounded.step / 2);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
});
