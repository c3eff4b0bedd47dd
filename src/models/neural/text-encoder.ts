import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { openBert, readBertConfig } from './bert.js';
import { type ModelFiles, openModelFiles } from './files.js';
import { loadRuntime } from './onnx/session.js';
import { readTokenizer } from './tokenizers/tokenizer.js';
import { openWeights } from './weights/weights.js';

/** Turns a text of any length into one vector. */
export type TextEncoder = (text: string) => Promise<Float32Array>;

// A few short windows from all over a text tell more than its start does, and attention within them costs little.
const WINDOWS = 4;
const WINDOW_TOKENS = 72;
/** More than a window needs in any language. */
const WINDOW_CHARACTERS = 600;
const MARKERS = [
  ['<s>', '</s>'],
  ['[CLS]', '[SEP]'],
];

/** Where `count` equal parts of `length` start. */
const startsOf = (length: number, count: number): number[] =>
  Array.from({ length: count }, (_, part) => Math.floor((part * length) / count));

function excerptOf(text: string): string {
  if (text.length <= WINDOWS * WINDOW_CHARACTERS) return text;
  return startsOf(text.length, WINDOWS)
    .map((start) => text.slice(start, start + WINDOW_CHARACTERS))
    .join(' ');
}

/** Of one length, and evenly spread. */
export function windowsOf(ids: number[]): number[][] {
  const count = Math.max(1, Math.min(WINDOWS, Math.ceil(ids.length / WINDOW_TOKENS)));
  const size = Math.min(WINDOW_TOKENS, Math.floor(ids.length / count));
  return startsOf(ids.length, count).map((start) => ids.slice(start, start + size));
}

/** Downloads what an encoder needs, once it is clear that it can be run. */
export async function fetchEncoder(name: string, options: CommonOptions): Promise<ModelFiles> {
  await loadRuntime();
  const files = await openModelFiles(name, options);
  await readBertConfig(files);
  if (!files.has('tokenizer.json')) throw new InputError('the model has no tokenizer.json', { file: name });
  await files.pathOf('tokenizer.json');
  await openWeights(files);
  return files;
}

export async function openTextEncoder(files: ModelFiles, options: CommonOptions): Promise<TextEncoder> {
  const { vocabulary, idsOf } = await readTokenizer(await files.pathOf('tokenizer.json'));
  const markers = MARKERS.find((pair) => pair.every((marker) => vocabulary.has(marker)));
  if (!markers) throw new InputError('the tokeniser has no markers of start and end', { file: files.name });
  const [start, end] = markers.map((marker) => vocabulary.get(marker) as number);
  const bert = await openBert(files, options);
  return (text) => bert.meanState(windowsOf(idsOf(excerptOf(text))).map((ids) => [start, ...ids, end]));
}
