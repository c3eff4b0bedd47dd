import { InputError, UsageError } from '../../core/errors.js';
import { isStructured } from '../input.js';
import type { StemFiles } from '../stem.js';
import type { ReaderOptions, Unit } from '../types.js';
import { zipLines } from '../zip-lines.js';

/** The lines of a stem, each in all its languages. */
export async function* readStem(
  path: string,
  { texts, docs }: StemFiles,
  options: ReaderOptions,
): AsyncGenerator<Unit[]> {
  const files = texts.map(({ file }) => file);
  if (await isStructured(files[0]))
    throw new InputError(`no such file; name one of ${files.join(', ')}`, { file: path });
  if (options.from === undefined) {
    throw new UsageError(`${path} is a stem (${files.join(', ')}); choose the side to read with --lang`);
  }
  let line = 0;
  for await (const { texts: sides, marks } of zipLines(files, docs, options)) {
    yield sides[0].map((_, at) => ({
      variants: texts.map(({ language }, side) => ({ text: sides[side][at], language })),
      line: ++line,
      document: marks?.[at].id,
      genre: marks?.[at].genre,
    }));
  }
}
