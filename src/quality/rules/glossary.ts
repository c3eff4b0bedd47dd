import { breachesIn, describeBreach } from '../terms/breaches.js';
import { error, type Rule, wordingOf } from './rule.js';

/** Each term of the glossary has one of its translations, and no forbidden one is used. */
export const glossary: Rule = {
  kind: 'glossary',
  check(source, target, { terms }) {
    const translation = wordingOf(target);
    return (terms ? breachesIn(terms, wordingOf(source), translation) : []).map((breach) => {
      const { match, forbidden } = breach;
      const quoted = [match?.source, forbidden && translation.slice(forbidden.start, forbidden.end)];
      return error(describeBreach(breach), ...quoted.filter((text) => text !== undefined));
    });
  },
};
