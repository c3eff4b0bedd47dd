import type { ForcedSpan } from '../decode/spans.js';
import { lowerCase } from '../text/case.js';
import type { Preparer } from '../text/prepare.js';
import { stemmerFor } from '../text/stem.js';

export interface GlossaryTerm {
  source: string;
  target: string;
}

/** An ending of more letters than this makes another word, not another form. */
const LONGEST_ENDING = 2;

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
      const source = preparers.source.prepare(term.source).tokens.map((token) => lowerCase(token, language));
      const target = preparers.target.prepare(term.target).surface;
      if (source.length === 0 || target.length === 0) continue;
      const key = this.stem(source[0]);
      this.byFirstStem.set(key, [...(this.byFirstStem.get(key) ?? []), { source, target }]);
    }
  }

  /** The longest term wins, then the closest form, then the first in the glossary. */
  find(tokens: string[]): ForcedSpan[] {
    const words = tokens.map((token) => lowerCase(token, this.language));
    const spans: ForcedSpan[] = [];
    for (let start = 0; start < words.length; start++) {
      const letters = ({ source }: { source: string[] }): number => source.join('').length;
      const [term] = (this.byFirstStem.get(this.stem(words[start])) ?? [])
        .filter(({ source }) => source.every((word, at) => this.isFormOf(word, words[start + at] ?? '')))
        .sort((one, other) => other.source.length - one.source.length || letters(other) - letters(one));
      if (!term) continue;
      spans.push({ start, end: start + term.source.length, target: term.target });
      start += term.source.length - 1;
    }
    return spans;
  }

  private isFormOf(term: string, word: string): boolean {
    return word.startsWith(term) && word.length <= term.length + LONGEST_ENDING && this.stem(word) === this.stem(term);
  }
}
