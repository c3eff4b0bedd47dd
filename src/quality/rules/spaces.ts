import { sumBy } from '../../core/numbers.js';
import { type Segment, writeContent } from '../../text/segments/segment.js';
import { type Breach, type Rule, rawOf, warning } from './rule.js';

/** A full-width mark has its space built in. */
const EDGES = { begins: /^[^\S\n]/, ends: /[^\S\n]$/ };
const FULL_WIDTH_END = /[：，。、；！？）]$/;
const DOUBLE_SPACE = /\S {2,}\S/;

const breaksIn = ({ codes }: Segment): number =>
  sumBy(codes, (code) => (code.kind === 'break' ? (rawOf(code).match(/[\n\t]/g)?.length ?? 1) : 0));

/** Spaces at the two ends, double spaces, and the number of line breaks and tabs within. */
export const spaces: Rule = {
  kind: 'space',
  check(source, target) {
    const [given, taken] = [writeContent(source.content), writeContent(target.content)];
    const breaches: Breach[] = [];
    for (const [edge, pattern] of Object.entries(EDGES)) {
      const isInSource = pattern.test(given);
      if (isInSource === pattern.test(taken) || (edge === 'ends' && FULL_WIDTH_END.test(taken))) continue;
      breaches.push(warning(`only the ${isInSource ? 'source' : 'translation'} ${edge} with a space`));
    }
    if (DOUBLE_SPACE.test(target.text) && !given.includes('  ')) breaches.push(warning('a space is doubled', '  '));
    const [before, after] = [breaksIn(source), breaksIn(target)];
    if (before !== after) breaches.push(warning(`line breaks and tabs: ${before} in the source, ${after} here`));
    return breaches;
  },
};
