import { InputError, type Place } from '../core/errors.js';

/** Levels of XML elements or JSON brackets. */
export const MAX_NESTING = 200;
/** Characters, once unzipped, of one document, JSON record or file that must be held whole. */
export const MAX_HELD_LENGTH = 2 ** 26;
/** Characters of one XML unit, PO entry, subtitle or table row, which take many times their size once parsed. */
export const MAX_UNIT_LENGTH = 2 ** 24;
export const MAX_COLUMNS = 2 ** 14;
/** Languages, synonyms and references of one unit, taken together. */
export const MAX_VARIANTS = 1000;

export function checkLength(what: string, length: number, limit: number, place: Place): void {
  if (length > limit) throw new InputError(`${what} is longer than the limit of ${limit} characters`, place);
}

export function checkNesting(depth: number, place: Place): void {
  if (depth > MAX_NESTING) throw new InputError(`nested deeper than the limit of ${MAX_NESTING} levels`, place);
}
