import type { TextInLanguage } from '../../text/facts/compare.js';
import { findImpliedNegations, findNegations, mayNegate } from '../../text/facts/negations.js';
import { error, type Rule, warning, wordingOf } from './rule.js';

/** A label of so few words has no room for a second negative one. */
const LONGEST_LABEL = 3;

const negationsIn = ({ text, language }: TextInLanguage): string[] =>
  findNegations(text, language).map(({ start, end }) => text.slice(start, end));

/** Whether the translation has fewer plain negations, and no surplus of words such as `unable` to make up for them. */
function isLessNegative(source: TextInLanguage, translation: TextInLanguage): boolean {
  if (source.text.split(' ').length <= LONGEST_LABEL) return false;
  const lost = negationsIn(source).length - negationsIn(translation).length;
  const implied = ({ text, language }: TextInLanguage): number => findImpliedNegations(text, language).length;
  // A language without lists may negate in any text, even an empty one.
  return lost > 0 && implied(translation) - implied(source) < lost && !mayNegate('', translation.language);
}

/** A negation is neither lost nor invented. */
export const negation: Rule = {
  kind: 'negation',
  check(source, target, { from, to }) {
    // A copy is not in the language whose negations would be looked for.
    if (source.text === target.text) return [];
    const given = { text: wordingOf(source), language: from };
    const taken = { text: wordingOf(target), language: to };
    const words = negationsIn(given);
    if (words.length === 0) {
      const [word] = negationsIn(taken);
      const isInvented = word !== undefined && !mayNegate(given.text, from);
      return isInvented ? [warning(`the translation is negated by “${word}”, and the source is not`, word)] : [];
    }
    if (!mayNegate(taken.text, to)) {
      return [error(`the source is negated by “${words[0]}”, and the translation is not`, ...words)];
    }
    return isLessNegative(given, taken) ? [warning('the translation may have lost a negation', ...words)] : [];
  },
};
