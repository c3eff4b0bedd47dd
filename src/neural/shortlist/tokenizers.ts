import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { InputError, loadOptional } from '../../core/errors.js';
import { fromFolderOrHub, loadTransformers } from '../transformers.js';
import { sentencePieceAsJson } from './sentencepiece.js';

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
    const tokenizer = new Tokenizer(definition, {});
    return {
      vocabulary: tokenizer.get_vocab(),
      idsOf: (text) => tokenizer.encode(text, { add_special_tokens: false }).ids,
    };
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
