import { groupBy } from '../../core/collections.js';
import type { AlignedText } from './aligned-text.js';
import { type Choice, choicesFor } from './choices.js';
import { priorityOf } from './priority.js';
import { renderingsOf, textIn, usualSpelling } from './renderings.js';
import type { DocumentTerms, Term } from './terms.js';
import type { ConsistencyFinding, TermOccurrence } from './types.js';

/** In tokens: how far apart the words that render a phrase may stand and still be shown together. */
const WIDEST_GAP = 3;

interface Use {
  token: number;
  /** All choices for the word, and the one made here. */
  choices: Choice[];
  choice: number;
}

/** Where the source tokens `tokens` and their `counterparts` stand. The first counterpart is always shown. */
export function occurrenceOf(
  { source, target }: AlignedText,
  tokens: number[],
  counterparts: number[],
): TermOccurrence {
  const place = { line: source.lineOf[tokens[0]] + 1, source: source.rangeOf(tokens[0], tokens[tokens.length - 1]) };
  if (counterparts.length === 0) return place;
  const near = counterparts.filter((token) => Math.abs(token - counterparts[0]) <= WIDEST_GAP);
  return { ...place, target: target.rangeOf(Math.min(...near), Math.max(...near)) };
}

/** The occurrences of a term, grouped by the choices for its words. */
function groupByChoices({ occurrences }: Term, uses: Map<number, Use>): number[][][] {
  // The words of a phrase often share one counterpart, so a word without one counts as rendered in the main way.
  const rendered = occurrences.filter((tokens) => tokens.some((token) => uses.has(token)));
  return [...groupBy(rendered, (tokens) => tokens.map((token) => uses.get(token)?.choice ?? 0).join()).values()];
}

/** Whether a word is code that the translation rightly keeps, such as the value in `set it to “size”`. */
function isKeptLiteral({ source, target }: AlignedText, from: number): boolean {
  if (!source.looksLiteral(from)) return false;
  const line = source.lineOf[from];
  const { start, end } = source.rangeOf(from, from);
  return target.lines[line].includes(source.lines[line].slice(start, end));
}

/** By source token: how it is rendered. */
function usesOf(text: AlignedText, words: number[][]): Map<number, Use> {
  const uses = new Map<number, Use>();
  for (const tokens of words) {
    const choices = choicesFor(
      text,
      tokens.filter((from) => !isKeptLiteral(text, from)),
    );
    for (let choice = 0; choice < choices.length; choice++) {
      for (const { from, token } of choices[choice].uses) uses.set(from, { token, choices, choice });
    }
  }
  return uses;
}

/** Which of the term's own words varies most notably, if any varies. */
function worstWord(
  text: AlignedText,
  others: AlignedText[],
  { occurrences, ownWords }: Term,
  uses: Map<number, Use>,
): { index: number; priority: number } | undefined {
  const varying = ownWords.flatMap((index) => {
    const rendered = occurrences.find((tokens) => uses.has(tokens[index]));
    const choices = (rendered && uses.get(rendered[index])?.choices) ?? [];
    return choices.length > 1 ? [{ index, priority: priorityOf(text, others, choices) }] : [];
  });
  return varying.sort((first, second) => second.priority - first.priority)[0];
}

/** The counts of each term's renderings in one document, and the terms that have several. */
export function checkTerms(
  text: AlignedText,
  others: AlignedText[],
  document: string,
  { words, terms }: DocumentTerms,
): { items: number[][]; findings: ConsistencyFinding[] } {
  const uses = usesOf(text, words);
  const grouped = terms.map((term) => groupByChoices(term, uses));
  const findings = grouped.flatMap((groups, at): ConsistencyFinding[] => {
    const worst = groups.length > 1 && worstWord(text, others, terms[at], uses);
    if (!worst) return [];
    const counterpartsOf = (tokens: number[]): number[] =>
      [tokens[worst.index], ...tokens].flatMap((token) => uses.get(token)?.token ?? []);
    const places = groups.map((group) => group.map((tokens) => occurrenceOf(text, tokens, counterpartsOf(tokens))));
    const source = usualSpelling(places.flat().map((place) => textIn(text.source.lines, place.line, place.source)));
    const renderings = renderingsOf(places, text.target.lines);
    return [{ kind: 'term', document, source, renderings, priority: worst.priority }];
  });
  return { items: grouped.map((groups) => groups.map(({ length }) => length)), findings };
}
