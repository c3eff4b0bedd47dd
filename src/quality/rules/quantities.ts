import { changedQuantities, type QuantityChanges } from '../../text/facts/compare.js';
import { findQuantities } from '../../text/facts/quantities.js';
import { writeQuantity } from '../../text/facts/write.js';
import type { Segment } from '../../text/segments/segment.js';
import { difference, type Rule, type RuleContext, wordingOf } from './rule.js';

const changesIn = (source: Segment, target: Segment, { from, to }: RuleContext): QuantityChanges =>
  changedQuantities({ text: wordingOf(source), language: from }, { text: wordingOf(target), language: to });

/** Numbers, times and dates keep their values, signs and units, however each language writes them. */
export const quantities: Rule = {
  kind: 'number',
  check(source, target, context) {
    const { missing, added } = changesIn(source, target, context);
    // A number that is only added mostly spells out a word: `May` is `5月`.
    return difference(missing.length > 0 ? 'error' : 'warning', missing, added);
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
