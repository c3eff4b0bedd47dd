import { type Segment, textOfContent } from '../../text/segments/segment.js';
import { error, type Rule } from './rule.js';

const edgesOf = ({ content }: Segment): boolean[] => {
  const text = textOfContent(content.filter((part) => typeof part === 'string'));
  return [text.startsWith('\n'), text.endsWith('\n')];
};

/** Where line breaks count, both sides begin with one or neither does, and the same at the end. `msgfmt` insists on it. */
export const newlines: Rule = {
  kind: 'newline',
  guardsBuild: true,
  check(source, target) {
    if (!source.syntax.includes('breaks')) return [];
    const [given, taken] = [edgesOf(source), edgesOf(target)];
    return ['begins', 'ends'].flatMap((edge, at) =>
      given[at] === taken[at]
        ? []
        : error(`only the ${given[at] ? 'source' : 'translation'} ${edge} with a line break`),
    );
  },
};
