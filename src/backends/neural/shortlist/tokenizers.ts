import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Tokenizer } from '@huggingface/tokenizers';
import { InputError, loadOptional } from '../../../core/errors.js';
import { fromFolderOrHub, loadTransformers } from '../transformers.js';
import { sentencePieceAsJson } from './sentencepiece.js';
import { type Definition, unigramSplitter } from './unigram.js';

/** Splits one language into a neural model's pieces. */
export interface PieceTokenizer {
  /** Each piece's id. Lower ids are taken to be commoner. */
  vocabulary: ReadonlyMap<string, number>;
  idsOf(text: string): number[];
}

export type PieceTokenizers = Record<'source' | 'target', PieceTokenizer>;

const ADVICE = 'give a tokenizer.json, a SentencePiece model, a folder that holds one, or a name on the hub';
/** The source and target files that a folder may hold. The tokenizer.json of OPUS-MT only approximates its two models. */
const FOLDER_LAYOUTS = [['source.spm', 'target.spm'], ['tokenizer.json'], ['vocab.spm'], ['spiece.model']];

/** The files that `loadPieceTokenizers` reads: none for a name on the hub. */
export function tokenizerFiles(name: string): string[] {
  if (!existsSync(name)) return [];
  if (!statSync(name).isDirectory()) return [name];
  const layouts = FOLDER_LAYOUTS.map((files) => files.map((file) => join(name, file)));
  const found = layouts.find((files) => files.every((file) => existsSync(file)));
  if (!found) throw new InputError(`the folder holds no tokeniser; ${ADVICE}`, { file: name });
  return found;
}

function tokenizerOf(definition: Definition, Library: typeof Tokenizer): PieceTokenizer {
  const { model, added_tokens: added } = definition;
  if (model.unk_id === undefined || model.byte_fallback || added.some(({ special }) => !special)) {
    const tokenizer = new Library(definition, {});
    const idsOf = (text: string): number[] => tokenizer.encode(text, { add_special_tokens: false }).ids;
    return { vocabulary: tokenizer.get_vocab(), idsOf };
  }
  const { normalizer, pre_tokenizer: divider } = new Library(
    { ...definition, added_tokens: [], model: { type: 'Unigram', unk_id: 0, vocab: [['<unk>', 0]] } },
    {},
  );
  const split = unigramSplitter(model, new Set(added.map(({ id }) => id)));
  const vocabulary = new Map(model.vocab.map(([piece], id) => [piece, id]));
  for (const { content, id } of added) vocabulary.set(content, id);
  const idsOf = (text: string): number[] => {
    const normalized = normalizer?.(text) ?? text;
    const ids: number[] = [];
    for (const word of divider?.(normalized, { section_index: 0 }) ?? [normalized]) split(word, ids);
    return ids;
  };
  return { vocabulary, idsOf };
}

async function readTokenizer(file: string): Promise<PieceTokenizer> {
  const { Tokenizer } = await loadOptional(
    '@huggingface/tokenizers',
    '--tokenizer',
    () => import('@huggingface/tokenizers'),
  );
  const bytes = await readFile(file);
  try {
    const isJson = /\.json$/i.test(file);
    const definition = isJson ? JSON.parse(new TextDecoder().decode(bytes)) : sentencePieceAsJson(bytes, file);
    return tokenizerOf(definition, Tokenizer);
  } catch (cause) {
    throw cause instanceof InputError ? cause : new InputError(`not a tokeniser; ${ADVICE}`, { file, cause });
  }
}

async function downloadTokenizer(name: string): Promise<PieceTokenizer> {
  if (/\.(?:json|spm|model)$/i.test(name)) throw new InputError(`no such file; ${ADVICE}`, { file: name });
  const { AutoTokenizer } = await loadTransformers(`There is no folder "${name}", and a tokeniser from the hub`);
  const tokenizer = await fromFolderOrHub(name, ADVICE, (place) => AutoTokenizer.from_pretrained(place));
  return { vocabulary: tokenizer.get_vocab(), idsOf: (text) => tokenizer.encode(text, { add_special_tokens: false }) };
}

export async function loadPieceTokenizers(name: string): Promise<PieceTokenizers> {
  const files = tokenizerFiles(name);
  const [source, target = source] = await Promise.all(
    files.length > 0 ? files.map(readTokenizer) : [downloadTokenizer(name)],
  );
  return { source, target };
}
