import { textOfContent } from '../../text/segments/segment.js';
import { error, type Rule } from './rule.js';

/** The limit that the file sets for a unit. */
export const maxLength: Rule = {
  kind: 'max-length',
  check({ maxLength: limit }, { content }) {
    if (limit === undefined) return [];
    const { length } = [...textOfContent(content)];
    return length > limit ? [error(`the translation has ${length} characters, and the limit is ${limit}`)] : [];
  },
};
