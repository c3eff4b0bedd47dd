import { remembered } from '../../core/collections.js';
import { folded, listPattern, listsOf, matchesOf, type Span, spanOf } from './lists.js';

const patternsOf = remembered((language) => {
  const { negations, implied, hedges, affirmative } = listsOf(language);
  return {
    negations: listPattern(negations, language, 'g'),
    implied: listPattern(implied, language, 'g'),
    hedges: listPattern(hedges, language, 'g'),
    affirmative: listPattern(affirmative, language, 'g'),
  };
});

/** `no_reply@example.org`, `not-found.html`, `--no-cache` */
const SIGN_OF_NAME = /[a-z\d][_@.][a-z\d]|^\W?--[a-z]/;

const blank = (words: string): string => ' '.repeat(words.length);
const withoutNames = (text: string): string =>
  text.replace(/[!-~]+/g, (run) => (SIGN_OF_NAME.test(run) ? blank(run) : run));

function find(list: 'negations' | 'implied' | 'hedges', text: string, language: string): Span[] {
  const patterns = patternsOf(language);
  const plain = folded(text);
  if (plain.search(patterns[list]) < 0) return [];
  const withoutExceptions = withoutNames(plain).replace(patterns.affirmative, blank);
  return matchesOf(patterns[list], withoutExceptions).map(spanOf);
}

/** The words that plainly negate: `not`, `never`, `don't`. */
export const findNegations = (text: string, language: string): Span[] => find('negations', text, language);

/** The words that may carry a negation: `unable`, `without`. */
export const findImpliedNegations = (text: string, language: string): Span[] => [
  ...find('implied', text, language),
  ...find('hedges', text, language),
];

/** Whether a text has a word that carries a negation, such as `unable`. */
export const isNegative = (text: string, language: string): boolean => find('implied', text, language).length > 0;

/** Whether a text may be negative, if only by a word such as `only`. Without a list, any text may. */
export function mayNegate(text: string, language: string): boolean {
  return (
    listsOf(language).negations === undefined ||
    withoutNames(folded(text)).search(patternsOf(language).negations) >= 0 ||
    isNegative(text, language) ||
    find('hedges', text, language).length > 0
  );
}
