import fc from 'fast-check';
import { expect, it } from 'vitest';
import { rowsFrom } from '../../../src/core/rows.js';
import { buildSuffixArray, MAX_PHRASE_LENGTH, SENTENCE_END, textOf } from '../../../src/models/phrases/suffix-array.js';

const VOCABULARY = 5000;

it('orders suffixes as a comparison sort does', () => {
  // A few words make long runs of equal keys, and the rest need every digit of the radix sort.
  const word = fc.oneof({ arbitrary: fc.nat(1), weight: 5 }, fc.nat(VOCABULARY - 1));
  const corpus = fc.array(fc.array(word, { maxLength: 15, size: 'max' }), { maxLength: 80, size: 'max' });
  fc.assert(
    fc.property(corpus, (sentences) => {
      const text = textOf(rowsFrom(sentences), Int32Array.from(sentences.keys()));
      const { words } = text;
      const compare = (one: number, other: number) => {
        for (let at = 0; at < MAX_PHRASE_LENGTH; at++) {
          if (words[one + at] !== words[other + at]) return words[one + at] - words[other + at];
        }
        return one - other;
      };
      const expected = [...words.keys()].filter((position) => words[position] !== SENTENCE_END).sort(compare);
      const { suffixes, wordStarts } = buildSuffixArray(text, VOCABULARY);
      expect([...suffixes]).toEqual(expected);
      expect(wordStarts[2]).toBe(sentences.flat().filter((id) => id < 2).length);
    }),
    { seed: 1, numRuns: 40 },
  );
});
