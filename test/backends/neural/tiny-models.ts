// Models of a few thousand seeded weights, in the files that the hub has for each family.
import { Random } from '../../../src/core/random.js';
import { floatField, integerField, messageField, textField } from '../../../src/models/neural/protobuf.js';
import { unigramTokenizer } from './support.js';

const [WIDTH, INNER, HEADS, LAYERS] = [16, 24, 2, 2];
const PIECES = [...'▁abcdefghijklmnopqrstuvwxyzX12.', '▁the', '▁das'];
const SIZE = PIECES.length + 3;

type Shapes = [name: string, dims: number[]][];

export function safetensors(shapes: Shapes): Buffer {
  const random = new Random(1);
  const header: Record<string, object> = {};
  const values: number[] = [];
  for (const [name, dims] of shapes) {
    const start = 4 * values.length;
    const centre = /norm\.weight/.test(name) ? 1 : 0;
    for (let left = dims[0] * (dims[1] ?? 1); left > 0; left--) values.push(centre + random.next() - 0.5);
    header[name] = { dtype: 'F32', shape: dims, data_offsets: [start, 4 * values.length] };
  }
  const text = Buffer.from(JSON.stringify({ __metadata__: { format: 'pt' }, ...header }));
  return Buffer.concat([
    Buffer.from(BigUint64Array.of(BigInt(text.length)).buffer),
    text,
    Buffer.from(Float32Array.from(values).buffer),
  ]);
}

const eachLayer = (shapesOf: (stack: string, layer: number) => Shapes): Shapes =>
  ['encoder', 'decoder'].flatMap((stack) =>
    Array.from({ length: LAYERS }, (_, layer) => shapesOf(stack, layer)).flat(),
  );

function t5(isGated: boolean) {
  const shapes = eachLayer((stack, layer) => {
    const parts = ['SelfAttention', ...(stack === 'decoder' ? ['EncDecAttention'] : []), 'DenseReluDense'];
    return parts.flatMap((part, at): Shapes => {
      const name = `${stack}.block.${layer}.layer.${at}`;
      const inward = (isGated ? ['wi_0', 'wi_1'] : ['wi']).map((each): Shapes[0] => [each, [INNER, WIDTH]]);
      const matrices: Shapes =
        part === 'DenseReluDense'
          ? [...inward, ['wo', [WIDTH, INNER]]]
          : [...'qkvo'].map((each) => [each, [WIDTH, WIDTH]]);
      if (layer + at === 0) matrices.push(['relative_attention_bias', [8, HEADS]]);
      return [
        [`${name}.layer_norm.weight`, [WIDTH]],
        ...matrices.map(([each, dims]): Shapes[0] => [`${name}.${part}.${each}.weight`, dims]),
      ];
    });
  });
  shapes.push(
    ['shared.weight', [SIZE, WIDTH]],
    ['encoder.final_layer_norm.weight', [WIDTH]],
    ['decoder.final_layer_norm.weight', [WIDTH]],
  );
  if (isGated) shapes.push(['lm_head.weight', [SIZE, WIDTH]]);
  const config = {
    ...{ model_type: 't5', vocab_size: SIZE, d_model: WIDTH, d_ff: INNER, d_kv: WIDTH / HEADS, num_heads: HEADS },
    ...{ num_layers: LAYERS, relative_attention_num_buckets: 8, relative_attention_max_distance: 10 },
    ...{ decoder_start_token_id: 0, pad_token_id: 0, eos_token_id: 1 },
    ...(isGated && { feed_forward_proj: 'gated-gelu', tie_word_embeddings: false }),
  };
  return {
    'config.json': JSON.stringify(config),
    'model.safetensors': safetensors(shapes),
    'tokenizer.json': JSON.stringify(unigramTokenizer(PIECES.map((piece) => [piece, -3]))),
  };
}

const sentencePiece = (pieces: string[]) =>
  Buffer.concat([
    ...messageField(1, textField(1, '<unk>'), integerField(3, 2)),
    ...pieces.flatMap((piece) => messageField(1, textField(1, piece), floatField(2, -3))),
    ...messageField(2),
    ...messageField(3, textField(1, 'nmt_nfkc')),
  ]);

function marian() {
  const withBias = (name: string, dims: number[]): Shapes => [
    [`${name}.weight`, dims],
    [`${name}.bias`, [dims[0]]],
  ];
  const shapes = eachLayer((stack, layer) => {
    const name = `model.${stack}.layers.${layer}`;
    const attentions = ['self_attn', ...(stack === 'decoder' ? ['encoder_attn'] : [])];
    return [
      ...attentions.flatMap((part) =>
        ['q', 'k', 'v', 'out'].flatMap((each) => withBias(`${name}.${part}.${each}_proj`, [WIDTH, WIDTH])),
      ),
      ...[...attentions, 'final'].flatMap((part) => withBias(`${name}.${part}_layer_norm`, [WIDTH])),
      ...withBias(`${name}.fc1`, [INNER, WIDTH]),
      ...withBias(`${name}.fc2`, [WIDTH, INNER]),
    ];
  });
  shapes.push(['model.shared.weight', [SIZE, WIDTH]], ['final_logits_bias', [1, SIZE]]);
  const config = {
    ...{ model_type: 'marian', vocab_size: SIZE, d_model: WIDTH, activation_function: 'swish', scale_embedding: true },
    ...{ encoder_layers: LAYERS, encoder_attention_heads: HEADS, encoder_ffn_dim: INNER, max_position_embeddings: 64 },
    ...{ decoder_layers: LAYERS, decoder_attention_heads: HEADS, decoder_ffn_dim: INNER },
    ...{ decoder_start_token_id: SIZE - 1, pad_token_id: SIZE - 1, eos_token_id: 0 },
  };
  const ids = ['</s>', '<unk>', ...PIECES.toReversed(), '<pad>'].map((piece, id) => [piece, id]);
  return {
    'config.json': JSON.stringify(config),
    'model.safetensors': safetensors(shapes),
    'vocab.json': JSON.stringify(Object.fromEntries(ids)),
    'source.spm': sentencePiece(PIECES.filter((piece) => piece !== '▁das')),
    'target.spm': sentencePiece(PIECES.filter((piece) => piece !== '▁the')),
  };
}

export const TINY_MODELS = { t5: t5(false), 'gated-t5': t5(true), marian: marian() };
