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

const isEdge = (character: string | undefined): boolean =>
  character === undefined || character === ' ' || character === '\t';

/** Only `|||` that stands alone parts fields. */
function splitFields(line: string): string[] {
  const fields: string[] = [];
  let start = 0;
  for (let at = line.indexOf('|||'); at >= 0; at = line.indexOf('|||', at + 1)) {
    if (!isEdge(line[at - 1]) || !isEdge(line[at + 3])) continue;
    fields.push(line.slice(start, at));
    start = at + 3;
  }
  fields.push(line.slice(start));
  return fields;
}

/** Parses a row, which must have `scoreCount` scores where that is known. */
export function parseMosesRow(line: string, scoreCount: number | undefined, place: Place): MosesRow {
  const fields = splitFields(line);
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
