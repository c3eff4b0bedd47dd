import { stat } from 'node:fs/promises';
import { InputError } from '../../core/errors.js';
import { DEFAULT_SEED } from '../../core/options.js';
import { type DocumentOptions, readDocuments } from '../../formats/documents.js';
import type { TextDocument } from '../../formats/types.js';
import { Reservoir, startOf } from './reservoir.js';
import type { Batches } from './tag-stream.js';

const SAMPLE_SIZE = 4000;
const SAMPLED_CHARACTERS = 12_000;
/** A pipe can be read only once, so its documents are held for tagging. */
const MOST_HELD_CHARACTERS = 2 ** 28;

async function isPipe(path: string): Promise<boolean> {
  const kind = path === '-' ? undefined : await stat(path).catch(() => undefined);
  return path === '-' || (kind !== undefined && !kind.isFile() && !kind.isDirectory());
}

/** Reads the input once for an even sample, and gives its documents again for tagging. */
export async function sampleInput(
  paths: string[],
  options: DocumentOptions,
): Promise<{ sample: TextDocument[]; batches: Batches }> {
  const mustHold = paths.length === 0 || (await Promise.all(paths.map(isPipe))).includes(true);
  const reservoir = new Reservoir<TextDocument>(SAMPLE_SIZE, options.seed ?? DEFAULT_SEED);
  const held: TextDocument[][] = [];
  let characters = 0;
  // Faults are named once, by the reading that is tagged.
  const ignore = (): void => {};
  const quiet = { ...options, onError: options.onError && ignore, onReject: ignore, onSkip: ignore, keepFields: false };
  for await (const batch of readDocuments(paths, mustHold ? options : quiet)) {
    for (const document of batch) {
      reservoir.offer(() => ({ ...document, text: startOf(document.text, SAMPLED_CHARACTERS) }));
      characters += document.text.length;
    }
    if (!mustHold) continue;
    if (characters > MOST_HELD_CHARACTERS) {
      throw new InputError(`--discover reads at most ${MOST_HELD_CHARACTERS} characters from a pipe; name a file`);
    }
    held.push(batch);
  }
  return { sample: reservoir.items, batches: mustHold ? held : readDocuments(paths, options) };
}
