import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { loadNeuralModel, type NeuralModelOptions } from '../../../src/backends/neural/model.js';
import { openModelFiles } from '../../../src/models/neural/files.js';
import { openWeights } from '../../../src/models/neural/weights/weights.js';
import { folderWith, root } from '../../support/index.js';
import { TINY_MODELS } from './tiny-models.js';

const fixture = (name: string) => readFileSync(join(root, 'test', 'fixtures', 'neural', name));
const oracle = JSON.parse(String(fixture('oracle.json')));

type Files = Parameters<typeof folderWith>[0];
const load = (files: Files, dtype?: NeuralModelOptions['dtype']) =>
  loadNeuralModel({ model: folderWith(files)(), dtype, threads: 1 });

/** The scores of all pieces at the oracle's first and last step, among other sentences that fork and end on the way. */
async function scores(files: Files, dtype: NeuralModelOptions['dtype'], others: number[][] = []) {
  const { network, start, target } = await load(files, dtype);
  const forward = await network.forwardOver([...others, oracle.source].map((ids) => ({ ids, choices: 4 })));
  let rows = [...others.keys(), others.length];
  const found = [];
  for (const [step, token] of [start, ...oracle.target].entries()) {
    const parents =
      step === 2 ? [...rows, rows.length - 1] : step === 6 ? rows.slice(Math.min(1, others.length)) : rows;
    const distribution = (
      await forward(
        parents,
        parents.map((_, row) => (row === parents.length - 1 ? token : 4)),
      )
    ).at(-1);
    found.push(
      Array.from(target.vocabulary.values())
        .sort((one, other) => one - other)
        .map((id) => distribution?.of(id) as number),
    );
    rows = [...parents.keys()];
  }
  await network.close();
  return [found[0], found[found.length - 1]];
}

/** Log probabilities are logits less one number. */
function furthestFrom(logits: number[][], found: number[][]) {
  const gaps = (row: number[], step: number) => row.map((score, piece) => score - logits[step][piece]);
  return Math.max(...found.map(gaps).map((row) => Math.max(...row) - Math.min(...row)));
}

describe.each(Object.entries(TINY_MODELS))('%s', (name, files) => {
  test("gives the logits of Python's transformers, and nearly those in 8 bits", async () => {
    expect(furthestFrom(oracle.logits[name], await scores(files, 'fp32'))).toBeLessThan(0.001);
    expect(furthestFrom(oracle.logits[name], await scores(files, 'q8'))).toBeLessThan(0.2);
  });

  test.each(['fp32', 'q8'] as const)('gives the same bits in any batch, in %s', async (dtype) => {
    const others = [new Array(30).fill(7), [9, 9], oracle.source.toReversed()];
    expect(await scores(files, dtype, others)).toEqual(await scores(files, dtype));
  });
});

test('runs the graphs that Optimum exports', async () => {
  const { 'model.safetensors': _, ...rest } = TINY_MODELS.marian;
  const graphs = ['encoder_model', 'decoder_model_merged'].map((name) => [
    `onnx/${name}_quantized.onnx`,
    gunzipSync(fixture(`${name}_quantized.onnx.gz`)),
  ]);
  const files = { ...rest, ...Object.fromEntries(graphs) };
  expect(furthestFrom(oracle.logits.marian, await scores(files, 'q8'))).toBeLessThan(0.2);
  await expect(load(files)).rejects.toThrow('has neither model.safetensors nor onnx/encoder_model.onnx');
});

test("splits each side with its own SentencePiece model, into the ids of OPUS-MT's vocabulary", async () => {
  const { source, target } = await load(TINY_MODELS.marian);
  const ids = JSON.parse(TINY_MODELS.marian['vocab.json']);
  expect(source.idsOf('the da')).toEqual(['▁the', '▁', 'd', 'a'].map((piece) => ids[piece]));
  expect(target.idsOf('das!')).toEqual([ids['▁das'], ids['<unk>']]);
  expect(target.textOf(target.idsOf('das the'))).toBe('das the');
});

test.each(['archive.bin', 'sequence.bin'])("reads PyTorch's %s", async (name) => {
  const weights = await openWeights(await openModelFiles(folderWith({ 'pytorch_model.bin': fixture(name) })(), {}));
  const data = Float32Array.from({ length: 12 }, (_, at) => at / 4 - 1);
  for (const key of ['whole', 'f16', 'bf16']) expect(weights.read(key)).toEqual({ dims: [4, 3], data });
  expect(weights.read('rows')).toEqual({ dims: [2, 3], data: data.slice(6) });
});

const { 'model.safetensors': weights, ...weightless } = TINY_MODELS.t5;
const configWith = (change: object) => ({
  'config.json': JSON.stringify({ ...JSON.parse(weightless['config.json']), ...change }),
});

test.each([
  [weightless, 'has neither model.safetensors nor'],
  [{ ...weightless, 'model.safetensors': weights.subarray(0, -9) }, 'cannot be read (the file is cut short)'],
  [{ ...weightless, 'model.safetensors': 'version https://git-lfs.github.com/spec/v1' }, 'it has no header'],
  [{ ...weightless, 'pytorch_model.bin': 'cshop\norder\n)R.' }, 'it holds more than tensors: shop.order'],
  [{ ...TINY_MODELS.t5, ...configWith({ num_layers: 3 }) }, 'the weights lack decoder.block.2'],
  [{ ...TINY_MODELS.t5, ...configWith({ d_kv: 5 }) }, 'cannot be loaded'],
  [{ ...TINY_MODELS.t5, ...configWith({ model_type: 'bert' }) }, 'is of type bert; give a Marian or T5'],
  [{ 'config.json': '{' }, 'config.json: cannot be read as JSON'],
])('a broken model is refused: %#', async (files, message) => {
  await expect(load(files)).rejects.toThrow(message);
});
