import { groupBy } from '../../core/collections.js';
import { type Breach, breachesIn } from '../terms/breaches.js';
import type { TermMatcher } from '../terms/matcher.js';
import type { AlignedText } from './aligned-text.js';
import { CounterpartSearch } from './counterpart.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, textIn } from './renderings.js';
import { occurrenceOf } from './term-findings.js';
import type { ConsistencyFinding, TermOccurrence } from './types.js';

const LEAST_SHOWN_CONFIDENCE = 0.2;

/** Spaces in place of a bracketed access key, so that offsets hold. */
const unkeyed = (line: string): string => line.replace(/[(（][_&]\w[)）]/, '    ');

/** Where a breach stands, with the words that seem to render the term instead. */
function occurrenceOfBreach(text: AlignedText, line: number, { match, forbidden }: Breach): TermOccurrence {
  const place = { line: line + 1, source: { start: match?.start ?? 0, end: match?.end ?? 0 } };
  if (forbidden) return { ...place, target: { start: forbidden.start, end: forbidden.end } };
  const tokens = text.source.tokensIn(line, place.source);
  const counterparts = tokens
    .map((from) => new CounterpartSearch(text, from).best())
    .flatMap(({ token, confidence }) => (confidence >= LEAST_SHOWN_CONFIDENCE ? [token] : []));
  return counterparts.length === 0 ? place : { ...occurrenceOf(text, tokens, counterparts), ...place };
}

/** The terms of a document that are rendered in a way the glossary does not allow. */
export function checkGlossary(
  text: AlignedText,
  { id, lines }: DocumentLines,
  glossary: TermMatcher,
): ConsistencyFinding[] {
  const { source, target } = text;
  const breaches = lines.flatMap((line) =>
    breachesIn(glossary, unkeyed(source.lines[line]), unkeyed(target.lines[line])).map((breach) => ({
      ...breach,
      line,
    })),
  );
  return [...groupBy(breaches, ({ match, forbidden }) => match?.term ?? forbidden?.term ?? '')].map(([term, uses]) => {
    const places = uses.map((breach) => occurrenceOfBreach(text, breach.line, breach));
    const groups = groupBy(places, (place) => textIn(target.lines, place.line, place.target).toLowerCase());
    const forbidden = [...new Set(uses.flatMap((breach) => breach.forbidden?.term ?? []))];
    return {
      kind: 'glossary',
      document: id,
      source: term,
      expected: uses[0].match?.allowed.map((entry) => entry.target) ?? [],
      ...(forbidden.length > 0 && { forbidden }),
      renderings: renderingsOf(groups.values(), target.lines),
      priority: 1,
    };
  });
}
