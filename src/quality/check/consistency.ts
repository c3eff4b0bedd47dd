import type { CommonOptions } from '../../core/options.js';
import { measureConsistency } from '../consistency/measure.js';
import type { ConsistencyFinding, ConsistencyResult, TranslatedText } from '../consistency/types.js';
import type { Review } from '../review/review.js';
import { shortened, warning } from '../rules/rule.js';
import { findingAt } from './findings.js';
import type { CheckedSegment, Finding } from './types.js';

export interface Consistency {
  result: ConsistencyResult;
  text: TranslatedText;
  findings: Finding[];
}

/** Below this priority most findings are doubtful, and only the page lists them. */
const LEAST_PRIORITY = 0.3;

/** A warning for each rendering but the commonest, where it first stands. */
function warningsOf(segments: CheckedSegment[], { kind, source, renderings }: ConsistencyFinding): Finding[] {
  const [usual, ...others] = renderings;
  if (kind === 'shared') {
    const message = `segment ${usual.lines[0]} has another source but the same translation`;
    return usual.lines.slice(1).map((line) => findingAt(segments, line - 1, { kind, ...warning(message) }));
  }
  const elsewhere = `“${shortened(usual.text)}” in segment ${usual.lines[0]}`;
  return others.map(({ text, lines }) => {
    const subject = kind === 'address' ? 'the form of address' : `“${source}”`;
    const message =
      kind === 'segment'
        ? `the same source is translated as ${elsewhere}`
        : `${subject} is ${text ? `“${text}”` : 'missing'} here, but ${elsewhere}`;
    return findingAt(segments, lines[0] - 1, {
      kind,
      ...warning(message, ...(kind === 'segment' ? [] : [source, text])),
    });
  });
}

export async function consistencyOf(
  segments: CheckedSegment[],
  review: Review,
  options: CommonOptions,
): Promise<Consistency> {
  // The forms of a plural differ by design.
  const counted = segments.map((segment) => ((segment.source.plural?.count ?? 1) === 1 ? segment : undefined));
  const text = {
    source: counted.map((segment) => segment?.source.text ?? ''),
    marks: segments.map(({ document = 'text' }) => ({ id: document })),
    labels: segments.map(({ source }) => source),
    systems: [{ name: segments[0].file, lines: counted.map((segment) => segment?.target?.text ?? '') }],
  };
  const result = await measureConsistency(text, { ...options, ...review.languages });
  // The rules enforce what was picked.
  result.systems[0].findings = result.systems[0].findings.filter((finding) => !review.settles(finding));
  const findings = result.systems[0].findings
    .filter(({ priority }) => priority >= LEAST_PRIORITY)
    .flatMap((finding) => warningsOf(segments, finding));
  return { result, text, findings };
}
