import { addTo } from '../../core/collections.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { lowerCase } from '../../text/case.js';
import { followsNegation } from '../../text/morphology/compounds.js';
import { type Morphology, morphologyOf } from '../../text/morphology/morphology.js';
import { particleFor } from '../../text/morphology/separable-verbs.js';
import { type TextRange, type TypedWord, wordsOf } from '../../text/morphology/words.js';
import { isWholeLine, type Languages, type Line, lineOf, standsFor, termWords } from './same-term.js';

/** A glossary term where it stands in a text, with all that the glossary says of it. */
export interface TermMatch extends TextRange {
  /** As the glossary lists it. */
  term: string;
  /** As the text has it. */
  source: string;
  /** The entries of the translations that may be used, the preferred one first. */
  allowed: GlossaryEntry[];
  forbidden: GlossaryEntry[];
  /** The other half of a separable verb. */
  particle?: TextRange;
  /** It follows a word such as `not`, so that its opposite may translate the two. */
  isNegated: boolean;
}

/** What a corpus knows of the words of the source language. */
export interface WordKnowledge {
  /** The parts of a compound, or the word alone. */
  partsOf?(word: string): string[];
  /** Whether what looks like a form of `base` is a word of its own, as `Reise` is beside `Reis`. */
  isOtherWord?(word: string, base: string): boolean;
}

const SHORTEST_COMPOUND = 7;

interface Candidate {
  entries: GlossaryEntry[];
  words: TypedWord[];
}

/** Most terms are plain words, and a large glossary would take long to tokenise. */
const foldedWordsOf = (term: string, language: string): string[] =>
  /^[A-Za-zÀ-ÖØ-öø-ſ]+(?: [A-Za-zÀ-ÖØ-öø-ſ]+)*$/.test(term)
    ? lowerCase(term, language).split(' ')
    : termWords(term, language).map(({ folded }) => folded);

/** Finds the terms of a glossary in source text, in any of their forms. */
export class TermMatcher {
  /** Translations that are forbidden whatever the source says. */
  readonly banned: GlossaryEntry[] = [];
  /** By the keys of a term's words, each followed by a space. The start of a longer term has an empty list. */
  private readonly byKeys: Map<string, GlossaryEntry[]> = new Map();
  private readonly morphology: Morphology;

  constructor(
    entries: readonly GlossaryEntry[],
    readonly languages: Languages,
    private readonly knowledge: WordKnowledge = {},
  ) {
    this.morphology = morphologyOf(languages.from);
    for (const entry of entries.filter(({ target }) => target.trim() !== '')) {
      let keys = '';
      for (const folded of foldedWordsOf(entry.source, languages.from)) {
        if (keys !== '' && !this.byKeys.has(keys)) this.byKeys.set(keys, []);
        keys += `${this.morphology.keyOf(folded)} `;
      }
      if (keys !== '') addTo(this.byKeys, keys, entry);
      else if (entry.status === 'forbidden') this.banned.push(entry);
    }
  }

  /** In the order of the text. Where terms overlap, the one of most words wins, then the earliest. */
  termsIn(text: string): TermMatch[] {
    const line = lineOf(text, this.languages.from);
    const candidates = line.words.flatMap((_, index) => this.candidatesAt(line, index));
    const taken = new Set<TypedWord>();
    const matches: TermMatch[] = [];
    for (const candidate of candidates.sort((one, other) => other.words.length - one.words.length)) {
      if (candidate.words.some((word) => taken.has(word))) continue;
      for (const word of candidate.words) taken.add(word);
      matches.push(this.matchOf(text, line, candidate));
    }
    for (const word of line.words) if (!taken.has(word)) matches.push(...this.termsInCompound(word));
    return matches.sort((one, other) => one.start - other.start);
  }

  private candidatesAt(line: Line, first: number): Candidate[] {
    const found = this.separableVerbAt(line, first);
    for (let last = first, paths = ['']; last < line.words.length && paths.length > 0; last++) {
      const keys = this.morphology.keysOf(line.words[last].folded);
      paths = paths.flatMap((path) => keys.map((key) => `${path}${key} `).filter((longer) => this.byKeys.has(longer)));
      // A word's own key comes first, so the closest form wins.
      for (const path of paths) {
        const entries = this.byKeys.get(path)?.filter((entry) => this.applies(entry, line, first)) ?? [];
        const forSegment = entries.filter(({ isSegment }) => isSegment);
        if (entries.length > 0)
          found.push({
            entries: forSegment.length > 0 ? forSegment : entries,
            words: line.words.slice(first, last + 1),
          });
      }
    }
    return found;
  }

  private applies(entry: GlossaryEntry, line: Line, first: number): boolean {
    const words = termWords(entry.source, this.languages.from);
    if (entry.isSegment) return isWholeLine(words, line);
    if (!standsFor(line, first, words, entry, this.languages)) return false;
    const [word, [base]] = [line.words[first], words];
    return words.length > 1 || word.folded === base.folded || !this.knowledge.isOtherWord?.(word.typed, base.typed);
  }

  private separableVerbAt({ words }: Line, index: number): Candidate[] {
    const particle = particleFor(words, index, this.morphology.language);
    if (!particle) return [];
    return this.morphology.keysOf(particle.folded + words[index].folded, ['verb']).flatMap((key) => {
      const entries = this.byKeys.get(`${key} `)?.filter(({ source }) => /^\p{Ll}.*n$/u.test(source)) ?? [];
      return entries.length > 0 ? [{ entries, words: [words[index], particle] }] : [];
    });
  }

  private matchOf(text: string, line: Line, { entries, words }: Candidate): TermMatch {
    const [first, last] = [words[0], words[words.length - 1]];
    const isSeparated = words.length > termWords(entries[0].source, this.languages.from).length;
    const { end } = isSeparated ? first : last;
    return {
      term: entries[0].source,
      source: text.slice(first.start, end),
      start: first.start,
      end,
      allowed: entries.filter(({ status }) => status !== 'forbidden'),
      forbidden: entries.filter(({ status }) => status === 'forbidden'),
      particle: isSeparated ? { start: last.start, end: last.end } : undefined,
      isNegated: followsNegation(line.words, line.words.indexOf(first)),
    };
  }

  private termsInCompound({ typed, start }: TypedWord): TermMatch[] {
    const parts = (typed.length >= SHORTEST_COMPOUND && this.knowledge.partsOf?.(typed)) || [];
    if (parts.length < 2) return [];
    let searched = 0;
    return parts.flatMap((part) => {
      const at = typed.toLowerCase().indexOf(part.toLowerCase(), searched);
      if (at < 0 || !/\p{L}/u.test(part)) return [];
      searched = at + part.length;
      const line = { words: wordsOf(part, this.languages.from), isCased: true };
      const place = { start: start + at, end: start + searched };
      return this.candidatesAt(line, 0)
        .slice(0, 1)
        .map((candidate) => ({ ...this.matchOf(part, line, candidate), ...place }));
    });
  }
}
