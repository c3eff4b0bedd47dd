// An encoder of a few thousand seeded weights, in the files that the hub has for one.
import { unigramTokenizer } from '../../backends/neural/support.js';
import { safetensors } from '../../backends/neural/tiny-models.js';

const [WIDTH, INNER, POSITIONS] = [16, 24, 80];
const PIECES = ['<s>', '▁', '▁Anna', '▁Berlin'];

export function tinyEncoder(type: 'bert' | 'xlm-roberta') {
  const prefix = type === 'bert' ? '' : 'roberta.';
  const layer = (index: number): [string, number[]][] =>
    Object.entries({
      'attention.self.query': [WIDTH, WIDTH],
      'attention.self.key': [WIDTH, WIDTH],
      'attention.self.value': [WIDTH, WIDTH],
      'attention.output.dense': [WIDTH, WIDTH],
      'attention.output.LayerNorm': [WIDTH],
      'intermediate.dense': [INNER, WIDTH],
      'output.dense': [WIDTH, INNER],
      'output.LayerNorm': [WIDTH],
    }).map(([name, dims]) => [`encoder.layer.${index}.${name}`, dims]);
  const tables = { word: 34, position: POSITIONS, token_type: 2 };
  const config = {
    ...{ model_type: type, hidden_size: WIDTH, intermediate_size: INNER, hidden_act: 'gelu', pad_token_id: 0 },
    ...{ num_hidden_layers: 2, num_attention_heads: 2, vocab_size: tables.word, max_position_embeddings: POSITIONS },
  };
  return {
    'config.json': JSON.stringify(config),
    'tokenizer.json': JSON.stringify(unigramTokenizer(PIECES.map((piece) => [piece, -3]))),
    'model.safetensors': safetensors([
      ...Object.entries(tables).map(([name, rows]) => [`${prefix}embeddings.${name}_embeddings.weight`, [rows, WIDTH]]),
      ...[['embeddings.LayerNorm', [WIDTH]], ...layer(0), ...layer(1)].flatMap(([name, dims]) => [
        [`${prefix}${name}.weight`, dims],
        [`${prefix}${name}.bias`, [dims[0]]],
      ]),
    ] as [string, number[]][]),
  };
}
