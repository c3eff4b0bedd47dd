import { expect, it } from 'vitest';
import { sentencePieceAsJson } from '../../src/models/neural/tokenizers/sentencepiece.js';

/** A model with no pieces, whose trainer and normaliser have these encoded fields. */
function modelWith(trainer: number[], normalizer: number[]) {
  const named = [0x0a, 4, ...Buffer.from('nfkc'), ...normalizer];
  return Buffer.from([0x12, trainer.length, ...trainer, 0x1a, named.length, ...named]);
}

it.each([
  ['add_dummy_prefix', [], [0x18, 0]],
  ['escape_whitespaces', [], [0x28, 0]],
  ['split_by_whitespace', [0xb0, 1, 0], []],
  ['treat_whitespace_as_suffix', [0xc0, 1, 1], []],
])('refuses an unusual %s by name', (option, trainer, normalizer) => {
  expect(() => sentencePieceAsJson(modelWith(trainer, normalizer), 'a.spm')).toThrow(option);
});

it('reads a model that states the defaults', () => {
  expect(sentencePieceAsJson(modelWith([0xb0, 1, 1, 0xc0, 1, 0], [0x18, 1, 0x28, 1]), 'a.spm')).toHaveProperty('model');
});
