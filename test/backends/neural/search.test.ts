import fc from 'fast-check';
import { expect, test } from 'vitest';
import { beamSearch } from '../../../src/backends/neural/beam-search.js';
import { forwardPasses } from '../../../src/backends/neural/forward.js';
import type { HubModel, Transformers } from '../../../src/backends/neural/transformers.js';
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

test('a beam that holds everything ranks hypotheses as brute force does, with or without a shortlist', async () => {
  const cases = [fc.nat(1e6), fc.subarray([0, 2, 3, 4], { minLength: 1 }), fc.constantFrom(0, 0.6, 1)] as const;
  await fc.assert(
    fc.asyncProperty(...cases, async (seed, pieces, lengthPenalty) => {
      const allowed = [END, ...pieces];
      const expected = everyHypothesis((written) => randomLogits(seed)(0, written), allowed, 4)
        .map((one) => ({ ...one, score: one.logProbability / (one.tokens.length + 1) ** lengthPenalty }))
        .sort((one, other) => other.score - one.score);
      const request = { source: 0, allowed: Int32Array.from(allowed), maxLength: 4 };
      const settings = { beam: 100, lengthPenalty, start: 0, end: END };
      const [found] = await beamSearch(forwardOf(randomLogits(seed)), [request], settings);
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
  const best = async (beam: number) => {
    const settings = { beam, lengthPenalty: 0, start: 0, end: END };
    return (await beamSearch(forwardOf(logitsOf), [{ source: 0, allowed: ALL, maxLength: 5 }], settings))[0][0].tokens;
  };
  expect([await best(1), await best(2)]).toEqual([[2], [3]]);
});

/** Keeps each row's source and history only in its caches, as a real model does, so a misplaced row shows. */
function cachingModel(logitsOf: (source: number, written: number[]) => number[]) {
  class Tensor {
    ort_tensor = this;
    constructor(
      readonly type: string,
      readonly data: Float32Array,
      readonly dims: number[],
    ) {
      if (typeof type !== 'string') Object.assign(this, type);
    }
  }
  const tensorOf = (rows: number[][]) =>
    new Tensor('float32', Float32Array.from(rows.flat()), [rows.length, rows[0].length]);
  const rowsOf = ({ data, dims }: Tensor) =>
    Array.from({ length: dims[0] }, (_, row) => Array.from(data.subarray(row * dims[1], (row + 1) * dims[1]), Number));
  const forward = async (inputs: Record<string, Tensor> & { past_key_values?: Record<string, Tensor> }) => {
    const past = inputs.past_key_values;
    const sources = rowsOf(past?.['past_key_values.0.encoder.key'] ?? inputs.encoder_outputs);
    expect(rowsOf(inputs.attention_mask)).toEqual(sources.map((ids) => ids.map((id) => Number(id > 0))));
    const before = past && rowsOf(past['past_key_values.0.decoder.key']);
    const histories = rowsOf(inputs.decoder_input_ids).map((token, row) => [...(before?.[row] ?? []), ...token]);
    return {
      logits: tensorOf(histories.map((history, row) => logitsOf(sources[row][0] - 1, history.slice(1)))),
      'present.0.decoder.key': tensorOf(histories),
      // With a cache, the exported decoder returns a stand-in here.
      'present.0.encoder.key': tensorOf(past ? [[]] : sources),
    };
  };
  const run = async ({ input_ids }: { input_ids: Tensor }) => ({ last_hidden_state: tensorOf(rowsOf(input_ids)) });
  const model = { config: { pad_token_id: 0 }, sessions: { model: { run } }, forward };
  return forwardPasses({ Tensor } as unknown as Transformers, model as unknown as HubModel);
}

test('requests that share cached forward passes get what each would get alone', async () => {
  const requests = [0, 1, 2].flatMap((source) =>
    [ALL, Int32Array.of(1, 2, 4)].map((allowed) => ({ source, allowed, maxLength: 4 + 2 * source })),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(1e6), fc.integer({ min: 1, max: 4 }), async (seed, beam) => {
      const settings = { beam, lengthPenalty: 1, start: 0, end: END };
      const forward = await cachingModel(randomLogits(seed))([[1], [2, 7, 7], [3, 7]]);
      const alone = requests.map(async (one) => (await beamSearch(forwardOf(randomLogits(seed)), [one], settings))[0]);
      expect(await beamSearch(forward, requests, settings)).toEqual(await Promise.all(alone));
    }),
    { seed: 1, numRuns: 25 },
  );
});
