import { changedQuantities, type QuantityChanges } from '../../text/facts/compare.js';
import { findQuantities } from '../../text/facts/quantities.js';
import { writeQuantity } from '../../text/facts/write.js';
import type { Segment } from '../../text/segments/segment.js';
import { difference, type Rule, type RuleContext, unmatched, wordingOf } from './rule.js';

const changesIn = (source: Segment, target: Segment, { from, to }: RuleContext): QuantityChanges =>
  changedQuantities({ text: wordingOf(source), language: from }, { text: wordingOf(target), language: to });

const numeralsIn = (segment: Segment): string[] => wordingOf(segment).normalize('NFKC').match(/\d+/g) ?? [];

/** What passes as a free rendering, such as a 1 or a repeat left out, is worth a look if no number word took its place. */
function droppedNumerals(source: Segment, target: Segment, { from, to }: RuleContext): string[] {
  if (source.plural || source.codes.some(({ kind }) => kind === 'branch') || !/\d/.test(wordingOf(source))) return [];
  const dropped = unmatched(numeralsIn(source), numeralsIn(target), Number);
  if (dropped.length === 0) return [];
  const quantities = [...findQuantities(wordingOf(source), from), ...findQuantities(wordingOf(target), to)];
  const arePlain = quantities.every(
    ({ kind, scale, values }) => /number|code/.test(kind) && !scale && values[0] < 1000,
  );
  return arePlain ? dropped : [];
}

/** Numbers, times and dates keep their values, signs and units, however each language writes them. */
export const quantities: Rule = {
  kind: 'number',
  check(source, target, context) {
    if (!/\p{Nd}/u.test(wordingOf(target)) && findQuantities(wordingOf(source), context.from).length === 0) return [];
    const { missing, added, converted } = changesIn(source, target, context);
    if (missing.length + added.length === 0) return difference('warning', droppedNumerals(source, target, context));
    // A number that is only added mostly spells out a word: `May` is `5月`.
    return difference(missing.length > converted.length ? 'error' : 'warning', missing, added);
  },
  repair(source, target, context) {
    const { missing, added } = changesIn(source, target, context);
    if (missing.length !== 1 || added.length !== 1) return undefined;
    const text = wordingOf(source);
    const right = findQuantities(text, context.from).find(({ start, end }) => text.slice(start, end) === missing[0]);
    const parts = target.text.split(added[0]);
    // A word may have another use in the sentence, and a digit may be part of a marker.
    if (!right || parts.length !== 2 || !/^\d/.test(added[0])) return undefined;
    return parts.join(writeQuantity(right, missing[0], context.to));
  },
};
