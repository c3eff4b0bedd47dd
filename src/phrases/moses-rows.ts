import { InputError, type Place } from '../core/errors.js';
import { parseDecimal } from '../core/numbers.js';
import { splitTokenized } from '../text/tokenize.js';

/** A line of a Moses phrase or reordering table. */
export interface MosesRow {
  /** As written, between the `|||` marks. */
  fields: string[];
  source: string[];
  target: string[];
  probabilities: number[];
}

/** Parses a row, which must have `scoreCount` scores where that is known. */
export function parseMosesRow(line: string, scoreCount: number | undefined, place: Place): MosesRow {
  const fields = line.split(/(?<=^|[ \t])\|\|\|(?=[ \t]|$)/);
  if (fields.length < 3) throw new InputError('expected "source ||| target ||| scores"', place);
  const source = splitTokenized(fields[0]);
  if (source.length === 0) throw new InputError('the source phrase is empty', place);
  const probabilities = splitTokenized(fields[2]).map((text) => {
    const value = parseDecimal(text);
    if (!(value >= 0 && Number.isFinite(value))) throw new InputError(`"${text}" is not a probability`, place);
    return value;
  });
  if (scoreCount !== undefined && probabilities.length !== scoreCount) {
    throw new InputError(`the row has ${probabilities.length} scores, not ${scoreCount}`, place);
  }
  return { fields, source, target: splitTokenized(fields[1]), probabilities };
}
