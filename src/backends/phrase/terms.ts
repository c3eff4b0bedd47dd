import type { SourceLine } from '../../models/source-line.js';
import { lineOf, placesOf } from '../../quality/terms/same-term.js';
import type { TextRange } from '../../text/morphology/words.js';
import type { RequiredTerm } from '../required-terms.js';
import type { ForcedSpan } from './search/spans.js';
import type { Translator } from './translator.js';

export interface LineWithTerms {
  line: SourceLine;
  forced: ForcedSpan[];
}

/** A hyphen beside a term becomes a space, so that the term has tokens of its own. */
export function withTermsApart(text: string, terms: RequiredTerm[]): string {
  const edges = new Set(terms.flatMap(({ start, end }) => [start - 1, end]));
  return text.replace(/(?<=\S)-(?=\S)/g, (hyphen, at) => (edges.has(at) ? ' ' : hyphen));
}

/** The positions of a term's tokens, in the order they were typed. The parts of a compound share its span. */
function tokensOf({ tokens, spans }: SourceLine, term: RequiredTerm): number[] {
  const within = ({ start, end }: TextRange): number[] =>
    [...spans.keys()].filter((at) => spans[at].start < end && spans[at].end > start);
  const touched = within(term).sort((one, other) => spans[one].start - spans[other].start);
  const isPart = touched.some((at) => spans[at].start < term.start || spans[at].end > term.end);
  const own = isPart ? touched.filter((at) => term.source.toLowerCase().includes(tokens[at].toLowerCase())) : touched;
  return term.particle && own.length > 0 ? [...own, ...within(term.particle)] : own;
}

function reordered(line: SourceLine, order: number[]): SourceLine {
  return {
    text: line.text,
    tokens: order.map((at) => line.tokens[at]),
    spans: order.map((at) => line.spans[at]),
    copies: order.map((at) => line.copies[at]),
    words: Int32Array.from(order, (at) => line.words[at]),
    walls: [...order.keys()].filter((at) => line.walls.includes(order[at])),
  };
}

function translationsOf(
  term: RequiredTerm,
  { targetPreparer, targetVocabulary }: Translator,
  language: string,
): Pick<ForcedSpan, 'targets' | 'isHeldBy'> {
  // Capitals in a glossary are meant.
  const entry = { ...term, matchesCase: term.matchesCase || /\p{Lu}/u.test(term.target) };
  const isHeldBy = (words: Int32Array): boolean => {
    const text = Array.from(words, (word) => targetVocabulary.wordOf(word)).join(' ');
    return placesOf(entry, lineOf(text, language), language).length > 0;
  };
  const targets = term.forms.map((form) => targetPreparer.prepare(form).surface);
  return { targets, isHeldBy: term.status === 'untranslated' || term.isSegment ? undefined : isHeldBy };
}

/** Clause reordering may part the words of a term. They are put together again, where the first of them stands. */
export function forceTerms(
  line: SourceLine,
  terms: RequiredTerm[],
  translator: Translator,
  targetLanguage: string,
): LineWithTerms {
  if (terms.length === 0) return { line, forced: [] };
  const groups = line.tokens.map((_, at) => [at]);
  const taken = new Set<number>();
  const placed = terms.flatMap((term) => {
    const members = tokensOf(line, term).filter((at) => !taken.has(at));
    for (const at of members) {
      groups[at] = at === members[0] ? members : [];
      taken.add(at);
    }
    return members.length > 0 ? [{ term, members }] : [];
  });
  const order = groups.flat();
  const forced = placed.map(({ term, members }) => {
    const start = order.indexOf(members[0]);
    return { start, end: start + members.length, ...translationsOf(term, translator, targetLanguage) };
  });
  return { line: reordered(line, order), forced };
}
