import type { Decision } from '../../formats/decisions.js';
import { parseLine } from '../../text/segments/parse.js';
import type { BaseForms } from '../terms/base-form.js';
import { textIn } from './renderings.js';
import type { ConsistencyFinding } from './types.js';

export interface Sides<Side> {
  source: Side;
  target: Side;
}

const MOST_PICKS = 8;

const isAboutSegment = ({ source, renderings }: ConsistencyFinding, lines: readonly string[]): boolean =>
  lines[renderings[0].lines[0] - 1].trim() === source && source.includes(' ');

/** What dismissing a finding saves, and the translations that may be picked for it, in their base forms. */
export function choicesOn(
  finding: ConsistencyFinding,
  lines: Sides<readonly string[]>,
  bases: Sides<BaseForms>,
): [decisions: Decision[], picks: string[]] {
  const { kind, source, renderings, expected = [] } = finding;
  if (kind === 'glossary') {
    const places = renderings.flatMap((rendering) => rendering.lines);
    return [places.map((line) => ({ kind, source: lines.source[line - 1], translation: lines.target[line - 1] })), []];
  }
  if (kind === 'shared' || kind === 'address') return [[{ kind, source }], []];
  if (kind === 'segment' || (kind === 'memory' && isAboutSegment(finding, lines.source))) {
    // Codes cannot be enforced as words.
    const picks = parseLine(source).codes.length > 0 ? [] : [...expected, ...renderings.map(({ text }) => text)];
    return [[{ kind: 'segment', source }], picks.slice(0, MOST_PICKS).map((text) => parseLine(text).text)];
  }
  const occurrences = renderings.flatMap((rendering) => rendering.occurrences);
  const term = bases.source.of(occurrences.map((at) => textIn(lines.source, at.line, at.source)));
  const picks = renderings
    .slice(0, MOST_PICKS)
    .filter(({ text }) => text !== '')
    .map((rendering) => bases.target.of(rendering.occurrences.map((at) => textIn(lines.target, at.line, at.target))));
  return [[{ kind: 'term', source: term }], [...new Set([...expected, ...picks])]];
}
