import { createRequire } from 'node:module';
import { addTo, remembered } from '../../core/collections.js';
import { primaryLanguage } from '../language.js';
import { stemmerFor } from '../stem.js';
import { DUTCH, ENGLISH, GERMAN } from './germanic.js';
import type { Grammar, Paradigm, Rewrite, WordClass } from './grammar.js';
import { FRENCH, ITALIAN, PORTUGUESE, SPANISH } from './romance.js';
import { POLISH, RUSSIAN } from './slavic.js';

/** Each kana is a token, so the last one of a verb or adjective inflects by itself. */
const JAPANESE: Grammar = {
  paradigms:
    'うわいえおっ くかきけこい ぐがぎげごい すさしせそ つたちてとっ ぶばびべぼん むまみめもん るらりれろっまたてなよ いくかけさ'
      .split(' ')
      .map(([base, ...endings]) => ({ wordClass: 'verb', base, endings: endings.join(' '), stem: /^$/ })),
};
const UNINFLECTED: Grammar = { paradigms: [] };

const GRAMMARS: ReadonlyMap<string, Grammar> = new Map(
  Object.entries({
    ...{ en: ENGLISH, de: GERMAN, nl: DUTCH, fr: FRENCH, es: SPANISH, pt: PORTUGUESE, it: ITALIAN },
    ...{ ru: RUSSIAN, pl: POLISH, ja: JAPANESE },
    ...Object.fromEntries('zh yue th vi lo km my'.split(' ').map((language) => [language, UNINFLECTED])),
  }),
);

const SNOWBALL_NAMES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    ...{ bg: 'bulgarian', da: 'danish', el: 'greek', es: 'spanish', fi: 'finnish', fr: 'french', hi: 'indian' },
    ...{ hr: 'serbian', hu: 'hungarian', id: 'indonesian', it: 'italian', lt: 'lithuanian', nb: 'norwegian' },
    ...{ ne: 'nepali', nl: 'dutch', nn: 'norwegian', no: 'norwegian', pt: 'portuguese', ro: 'romanian' },
    ...{ sr: 'serbian', sv: 'swedish', ta: 'tamil', tr: 'turkish', uk: 'ukrainian' },
  }),
);

const ALL_CLASSES: readonly WordClass[] = ['noun', 'adjective', 'verb'];
const LONGEST_ENDING = 9;
const SHORTEST_STEM = 3;
/** Longer strings are not words, and stemmers take quadratic time. */
const LONGEST_WORD = 64;
/** In a language with neither a grammar nor a stemmer. */
const LONGEST_GUESSED_ENDING = 3;

function snowballStemmer(language: string): ((word: string) => string) | undefined {
  if (language === 'ar') return stemmerFor(language);
  const name = SNOWBALL_NAMES.get(language);
  return name && createRequire(import.meta.url)(`@orama/stemmers/${name}`).stemmer;
}

const endingsIn = (list: string): string[] => [...new Set(list.split(' '))].map((ending) => ending.replace('-', ''));

/** `text`, and what each choice among the rewrites makes of it. */
function rewritten(text: string, rewrites: readonly Rewrite[] = []): string[] {
  const texts = [text];
  for (const [pattern, replacement] of rewrites) {
    for (const each of texts.filter((known) => pattern.test(known))) texts.push(each.replace(pattern, replacement));
  }
  return texts;
}

/**
 * Which words are forms of which. A word is a form of a base if the base's key is among the word's keys, so a list of
 * bases can be indexed by one key each. All words are given as `foldedWord` spells them.
 */
export class Morphology {
  private readonly grammar: Grammar | undefined;
  private readonly stem: ((word: string) => string) | undefined;
  private readonly byEnding: Map<string, (Paradigm & { bases: string[] })[]> = new Map();
  private readonly verbEndings: string[];
  private readonly rememberedKeys: (word: string) => string[] = remembered((word) => this.analyse(word, ALL_CLASSES));

