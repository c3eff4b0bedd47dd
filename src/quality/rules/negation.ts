import { changedPolarity } from '../../text/facts/compare.js';
import { findNegations } from '../../text/facts/negations.js';
import { error, type Rule, warning, wordingOf } from './rule.js';

/** A negation is neither lost nor invented. */
export const negation: Rule = {
  kind: 'negation',
  check(source, target, { from, to }) {
    const given = { text: wordingOf(source), language: from };
    const taken = { text: wordingOf(target), language: to };
    const change = changedPolarity(given, taken);
    if (change === undefined) return [];
    const { text, language } = change === 'lost' ? given : taken;
    const [{ start, end }] = findNegations(text, language);
    const word = text.slice(start, end);
    if (change === 'lost') return [error(`the source is negated by “${word}”, and the translation is not`, word)];
    return [warning(`the translation is negated by “${word}”, and the source is not`, word)];
  },
};
