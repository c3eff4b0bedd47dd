import { sumBy } from '../../core/numbers.js';
import { splitOuterSpace } from '../../text/segments/parse.js';
import { type Segment, writeContent } from '../../text/segments/segment.js';
import { type Breach, type Rule, rawOf, warning } from './rule.js';

/** Such a mark has its space built in. */
const FULL_WIDTH_END = /[：，。、；！？）]$/;

const breaksIn = ({ codes }: Segment): number =>
  sumBy(codes, (code) => (code.kind === 'break' ? (rawOf(code).match(/[\n\t]/g)?.length ?? 1) : 0));

function edgeBreach(edge: 'begins' | 'ends', given: string, taken: string): Breach[] {
  // Whether there is a line break at all is a rule of its own.
  if (given === taken || given.includes('\n') !== taken.includes('\n')) return [];
  if (given && taken) return [warning(`the translation ${edge} with other white space than the source`)];
  return [warning(`only the ${given ? 'source' : 'translation'} ${edge} with a space`)];
}

/** White space at the two ends, double spaces, and the number of line breaks and tabs within. */
export const spaces: Rule = {
  kind: 'space',
  check(source, target) {
    const [given, taken] = [splitOuterSpace(source.content), splitOuterSpace(target.content)];
    const breaches = edgeBreach('begins', given.lead, taken.lead);
    const isBuiltIn = given.trail === ' ' && taken.trail === '' && FULL_WIDTH_END.test(target.text);
    if (!isBuiltIn) breaches.push(...edgeBreach('ends', given.trail, taken.trail));
    if (target.text.includes('  ') && !writeContent(source.content).includes('  ')) {
      breaches.push(warning('a space is doubled', '  '));
    }
    const [before, after] = [breaksIn(source), breaksIn(target)];
    if (before !== after) breaches.push(warning(`line breaks and tabs: ${before} in the source, ${after} here`));
    return breaches;
  },
};
