import { writeContent } from '../../text/segments/segment.js';
import { type Rule, warning } from './rule.js';

/** A label has an access key if its source has. */
export const accessKey: Rule = {
  kind: 'access-key',
  check(source, target) {
    const [given, taken] = [source.accessKey, target.accessKey];
    // In running text, the mark may be part of a name on one side and look like a key on the other.
    if (given && !writeContent(target.content).includes(given.mark)) {
      return [warning('the translation has no access key', given.mark + given.letter)];
    }
    if (taken && !writeContent(source.content).includes(taken.mark)) {
      return [warning('only the translation has an access key', taken.mark + taken.letter)];
    }
    return [];
  },
};
