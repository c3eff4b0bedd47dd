import { lowerCase } from '../../text/case.js';
import type { PreparedLine, Preparer } from '../../text/prepare.js';
import { stemmerFor } from '../../text/stem.js';

export interface GlossaryTerm {
  source: string;
  target: string;
}

/** A term, and the tokens from `start` up to `end` that are a form of it. */
export interface TermMatch {
  term: GlossaryTerm;
  start: number;
  end: number;
}

/** An ending of more letters than this makes another word, not another form. */
const LONGEST_ENDING = 2;

/** The positions of a line's tokens in the order they were typed, which clause reordering may have changed. */
export const typedOrder = ({ spans }: Pick<PreparedLine, 'spans'>): number[] =>
  [...spans.keys()].sort((one, other) => spans[one].start - spans[other].start);

export const typedTokens = (line: Pick<PreparedLine, 'tokens' | 'spans'>): string[] =>
  typedOrder(line).map((at) => line.tokens[at]);

const isFormOf = (term: string, word: string): boolean =>
  word.startsWith(term) && word.length <= term.length + LONGEST_ENDING;

/** Finds a glossary's terms in prepared source text, in any letter case and with short inflections. */
export class TermFinder {
  private readonly byStems: Map<string, { term: GlossaryTerm; words: string[] }[]> = new Map();
  private readonly stem: (word: string) => string;
  private mostWords: number = 0;

  constructor(
    terms: GlossaryTerm[],
    private readonly preparer: Preparer,
    private readonly language: string,
  ) {
    this.stem = stemmerFor(language);
    for (const term of terms) {
      const words = typedTokens(preparer.prepare(term.source)).map((token) => lowerCase(token, language));
      if (words.length === 0 || term.target.trim() === '') continue;
      const key = words.map(this.stem).join(' ');
      if (!this.byStems.get(key)?.push({ term, words })) this.byStems.set(key, [{ term, words }]);
      this.mostWords = Math.max(this.mostWords, words.length);
    }
  }

  termsIn(text: string): GlossaryTerm[] {
    return this.find(typedTokens(this.preparer.prepare(text))).map(({ term }) => term);
  }

  /** Where terms overlap, the one of most words wins, then the earliest, the closest form, and the first listed. */
  find(tokens: string[]): TermMatch[] {
    const words = tokens.map((token) => lowerCase(token, this.language));
    const stems = words.map(this.stem);
    const isTaken = new Uint8Array(words.length);
    const matches: TermMatch[] = [];
    for (let length = Math.min(this.mostWords, words.length); length > 0; length--) {
      for (let start = 0, end = length; end <= words.length; start++, end++) {
        const term = this.closestTerm(stems.slice(start, end), words.slice(start, end));
        if (!term || isTaken.subarray(start, end).includes(1)) continue;
        isTaken.fill(1, start, end);
        matches.push({ term, start, end });
      }
    }
    return matches.sort((one, other) => one.start - other.start);
  }

  private closestTerm(stems: string[], typed: string[]): GlossaryTerm | undefined {
    return this.byStems
      .get(stems.join(' '))
      ?.filter(({ words }) => words.every((word, at) => isFormOf(word, typed[at])))
      .sort((one, other) => other.words.join('').length - one.words.join('').length)[0]?.term;
  }
}
