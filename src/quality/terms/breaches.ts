import { groupBy } from '../../core/collections.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import type { TextRange } from '../../text/morphology/words.js';
import type { TermMatch, TermMatcher } from './matcher.js';
import { lineOf, placesOf } from './same-term.js';

export interface Breach {
  /** Absent for a word that is forbidden whatever the source says. */
  match?: TermMatch;
  /** The forbidden translation that was used. Without it, the term has none of its allowed translations. */
  forbidden?: TextRange & { term: string };
}

/** What a translation does against the glossary, at most once for each term. An empty one does nothing. */
export function breachesIn(
  matcher: TermMatcher,
  source: string,
  translation: string,
  matches: TermMatch[] = matcher.termsIn(source),
): Breach[] {
  if ((matches.length === 0 && matcher.banned.length === 0) || translation.trim() === '') return [];
  const { to } = matcher.languages;
  const line = lineOf(translation, to);
  const terms = [...groupBy(matches, ({ term }) => term).values()].map((uses) => {
    const leeway = { isLoose: true, isNegated: uses.some(({ isNegated }) => isNegated) };
    return { match: uses[0], places: uses[0].allowed.flatMap((entry) => placesOf(entry, line, to, leeway)) };
  });
  // A forbidden word may be part of an allowed term, or the right translation of another.
  const isExcused = (entry: GlossaryEntry, { start, end }: TextRange): boolean =>
    terms.some(
      ({ match, places }) =>
        places.some((place) => place.start <= start && end <= place.end) &&
        !match.allowed.some(({ target }) => entry.target.length > target.length && match.forbidden.includes(entry)),
    );
  const usesOf = (entries: GlossaryEntry[]): Breach['forbidden'][] =>
    entries.flatMap((entry) => {
      const place = placesOf(entry, line, to).find((range) => !isExcused(entry, range));
      return place ? [{ term: entry.target, start: place.start, end: place.end }] : [];
    });
  const breaches = terms.flatMap(({ match, places }): Breach[] => {
    const [forbidden] = usesOf(match.forbidden);
    return forbidden || (match.allowed.length > 0 && places.length === 0) ? [{ match, forbidden }] : [];
  });
  return [...breaches, ...usesOf(matcher.banned).map((forbidden) => ({ forbidden }))];
}

export function describeBreach({ match, forbidden }: Breach): string {
  const allowed = match?.allowed.map(({ target }) => `“${target}”`).join(' or ');
  if (forbidden) return `“${forbidden.term}” is forbidden${allowed ? `; the glossary has ${allowed}` : ''}`;
  if (match?.allowed[0].status === 'untranslated') return `“${match.term}” must not be translated`;
  return `the glossary has ${allowed} for “${match?.term}”`;
}
