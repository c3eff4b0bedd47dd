import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../core/errors.js';
import type { CommonOptions } from '../../../core/options.js';
import { type ModelFiles, openModelFiles, readModelJson } from '../files.js';
import { type PieceTokenizer, pieceJoiner, readTokenizer, TOKENIZER_ADVICE } from './tokenizer.js';

export type PieceTokenizers = Record<'source' | 'target', PieceTokenizer>;

/** The source and target files that a model may have. The tokenizer.json of OPUS-MT only approximates its two models. */
const LAYOUTS = [['source.spm', 'target.spm'], ['tokenizer.json'], ['vocab.spm'], ['spiece.model']];
const MARIAN_MARKERS = ['</s>', '<unk>', '<pad>'];

function layoutOf({ name, has }: Pick<ModelFiles, 'name' | 'has'>): string[] {
  const found = LAYOUTS.find((files) => files.every(has));
  if (!found) throw new InputError(`the folder holds no tokeniser; ${TOKENIZER_ADVICE}`, { file: name });
  return found;
}

/** The files that `loadPieceTokenizers` reads: none for a name on the hub. */
export function tokenizerFiles(name: string): string[] {
  if (!existsSync(name)) return [];
  if (!statSync(name).isDirectory()) return [name];
  return layoutOf({ name, has: (file) => existsSync(join(name, file)) }).map((file) => join(name, file));
}

async function readLayout(files: ModelFiles): Promise<PieceTokenizers> {
  const [source, target = source] = await Promise.all(
    layoutOf(files).map(async (file) => readTokenizer(await files.pathOf(file))),
  );
  return { source, target };
}

/** From a file, a folder or a name on the hub, with the ids that the tokenisers themselves give. */
export async function loadPieceTokenizers(name: string, options: CommonOptions = {}): Promise<PieceTokenizers> {
  if (existsSync(name) && !statSync(name).isDirectory()) {
    const both = await readTokenizer(name);
    return { source: both, target: both };
  }
  if (/\.(?:json|spm|model)$/i.test(name) && !existsSync(name)) {
    throw new InputError(`no such file; ${TOKENIZER_ADVICE}`, { file: name });
  }
  return readLayout(await openModelFiles(name, options));
}

function renumbered(tokenizer: PieceTokenizer, ids: Record<string, number>): PieceTokenizer {
  const vocabulary = new Map(Object.entries(ids));
  const pieces: string[] = [];
  for (const [piece, id] of vocabulary) pieces[id] = piece;
  const newIds: number[] = [];
  for (const [piece, id] of tokenizer.vocabulary) newIds[id] = vocabulary.get(piece) ?? ids['<unk>'];
  return {
    vocabulary,
    markers: new Set(MARIAN_MARKERS.flatMap((marker) => vocabulary.get(marker) ?? [])),
    idsOf: (text) => tokenizer.idsOf(text).map((id) => newIds[id]),
    textOf: pieceJoiner(pieces),
  };
}

/** With the ids that the model's weights use. OPUS-MT lists those apart from its SentencePiece models. */
export async function modelTokenizers(files: ModelFiles): Promise<PieceTokenizers> {
  const { source, target } = await readLayout(files);
  if (source === target) return { source, target };
  const idsIn = async (file: string): Promise<Record<string, number>> =>
    files.has(file) || !files.has('tokenizer.json')
      ? readModelJson(files, file)
      : Object.fromEntries((await readTokenizer(await files.pathOf('tokenizer.json'))).vocabulary);
  const sourceIds = await idsIn('vocab.json');
  const targetIds = files.has('target_vocab.json') ? await idsIn('target_vocab.json') : sourceIds;
  return { source: renumbered(source, sourceIds), target: renumbered(target, targetIds) };
}
