import { lstatSync } from 'node:fs';
import { join } from 'node:path';
import { explainFileError, InputError } from '../../core/errors.js';
import type { Append, OpenOutput } from '../../core/write.js';
import type { TaggedDocument } from './tag-stream.js';

/** In characters, of up to 4 bytes each; file systems allow 255 bytes. */
const LONGEST_NAME = 48;
const WINDOWS_DEVICE = /^(?:con|prn|aux|nul|com\d|lpt\d)$/;

/** A different, portable file name for each genre, also where letter case is ignored. */
export function splitFileNames(genres: readonly string[]): Map<string, string> {
  const taken = new Set<string>();
  return new Map(
    genres.map((genre) => {
      const words = genre
        .normalize('NFKC')
        .toUpperCase()
        .toLowerCase()
        .match(/[\p{L}\p{M}\p{N}_]+/gu) ?? ['genre'];
      const stem = [...words.join('-')].slice(0, LONGEST_NAME).join('');
      let name = stem;
      for (let number = 2; taken.has(name) || WINDOWS_DEVICE.test(name); number++) name = `${stem}-${number}`;
      taken.add(name);
      return [genre, `${name}.jsonl`];
    }),
  );
}

function exists(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
  } catch (error) {
    throw explainFileError(error, path);
  }
}

/** The tag, the text and the input's other fields. One whose name is taken gets a prefix, unless it says nothing new. */
function recordOf({ id, text, lang, genre: label, fields = [], judgement }: TaggedDocument): string {
  const record = { id, genre: judgement.genre, confidence: judgement.confidence, label, lang, text };
  const known = new Map(Object.entries({ id, genre: label, label, lang }));
  const taken = new Set(Object.keys(record));
  let line = JSON.stringify(record).slice(0, -1);
  for (const [name, json] of fields) {
    const value = known.get(name);
    if (value !== undefined && (json === value || JSON.parse(json) === value)) continue;
    let free = taken.has(name) ? `input_${name}` : name;
    while (taken.has(free)) free += `_${taken.size}`;
    taken.add(free);
    line += `,${JSON.stringify(free)}:${json}`;
  }
  return `${line}}\n`;
}

/** Writes documents to one JSON Lines file per genre. */
export class GenreSplitter {
  private readonly paths: Map<string, string>;
  private readonly outputs = new Map<string, Append>();

  constructor(
    folder: string,
    genres: readonly string[],
    private readonly open: OpenOutput,
  ) {
    this.paths = new Map([...splitFileNames(genres)].map(([genre, name]) => [genre, join(folder, name)]));
    // A file left from another corpus would pass for part of this one.
    const file = [...this.paths.values()].find(exists);
    if (file !== undefined) throw new InputError('already exists; split into a new or empty folder', { file });
  }

  async add(documents: readonly TaggedDocument[]): Promise<void> {
    const texts = new Map<string, string>();
    for (const document of documents) {
      const { genre } = document.judgement;
      texts.set(genre, (texts.get(genre) ?? '') + recordOf(document));
    }
    for (const [genre, text] of texts) {
      const append = this.outputs.get(genre) ?? (await this.open(this.paths.get(genre) as string));
      this.outputs.set(genre, append);
      await append(text);
    }
  }
}
