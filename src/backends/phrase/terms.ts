import type { SourceLine } from '../../models/source-line.js';
import { lowerCase } from '../../text/case.js';
import type { PreparedLine, Preparer } from '../../text/prepare.js';
import { stemmerFor } from '../../text/stem.js';
import type { ForcedSpan } from './search/spans.js';

export interface GlossaryTerm {
  source: string;
  target: string;
}

/** An ending of more letters than this makes another word, not another form. */
const LONGEST_ENDING = 2;

/** The positions of a line's tokens in the order they were typed, which clause reordering may have changed. */
const typedOrder = ({ spans }: Pick<PreparedLine, 'spans'>): number[] =>
  [...spans.keys()].sort((one, other) => spans[one].start - spans[other].start);

export const typedTokens = (line: Pick<PreparedLine, 'tokens' | 'spans'>): string[] =>
  typedOrder(line).map((at) => line.tokens[at]);

/** Finds a glossary's terms in prepared source text, in any letter case and with short inflections. */
export class TermFinder {
  private readonly byFirstStem: Map<string, { source: string[]; target: string[] }[]> = new Map();
  private readonly stem: (word: string) => string;

  constructor(
    terms: GlossaryTerm[],
    preparers: { source: Preparer; target: Preparer },
    private readonly language: string,
  ) {
    this.stem = stemmerFor(language);
    for (const term of terms) {
      const source = typedTokens(preparers.source.prepare(term.source)).map((token) => lowerCase(token, language));
      const target = preparers.target.prepare(term.target).surface;
      if (source.length === 0 || target.length === 0) continue;
      const key = this.stem(source[0]);
      this.byFirstStem.set(key, [...(this.byFirstStem.get(key) ?? []), { source, target }]);
    }
  }

  /** Where terms overlap, the one of most words wins, then the earliest, the closest form, and the first listed. */
  find(tokens: string[]): ForcedSpan[] {
    const words = tokens.map((token) => lowerCase(token, this.language));
    const letters = ({ source }: { source: string[] }): number => source.join('').length;
    const matches = words.flatMap((first, start) =>
      (this.byFirstStem.get(this.stem(first)) ?? [])
        .filter(({ source }) => source.every((word, at) => this.isFormOf(word, words[start + at] ?? '')))
        .sort((one, other) => letters(other) - letters(one))
        .map(({ source, target }) => ({ start, end: start + source.length, target })),
    );
    const isTaken = new Uint8Array(words.length);
    const spans: ForcedSpan[] = [];
    for (const match of matches.sort((one, other) => other.end - other.start - (one.end - one.start))) {
      if (isTaken.subarray(match.start, match.end).includes(1)) continue;
      isTaken.fill(1, match.start, match.end);
      spans.push(match);
    }
    return spans.sort((one, other) => one.start - other.start);
  }

  /** Clause reordering may part the words of a term. This puts them together again, where the first of them stands. */
  gather(line: SourceLine): SourceLine {
    const typed = typedOrder(line);
    const groups = line.tokens.map((_, at) => [at]);
    for (const { start, end } of this.find(typedTokens(line))) {
      const members = typed.slice(start, end);
      for (const at of members) groups[at] = at === members[0] ? members : [];
    }
    const order = groups.flat();
    return {
      text: line.text,
      tokens: order.map((at) => line.tokens[at]),
      spans: order.map((at) => line.spans[at]),
      copies: order.map((at) => line.copies[at]),
      words: Int32Array.from(order, (at) => line.words[at]),
      walls: [...order.keys()].filter((at) => line.walls.includes(order[at])),
    };
  }

  private isFormOf(term: string, word: string): boolean {
    return word.startsWith(term) && word.length <= term.length + LONGEST_ENDING && this.stem(word) === this.stem(term);
  }
}
