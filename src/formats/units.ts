import { InputError } from '../core/errors.js';
import { collect } from '../core/read.js';
import type { Format, Input, Reader } from './input.js';
import { MAX_HELD_UNITS, MAX_VARIANTS, whileHoldable } from './limits.js';
import type { ReaderOptions, Unit } from './types.js';

const READERS: Partial<Record<Format, () => Promise<Reader>>> = {
  text: async () => (await import('./readers/delimited.js')).readDelimited,
  table: async () => (await import('./readers/delimited.js')).readDelimited,
  json: async () => (await import('./readers/json.js')).readJson,
  tmx: async () => (await import('./readers/tmx.js')).readTmx,
  xliff: async () => (await import('./readers/xliff.js')).readXliff,
  tbx: async () => (await import('./readers/tbx.js')).readTbx,
  wmt: async () => (await import('./readers/wmt.js')).readWmt,
  sgml: async () => (await import('./readers/sgml.js')).readSgml,
  po: async () => (await import('./readers/po.js')).readPo,
  srt: async () => (await import('./readers/srt.js')).readSrt,
};

/** The units of an input in batches. Only the parser of its format is loaded. */
export async function* readUnits(input: Input, options: ReaderOptions): AsyncGenerator<Unit[]> {
  const read = (await READERS[input.format]?.()) ?? (await import('./resources/formats.js')).readResource;
  try {
    for await (const units of read(input, options)) {
      const line = units.find(({ variants }) => variants.length > MAX_VARIANTS)?.line;
      if (line) throw new InputError(`more than ${MAX_VARIANTS} wordings of one segment`, { file: input.path, line });
      yield units;
    }
  } finally {
    await input.close?.();
  }
}

export function holdUnits(input: Input, options: ReaderOptions): Promise<Unit[]> {
  const lengthOf = ({ variants }: Unit): number => variants.reduce((sum, { text }) => sum + text.length, 0);
  return collect(whileHoldable(readUnits(input, options), input.path, lengthOf, MAX_HELD_UNITS));
}
