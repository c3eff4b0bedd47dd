import { InputError, type Place } from '../core/errors.js';
import { collect } from '../core/read.js';

/** Levels of XML elements or JSON brackets. */
const MAX_NESTING = 200;
/** Characters, once unzipped, of one document, JSON record or file that must be held whole. */
export const MAX_HELD_LENGTH = 2 ** 26;
/** Characters of one XML unit, PO entry, subtitle or table row, which take many times their size once parsed. */
export const MAX_UNIT_LENGTH = 2 ** 24;
/** Characters of a Markdown or YAML file, whose syntax tree takes a hundred times the room. */
export const MAX_TREE_LENGTH = 2 ** 22;
export const MAX_COLUMNS = 2 ** 14;
/** Languages, synonyms and references of one unit, taken together. */
export const MAX_VARIANTS = 1000;
/** Of a file whose segments are all held in memory, such as a test set. */
const MAX_HELD_SEGMENTS = 2 ** 22;
/** The same for units and pairs, which take many times the room of a line. */
export const MAX_HELD_UNITS = 2 ** 20;
const MAX_HELD_CHARACTERS = 2 ** 28;

export function checkLength(what: string, length: number, limit: number, place: Place): void {
  if (length > limit) throw new InputError(`${what} is longer than the limit of ${limit} characters`, place);
}

export function checkNesting(depth: number, place: Place): void {
  if (depth > MAX_NESTING) throw new InputError(`nested deeper than the limit of ${MAX_NESTING} levels`, place);
}

/** Passes on the segments of a file that its reader will keep, until they are too many to hold. */
export async function* whileHoldable<Segment>(
  batches: AsyncIterable<Segment[]>,
  file: string,
  lengthOf: (segment: Segment) => number,
  most: number = MAX_HELD_SEGMENTS,
): AsyncGenerator<Segment[]> {
  let [count, length] = [0, 0];
  for await (const batch of batches) {
    count += batch.length;
    if (count > most) {
      throw new InputError(`has more than the limit of ${most} segments for text held in memory`, {
        file,
      });
    }
    for (const segment of batch) length += lengthOf(segment);
    checkLength('the text, which must be held in memory,', length, MAX_HELD_CHARACTERS, { file });
    yield batch;
  }
}

export function holdLines(batches: AsyncIterable<string[]>, file: string): Promise<string[]> {
  return collect(whileHoldable(batches, file, (line) => line.length));
}
