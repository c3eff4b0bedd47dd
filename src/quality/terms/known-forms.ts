import { groupBy } from '../../core/collections.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { capitalize } from '../../text/case.js';
import { primaryLanguage } from '../../text/language.js';
import { NO_VERB, NOUN, type WordClass } from '../../text/morphology/grammar.js';
import { type Morphology, morphologyOf } from '../../text/morphology/morphology.js';
import { foldedWord, isCapitalized, type TypedWord, wordsOf } from '../../text/morphology/words.js';
import { capitalizesNouns } from '../../text/scanned-line.js';
import { stopWordsFor } from '../../text/stem.js';
import type { TermMatch } from './matcher.js';
import type { Languages } from './same-term.js';

const MOST_FORMS = 40;
/** How many of a word's last letters inflection may change. */
const LONGEST_CHANGE = 6;

/** Whether nouns change for more than number. */
export const hasCases = (language: string): boolean => !/^(?:en|fr|es|it|pt|nl)$/.test(primaryLanguage(language));

/** The first letter and the next consonant, which inflection seldom changes. */
const outlineOf = (word: string): string =>
  word
    .slice(0, 6)
    .toLowerCase()
    .normalize('NFD')
    .replace(/\p{M}|(?<=.)[aeiouyаеиоуыэюя]/gu, '')
    .slice(0, 2);

/** The inflected forms of a glossary's translations that a corpus has. With no corpus, the regular ones. */
export class KnownForms {
  private readonly morphology: Morphology;
  private byOutline?: Map<string, string[]>;

  constructor(
    private readonly languages: Languages,
    private readonly vocabulary?: () => string[],
  ) {
    this.morphology = morphologyOf(languages.to);
  }

  /** The forms of the preferred translation that could suit the match. There is at least one. */
  formsFor(match: TermMatch): string[] {
    const [entry] = match.allowed;
    const { target } = entry;
    if (entry.status === 'untranslated' || entry.isSegment) return [target];
    const isNoun = capitalizesNouns(this.languages.from) && isCapitalized(match.term);
    let forms = [target];
    // From the last word back, so that the offsets of the others hold.
    for (const word of wordsOf(target, this.languages.to).reverse()) {
      const others = this.formsOfWord(word, isNoun ? NO_VERB : undefined);
      const changed = others.flatMap((other) =>
        forms.map((form) => form.slice(0, word.start) + other + form.slice(word.end)),
      );
      forms = [...forms, ...changed].slice(0, MOST_FORMS);
    }
    return forms.length > 1 && this.needsPlural(match, entry) ? forms.slice(1) : forms;
  }

  private needsPlural({ source, term }: TermMatch, { target }: GlossaryEntry): boolean {
    const { from, to } = this.languages;
    const [typed, base] = [foldedWord(source, from), foldedWord(term, from)];
    if (typed === base || !morphologyOf(from).isForm(typed, base, NOUN)) return false;
    const isPlural = capitalizesNouns(from) ? !typed.endsWith('s') : !hasCases(from);
    // `Drucker` is its own plural, and a guessed form may be another case of the singular.
    return (
      isPlural && (this.vocabulary !== undefined || !hasCases(to)) && !(capitalizesNouns(to) && /e[lnr]$/.test(target))
    );
  }

  private formsOfWord({ typed, folded }: TypedWord, classes?: readonly WordClass[]): string[] {
    const { to } = this.languages;
    if (!/^\p{L}[\p{Ll}\p{M}\p{Lo}]+$/u.test(typed) || (stopWordsFor(to).has(folded) && !isCapitalized(typed)))
      return [];
    const isNoun = capitalizesNouns(to) && isCapitalized(typed);
    const alike = this.lookAlikesOf(folded)?.filter((word) => !capitalizesNouns(to) || isCapitalized(word) === isNoun);
    // A word that the corpus lacks altogether most likely has a regular plural.
    const known = hasCases(to) || alike?.some((word) => word.toLowerCase() === folded) ? alike : undefined;
    const wanted = isNoun || (alike && !known) ? NOUN : known ? classes : NO_VERB;
    const forms = (known ?? this.morphology.formsOf(folded))
      .filter((word) => this.morphology.isForm(foldedWord(word, to), folded, wanted))
      .map((word) => (isCapitalized(typed) ? capitalize(word.toLowerCase(), to) : word.toLowerCase()));
    return [...new Set(forms)].filter((form) => form !== typed);
  }

  /** Only these are worth analysing. */
  private lookAlikesOf(base: string): string[] | undefined {
    if (!this.vocabulary) return undefined;
    this.byOutline ??= groupBy(this.vocabulary(), outlineOf);
    const opening = base.slice(0, Math.max(0, base.length - LONGEST_CHANGE));
    return this.byOutline.get(outlineOf(base))?.filter((word) => word.toLowerCase().startsWith(opening)) ?? [];
  }
}
