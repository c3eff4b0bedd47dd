// Whether some words of a text are a term: in the source, where doubt means no, and in a translation, where it means yes.
import type { GlossaryEntry } from '../../formats/glossary.js';
import { primaryLanguage } from '../../text/language.js';
import { hasDetachedPrefix, isCompoundOf, isOppositeOf } from '../../text/morphology/compounds.js';
import { NO_VERB, NOUN } from '../../text/morphology/grammar.js';
import { morphologyOf } from '../../text/morphology/morphology.js';
import { particleFor } from '../../text/morphology/separable-verbs.js';
import { isAcronym, isCapitalized, type TextRange, type TypedWord, wordsOf } from '../../text/morphology/words.js';
import { capitalizesNouns } from '../../text/scanned-line.js';
import { stopWordsFor } from '../../text/stem.js';

export interface Languages {
  from: string;
  to: string;
}

export interface Line {
  words: TypedWord[];
  /** It has both capitals and small letters, so that a word's case says something. */
  isCased: boolean;
}

/** A glossary in capitals throughout has longer words. */
const LONGEST_LISTED_ACRONYM = 6;

export const lineOf = (text: string, language: string): Line => ({
  words: wordsOf(text, language),
  isCased: /\p{Lu}/u.test(text) && /\p{Ll}/u.test(text),
});

/** A Japanese verb such as `保存する` is known by its noun. */
export const termWords = (term: string, language: string): TypedWord[] =>
  wordsOf(term.replace(/(?<=..)する$/, ''), language);

export const isWholeLine = (bases: TypedWord[], { words }: Line): boolean =>
  words.length === bases.length && bases.every(({ folded }, at) => folded === words[at].folded);

function agreesInCase({ typed }: TypedWord, base: TypedWord, entry: GlossaryEntry): boolean {
  if (isAcronym(base.typed, LONGEST_LISTED_ACRONYM)) return typed.startsWith(base.typed.replace(/s$/, ''));
  if (!entry.matchesCase) return true;
  // A sentence may start with any term.
  return typed.slice(1).startsWith(base.typed.slice(1, -1)) && (isCapitalized(typed) || !isCapitalized(base.typed));
}

/** Whether the entry could be a verb's, to judge by its translation. */
function translatesVerb({ target }: GlossaryEntry, to: string): boolean {
  const words = wordsOf(target, to);
  // Labels have a capital whatever they are, but few German nouns end as verbs do.
  if (capitalizesNouns(to) && !/(?:^|\s)\p{Ll}\S*n$|(?:ern|eln|ieren|[^hg]en|schen)$/u.test(target)) return false;
  return /^(?:ja|zh)$/.test(primaryLanguage(to)) || words.some(({ folded }) => morphologyOf(to).mayBeVerb(folded));
}

/** `die Reise ist` and `eine Rate` show a feminine singular, which is no form of `Reis` or `Rat`. */
function isFeminineSingular({ words }: Line, index: number): boolean {
  const [before = '', after = ''] = [words[index - 1]?.folded, words[index + 1]?.folded];
  if (!words[index].folded.endsWith('e')) return false;
  const isSubject = index === 1 && /^(?:die|diese|[dkms]eine|ihre|unsere)$/.test(before);
  return /^(?:einer?|jeder?|zur)$/.test(before) || (isSubject && /^(?:ist|war|hat|wird|wurde|kann|muss)$/.test(after));
}

/** German tells a noun from another word by its capital. */
function isGermanForm(line: Line, index: number, base: TypedWord, entry: GlossaryEntry, to: string): boolean {
  const word = line.words[index];
  const morphology = morphologyOf('de');
  const isLabel = isCapitalized(entry.target) && !capitalizesNouns(to) && morphology.mayBeVerb(base.folded);
  if (!isCapitalized(base.typed) || isLabel) {
    const isNoun = line.isCased && index > 0 && isCapitalized(word.typed) && /\p{L}/u.test(line.words[index - 1].typed);
    return morphology.isForm(word.folded, base.folded, isNoun ? NOUN : undefined);
  }
  if (line.isCased && !isCapitalized(word.typed)) return false;
  return (
    word.folded === base.folded ||
    (morphology.isForm(word.folded, base.folded, NOUN) && !isFeminineSingular(line, index))
  );
}

/** Whether the source words from `first` on, which share their keys with the term `bases`, are that term. */
export function standsFor(
  line: Line,
  first: number,
  bases: TypedWord[],
  entry: GlossaryEntry,
  { from, to }: Languages,
): boolean {
  if (hasDetachedPrefix(line.words, first)) return false;
  return bases.every((base, at) => {
    const word = line.words[first + at];
    if (!agreesInCase(word, base, entry)) return false;
    if (isAcronym(base.typed, LONGEST_LISTED_ACRONYM)) {
      return line.isCased || line.words.length === bases.length || !stopWordsFor(from).has(word.folded);
    }
    if (line.isCased && isAcronym(word.typed) && word.typed !== base.typed) return false;
    // The words before the last of a phrase may be adjectives, whatever their case.
    if (at < bases.length - 1) return true;
    if (capitalizesNouns(from)) return isGermanForm(line, first + at, base, entry, to);
    return morphologyOf(from).isForm(word.folded, base.folded, NO_VERB) || translatesVerb(entry, to);
  });
}

export interface Leeway {
  /** The words of a phrase may stand apart and in any order. */
  isLoose?: boolean;
  /** The term's opposite will do. */
  isNegated?: boolean;
}

/** Where a translation has the entry's target: inflected, inside a compound, or as a separated verb. */
export function placesOf(entry: GlossaryEntry, line: Line, language: string, leeway: Leeway = {}): TextRange[] {
  const morphology = morphologyOf(language);
  const { words } = line;
  const bases = termWords(entry.target, language);
  if (entry.isSegment) return isWholeLine(wordsOf(entry.target, language), line) ? words : [];
  const holds = (index: number, base: TypedWord): boolean => {
    const word = words.at(index);
    if (!word || !agreesInCase(word, base, entry)) return false;
    const classes = capitalizesNouns(language) && isCapitalized(word.typed) && index > 0 ? NOUN : undefined;
    if (morphology.isForm(word.folded, base.folded, bases.length === 1 ? classes : undefined)) return true;
    if (isCompoundOf(word.folded, base.folded, morphology)) return true;
    if (leeway.isNegated && isOppositeOf(word.folded, base.folded, morphology)) return true;
    const particle = particleFor(words, index, morphology.language);
    return particle !== undefined && morphology.isForm(particle.folded + word.folded, base.folded);
  };
  const starts = [...words.keys()].filter((index) => leeway.isNegated || !hasDetachedPrefix(words, index));
  const places = starts
    .filter((index) => bases.length > 0 && bases.every((base, at) => holds(index + at, base)))
    .map((index) => ({ start: words[index].start, end: words[index + bases.length - 1].end }));
  if (places.length > 0 || !leeway.isLoose || !entry.target.includes(' ')) return places;
  const stopWords = stopWordsFor(language);
  const found = bases
    .filter(({ folded, typed }) => !stopWords.has(folded) || isCapitalized(typed))
    .map((base) => starts.find((index) => holds(index, base)) ?? -1);
  return found.includes(-1) ? [] : found.map((index) => words[index]);
}
