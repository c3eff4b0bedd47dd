import { addTo, groupBy } from '../../core/collections.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { type AlignedText, NO_TOKEN } from './aligned-text.js';
import { CounterpartSearch, nearestInLine } from './counterpart.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, textIn } from './renderings.js';
import { holdsWord } from './same-word.js';
import { occurrenceOf } from './term-findings.js';
import type { ConsistencyFinding, TermOccurrence } from './types.js';
import { TokenText, type Word, type WordList } from './words.js';

const LEAST_SHOWN_CONFIDENCE = 0.2;

interface GlossaryTerm {
  source: string;
  expected: string[];
  /** For each allowed translation, the words that must appear. */
  allowed: Word[][];
}

export interface GlossaryMatch {
  term: GlossaryTerm;
  tokens: number[];
}

const isHyphen = ({ folded }: Word): boolean => folded === '-';

function wordsOf(phrases: string[], list: WordList): Word[][] {
  const text = new TokenText(phrases, list);
  return phrases.map((_, line) =>
    Array.from(text.ids.subarray(text.lineStarts[line], text.lineStarts[line + 1]), (id) => list.words[id]).filter(
      (word) => !isHyphen(word),
    ),
  );
}

/** Glossary terms by their lemmas, so that any inflection of a term is found. */
export class Glossary {
  private readonly terms: Map<string, GlossaryTerm> = new Map();
  private readonly prefixes: Set<string> = new Set();

  constructor(entries: readonly GlossaryEntry[], sourceWords: WordList, targetWords: WordList) {
    const sources = wordsOf(
      entries.map(({ source }) => source),
      sourceWords,
    );
    const targets = wordsOf(
      entries.map(({ target }) => target),
      targetWords,
    );
    for (const [index, { source, target }] of entries.entries()) {
      let key = '';
      for (const { lemma } of sources[index]) {
        key += `${lemma} `;
        this.prefixes.add(key);
      }
      const term = this.terms.get(key) ?? { source, expected: [], allowed: [] };
      const content = targets[index].filter(
        ({ isContent, isCapitalized, isLexical }) => isContent || isCapitalized || !isLexical,
      );
      term.expected.push(target);
      term.allowed.push(content.length > 0 ? content : targets[index]);
      this.terms.set(key, term);
    }
  }

  /** The terms in a document. Where terms overlap, the first and longest applies. */
  matchesIn(text: TokenText, { lines }: DocumentLines): GlossaryMatch[] {
    const matches: GlossaryMatch[] = [];
    for (const line of lines) {
      for (let token = text.lineStarts[line]; token < text.lineStarts[line + 1]; token++) {
        const match = this.longestFrom(text, token, text.lineStarts[line + 1]);
        if (!match) continue;
        matches.push(match);
        token = match.tokens[match.tokens.length - 1];
      }
    }
    return matches;
  }

  private longestFrom(text: TokenText, start: number, end: number): GlossaryMatch | undefined {
    let match: GlossaryMatch | undefined;
    const tokens: number[] = [];
    for (let token = start, key = ''; token < end; token++) {
      if (token > start && isHyphen(text.wordAt(token))) continue;
      key += `${text.wordAt(token).lemma} `;
      if (!this.prefixes.has(key)) break;
      tokens.push(token);
      const term = this.terms.get(key);
      if (term) match = { term, tokens: [...tokens] };
    }
    return match;
  }
}

/** Takes the tokens of one allowed translation near the match, if there is one. */
function claimTranslation(text: AlignedText, { term, tokens }: GlossaryMatch, taken: Set<number>): boolean {
  return term.allowed.some((words) => {
    const found = words.map((word) =>
      nearestInLine(text, tokens[0], (to) => !taken.has(to) && holdsWord(text.target.wordAt(to), word)),
    );
    if (found.includes(NO_TOKEN)) return false;
    for (const token of found) taken.add(token);
    return true;
  });
}

/** The glossary terms of a document that are rendered in a way the glossary does not allow. */
export function checkGlossary(text: AlignedText, document: string, matches: GlossaryMatch[]): ConsistencyFinding[] {
  const { source, target } = text;
  const breaches = new Map<GlossaryTerm, TermOccurrence[]>();
  for (const [term, uses] of groupBy(matches, ({ term }) => term)) {
    const taken = new Set<number>();
    const isLinkedRight = ({ tokens }: GlossaryMatch): boolean =>
      tokens.some(
        (from) =>
          text.targetOf[from] !== NO_TOKEN &&
          term.allowed.flat().some((word) => holdsWord(target.wordAt(text.targetOf[from]), word)),
      );
    // Where a line has the term twice, the occurrence that is linked to the translation has first claim on it.
    const ordered = [...uses.filter(isLinkedRight), ...uses.filter((use) => !isLinkedRight(use))];
    for (const match of ordered.filter((use) => !claimTranslation(text, use, taken))) {
      if (target.lines[source.lineOf[match.tokens[0]]].trim() === '') continue;
      const counterparts = match.tokens
        .map((from) => new CounterpartSearch(text, from).best(taken))
        .flatMap(({ token, confidence }) => (confidence >= LEAST_SHOWN_CONFIDENCE ? [token] : []));
      addTo(breaches, term, occurrenceOf(text, match.tokens, counterparts));
    }
  }
  return [...breaches].map(([{ source, expected }, places]) => {
    places.sort((first, second) => first.line - second.line);
    const groups = groupBy(places, (place) => textIn(target.lines, place.line, place.target).toLowerCase());
    return {
      kind: 'glossary',
      document,
      source,
      expected,
      renderings: renderingsOf(groups.values(), target.lines),
      priority: 1,
    };
  });
}
