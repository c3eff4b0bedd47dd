import { readFile } from 'node:fs/promises';
import type { Tokenizer } from '@huggingface/tokenizers';
import { InputError, loadOptional } from '../../../core/errors.js';
import { sentencePieceAsJson } from './sentencepiece.js';
import { type Definition, unigramSplitter } from './unigram.js';

/** Splits one language into a neural model's pieces. */
export interface PieceTokenizer {
  /** Each piece's id. Lower ids are taken to be commoner. */
  vocabulary: ReadonlyMap<string, number>;
  /** The ids that stand for no text: the end, padding, unknown characters and the like. */
  markers: ReadonlySet<number>;
  /** With no markers around them. */
  idsOf(text: string): number[];
  textOf(ids: number[]): string;
}

export const TOKENIZER_ADVICE =
  'give a tokenizer.json, a SentencePiece model, a folder that holds one, or a name on the hub';

/** The text of SentencePiece's pieces, given by id. */
export const pieceJoiner =
  (pieces: string[]) =>
  (ids: number[]): string =>
    ids
      .map((id) => pieces[id])
      .join('')
      .replaceAll('▁', ' ')
      .trim();

function tokenizerOf(definition: Definition, Library: typeof Tokenizer): PieceTokenizer {
  const { model, added_tokens: added } = definition;
  const markers = new Set(added.filter(({ special }) => special).map(({ id }) => id));
  if (model.unk_id === undefined || model.byte_fallback || markers.size < added.length) {
    const tokenizer = new Library(definition, {});
    return {
      vocabulary: tokenizer.get_vocab(),
      markers,
      idsOf: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
      textOf: (ids) => (ids.length > 0 ? tokenizer.decode(ids, { clean_up_tokenization_spaces: false }).trim() : ''),
    };
  }
  const { normalizer, pre_tokenizer: divider } = new Library(
    { ...definition, added_tokens: [], model: { type: 'Unigram', unk_id: 0, vocab: [['<unk>', 0]] } },
    {},
  );
  const split = unigramSplitter(model, markers);
  const pieces = model.vocab.map(([piece]) => piece);
  const vocabulary = new Map(pieces.map((piece, id) => [piece, id]));
  for (const { content, id } of added) vocabulary.set(content, id);
  const idsOf = (text: string): number[] => {
    const normalized = normalizer?.(text) ?? text;
    const ids: number[] = [];
    for (const word of divider?.(normalized, { section_index: 0 }) ?? [normalized]) split(word, ids);
    return ids;
  };
  return { vocabulary, markers, idsOf, textOf: pieceJoiner(pieces) };
}

/** Reads a `tokenizer.json` or a SentencePiece model. */
export async function readTokenizer(file: string): Promise<PieceTokenizer> {
  const { Tokenizer } = await loadOptional(
    '@huggingface/tokenizers',
    "A neural model's tokeniser",
    () => import('@huggingface/tokenizers'),
  );
  const bytes = await readFile(file);
  try {
    const isJson = /\.json$/i.test(file);
    const definition = isJson ? JSON.parse(new TextDecoder().decode(bytes)) : sentencePieceAsJson(bytes, file);
    return tokenizerOf(definition, Tokenizer);
  } catch (cause) {
    throw cause instanceof InputError ? cause : new InputError(`not a tokeniser; ${TOKENIZER_ADVICE}`, { file, cause });
  }
}
