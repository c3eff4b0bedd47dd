import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beamSearch, type LogitsProcessor } from '../../../src/backends/neural/search/beam-search.js';
import { required } from '../../../src/backends/neural/search/required.js';
import { forwardOf } from './support.js';

const END = 1;
const ALL = Int32Array.of(0, 1, 2, 3, 4);

const randomLogits = (seed: number) => (source: number, written: number[]) => {
  const context = written.reduce((sum, piece) => sum * 7 + piece + 1, source + 1);
  return Array.from(ALL, (piece) => Math.fround(3 * Math.sin(seed + 12.9898 * context + 78.233 * context * piece)));
};

function everyHypothesis(logitsOf: (written: number[]) => number[], allowed: number[], maxLength: number) {
  const found: { tokens: number[]; logProbability: number }[] = [];
  const visit = (tokens: number[], sum: number) => {
    const logits = logitsOf(tokens);
    const total = Math.log(allowed.reduce((mass, piece) => mass + Math.exp(logits[piece]), 0));
    for (const piece of allowed) {
      const logProbability = sum + logits[piece] - total;
      if (piece === END && tokens.length > 0) found.push({ tokens, logProbability });
      if (piece !== END && tokens.length + 1 < maxLength) visit([...tokens, piece], logProbability);
    }
  };
  visit([], 0);
  return found;
}

interface Case {
  beam: number;
  maxLength: number;
  lengthPenalty?: number;
  allowed?: number[];
  processors?: LogitsProcessor[];
}

async function search(logitsOf: (source: number, written: number[]) => number[], options: Case) {
  const { beam, maxLength, lengthPenalty = 0, allowed, processors = [] } = options;
  const isAllowed = allowed && Uint8Array.from(ALL, (piece) => Number(allowed.includes(piece)));
  const forward = forwardOf([{ choices: beam + 1, isAllowed }], ALL, logitsOf);
  const settings = { lengthPenalty, start: 0, end: END, wanted: beam, margin: Infinity };
  return (await beamSearch(forward, [{ beam, maxLength, processors }], settings))[0];
}

test('a beam that holds everything ranks hypotheses as brute force does, with or without a shortlist', async () => {
  const cases = [fc.nat(1e6), fc.subarray([0, 2, 3, 4], { minLength: 1 }), fc.constantFrom(0, 0.6, 1)] as const;
  await fc.assert(
    fc.asyncProperty(...cases, async (seed, pieces, lengthPenalty) => {
      const allowed = [END, ...pieces];
      const expected = everyHypothesis((written) => randomLogits(seed)(0, written), allowed, 4)
        .map((one) => ({ ...one, score: one.logProbability / (one.tokens.length + 1) ** lengthPenalty }))
        .sort((one, other) => other.score - one.score);
      const found = await search(randomLogits(seed), { beam: 300, maxLength: 4, lengthPenalty, allowed });
      expect(found.map(({ tokens }) => tokens)).toEqual(expected.map(({ tokens }) => tokens));
      for (const [at, { score }] of found.entries()) expect(score).toBeCloseTo(expected[at].score, 8);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a beam of two finds the translation that a greedy first step misses', async () => {
  const logitsOf = (_: number, written: number[]) => {
    if (written.length === 0) return [-9, -9, 1, 0.9, -9];
    return written.length === 1 && written[0] === 2 ? [0, 0.1, 0, 0, 0] : [-9, 9, -9, -9, -9];
  };
  const best = async (beam: number) => (await search(logitsOf, { beam, maxLength: 5 }))[0].tokens;
  expect([await best(1), await best(2)]).toEqual([[2], [3]]);
});

test('what is required is written by every translation, and a wide beam puts it where brute force does', async () => {
  const holdsBoth = (tokens: number[]) => tokens.join('').includes('42') && tokens.includes(3);
  const processors = [required([[[4, 2]], [[3]]], END)];
  await fc.assert(
    fc.asyncProperty(fc.nat(1e6), async (seed) => {
      const narrow = await search(randomLogits(seed), { beam: 2, maxLength: 40, processors });
      expect(narrow.every(({ tokens }) => holdsBoth(tokens))).toBe(true);
      const [best] = everyHypothesis((written) => randomLogits(seed)(0, written), [...ALL], 5)
        .filter(({ tokens }) => holdsBoth(tokens))
        .sort((one, other) => other.logProbability - one.logProbability);
      const [wide] = await search(randomLogits(seed), { beam: 300, maxLength: 5, processors });
      expect(wide.tokens).toEqual(best.tokens);
    }),
    { seed: 1, numRuns: 15 },
  );
});

test('a translation that meets its demands late and unforced is not crowded out by those that meet them early', async () => {
  const natural = [0, 0, 0, 2, 2, 2, 3, 3, 4, END];
  const logitsOf = (_: number, written: number[]) => {
    const isOnTrack = written.every((piece, at) => piece === natural[at]);
    return Array.from(ALL, (piece) => (isOnTrack && piece === natural[written.length] ? 9 : 0));
  };
  const processors = [required([[[2, 2, 2]], [[3, 3]], [[4]]], END)];
  expect((await search(logitsOf, { beam: 3, maxLength: 20, processors }))[0].tokens).toEqual(natural.slice(0, -1));
});