  constructor(readonly language: string) {
    this.grammar = GRAMMARS.get(language);
    this.stem = snowballStemmer(language);
    const paradigms = (this.grammar?.paradigms ?? []).map((each) => ({ ...each, bases: endingsIn(each.base) }));
    for (const paradigm of paradigms) {
      for (const ending of endingsIn(paradigm.endings)) addTo(this.byEnding, ending, paradigm);
    }
    this.verbEndings = paradigms.flatMap(({ wordClass, bases }) => (wordClass === 'verb' ? bases : []));
  }

  keyOf(base: string): string {
    if (base.length > LONGEST_WORD || (this.grammar && !this.grammar.stemmedVerbs?.test(base))) return base;
    return this.stem ? `${this.stem(base)}-` : base.replace(/(?<=...)[aeiouyаеиоуяáéíýě]$/, '');
  }

  /** The keys of all bases that `word` could be a form of. Most of them are no words. */
  keysOf(word: string, classes?: readonly WordClass[]): string[] {
    return classes ? this.analyse(word, classes) : this.rememberedKeys(word);
  }

  /** What regular inflection makes of a base. Most of them are no words. */
  formsOf(base: string): string[] {
    return [...this.byEnding].flatMap(([ending, paradigms]) =>
      paradigms
        .flatMap(({ bases }) => bases.filter((own) => base.endsWith(own)))
        .map((own) => base.slice(0, base.length - own.length) + ending),
    );
  }

  isForm(word: string, base: string, classes?: readonly WordClass[]): boolean {
    return word === base || this.keysOf(word, classes).includes(this.keyOf(base));
  }

  /** Whether two words can be forms of one base, which need not be known. */
  areForms(one: string, other: string): boolean {
    const keys = this.keysOf(other);
    return this.keysOf(one).some((key) => keys.includes(key));
  }

  /** The word less the longest ending that a noun or adjective can have. */
  withoutEnding(word: string): string {
    if (!this.grammar) return word.length > LONGEST_WORD ? word : (this.stem?.(word) ?? word);
    for (let cut = Math.max(SHORTEST_STEM, word.length - LONGEST_ENDING); cut < word.length; cut++) {
      if (this.byEnding.get(word.slice(cut))?.some(({ wordClass }) => wordClass !== 'verb')) return word.slice(0, cut);
    }
    return word;
  }

  /** False where a base is plainly no infinitive. */
  mayBeVerb(base: string): boolean {
    if (this.grammar?.stemmedVerbs?.test(base) || this.verbEndings.length === 0) return true;
    return this.verbEndings.some((ending) => base.endsWith(ending));
  }

  private analyse(word: string, classes: readonly WordClass[]): string[] {
    const keys = new Set([this.keyOf(word)]);
    if (word.length > LONGEST_WORD) return [...keys];
    for (const wordClass of classes) {
      for (const form of wordClass === 'verb' ? rewritten(word, this.grammar?.verbAffixes) : [word]) {
        for (const base of this.basesOf(form, wordClass)) keys.add(this.keyOf(base));
        if (wordClass === 'verb' && this.stem) keys.add(`${this.stem(form)}-`);
      }
    }
    if (!this.grammar && !this.stem) {
      // A Korean syllable is a letter.
      const shortest = Math.max(this.language === 'ko' ? 1 : SHORTEST_STEM, word.length - LONGEST_GUESSED_ENDING);
      for (let length = shortest; length <= word.length; length++) keys.add(word.slice(0, length));
    }
    return [...keys];
  }

  private basesOf(word: string, wordClass: WordClass): string[] {
    const found: string[] = [];
    for (let cut = Math.max(0, word.length - LONGEST_ENDING); cut <= word.length; cut++) {
      for (const paradigm of this.byEnding.get(word.slice(cut)) ?? []) {
        const stem = word.slice(0, cut);
        if (paradigm.wordClass !== wordClass || !(paradigm.stem?.test(stem) ?? cut >= 2)) continue;
        for (const changed of rewritten(stem, paradigm.changes)) {
          for (const ending of paradigm.bases) found.push(changed + ending);
        }
      }
    }
    return found;
  }
}

const morphologies = remembered((language) => new Morphology(language));

export const morphologyOf = (language: string): Morphology => morphologies(primaryLanguage(language));
