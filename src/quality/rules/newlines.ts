import type { Segment } from '../../text/segments/segment.js';
import { error, type Rule } from './rule.js';

const EDGES: [name: string, hasBreak: (text: string) => boolean][] = [
  ['begins', (text) => text.startsWith('\n')],
  ['ends', (text) => text.endsWith('\n')],
];

const textOf = ({ content }: Segment): string => content.filter((part) => typeof part === 'string').join('');

/** Where line breaks count, both sides begin with one or neither does, and the same at the end. `msgfmt` insists on it. */
export const newlines: Rule = {
  kind: 'newline',
  guardsBuild: true,
  check(source, target) {
    if (!source.syntax.includes('breaks')) return [];
    const [given, taken] = [textOf(source), textOf(target)];
    return EDGES.filter(([, hasBreak]) => hasBreak(given) !== hasBreak(taken)).map(([edge, hasBreak]) =>
      error(`only the ${hasBreak(given) ? 'source' : 'translation'} ${edge} with a line break`),
    );
  },
};
