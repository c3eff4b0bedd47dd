import { InputError } from '../../../core/errors.js';
import { type Field, fieldsOf } from '../protobuf.js';

// Field numbers and values of sentencepiece_model.proto.
const MODEL = { piece: 1, trainer: 2, normalizer: 3 };
const PIECE = { text: 1, score: 2, type: 3 };
const UNKNOWN_TYPE = 2;
/** Unknown, control and unused pieces. */
const MARKER_TYPES = [UNKNOWN_TYPE, 3, 5];
const TRAINER = { modelType: 3, splitByWhitespace: 22, whitespaceAsSuffix: 24, byteFallback: 35 };
const UNIGRAM = 1;
const NORMALIZER = { name: 1, dummyPrefix: 3, escapeWhitespaces: 5 };
const WAY_OUT = 'split the text with spm_encode and pass --tokenized';

/** A SentencePiece unigram model, restated as the content of a `tokenizer.json`. */
export function sentencePieceAsJson(bytes: Buffer, file: string): object {
  const fields = fieldsOf(bytes);
  const messages = (wanted: number): Map<number, Field[1]>[] =>
    fields.filter(([number]) => number === wanted).map(([, value]) => new Map(fieldsOf(value as Buffer)));
  const pieces = messages(MODEL.piece);
  const [trainer] = messages(MODEL.trainer);
  const [normalizer] = messages(MODEL.normalizer);
  const rule = String(normalizer.get(NORMALIZER.name));
  const isPlainUnigram = (trainer.get(TRAINER.modelType) ?? UNIGRAM) === UNIGRAM && !trainer.get(TRAINER.byteFallback);
  if (!isPlainUnigram || !['nmt_nfkc', 'nfkc', 'identity'].includes(rule)) {
    const fault = 'only unigram SentencePiece models with standard normalisation and no byte fallback can be read';
    throw new InputError(`${fault}; ${WAY_OUT}`, { file });
  }
  const [unusual] =
    Object.entries({
      'add_dummy_prefix=false': normalizer.get(NORMALIZER.dummyPrefix) === 0,
      'escape_whitespaces=false': normalizer.get(NORMALIZER.escapeWhitespaces) === 0,
      'split_by_whitespace=false': trainer.get(TRAINER.splitByWhitespace) === 0,
      'treat_whitespace_as_suffix=true': trainer.get(TRAINER.whitespaceAsSuffix) === 1,
    }).find(([, isSet]) => isSet) ?? [];
  if (unusual) throw new InputError(`a SentencePiece model with ${unusual} cannot be read; ${WAY_OUT}`, { file });
  return {
    added_tokens: pieces.flatMap((piece, id) =>
      MARKER_TYPES.includes(piece.get(PIECE.type) as number)
        ? [{ id, content: String(piece.get(PIECE.text)), special: true }]
        : [],
    ),
    normalizer: rule === 'identity' ? null : { type: 'Precompiled' },
    pre_tokenizer: { type: 'Sequence', pretokenizers: [{ type: 'WhitespaceSplit' }, { type: 'Metaspace' }] },
    post_processor: null,
    decoder: null,
    model: {
      type: 'Unigram',
      unk_id: pieces.findIndex((piece) => piece.get(PIECE.type) === UNKNOWN_TYPE),
      vocab: pieces.map((piece) => [String(piece.get(PIECE.text)), piece.get(PIECE.score) ?? 0]),
    },
  };
}
