import { remembered } from '../../../core/collections.js';
import { WordCache } from '../../../core/word-cache.js';
import { lowerCase } from '../../../text/case.js';
import { plainSpelling } from '../../../text/normalize.js';
import { arabicPerson } from './arabic.js';
import { FIRST_PERSON, NEITHER, type PronounList, readPronounList, SECOND_PERSON } from './lists.js';

// Further roles of a word, beside the persons.
const POLITE = 3;
const POLITE_IN_LOWER_CASE = 4;
/** Not a word's role: a polite form that starts a sentence, where the capital proves nothing. */
const POLITE_OR_NOT = 5;
const ROLE_MASK = 7;
const ENDS_PAIR = 8;

/** With its host word and vowel signs. */
const LONGEST_ATTACHED = 24;
/** German "Sie" before a singular verb is "she". */
const SINGULAR_SIE = /Sie +(?!sind\b|\p{L}+(?:[^a\P{L}]n)(?<!kann|begann)(?!\p{L}))/uy;

/** Counts first- and second-person pronouns in one text after another. */
export class PronounCounter {
  private readonly tallies: Int32Array = new Int32Array(ROLE_MASK);
  private readonly pairEnds: ReadonlySet<string>;
  /** Longer words are not looked up. */
  private readonly longest: number;
  private readonly anywhere?: RegExp;
  private readonly roles: WordCache = new WordCache((word) => this.judge(word));

  constructor(
    private readonly list: PronounList,
    private readonly language: string,
  ) {
    const entries = [...list.persons.keys()];
    const pairs = entries.filter((entry) => entry.includes('_'));
    this.pairEnds = new Set(pairs.map((pair) => lowerCase(pair.split('_')[1], language)));
    const attaches = language === 'ar' || entries.some((entry) => entry.startsWith('-'));
    // Two more units allow for direction marks.
    const longestListed =
      Math.max(
        ...entries.flatMap((entry) =>
          entry
            .normalize('NFD')
            .split('_')
            .map((word) => word.length),
        ),
      ) + 2;
    this.longest = list.unspaced ? 0 : attaches ? LONGEST_ATTACHED : longestListed;
    if (list.unspaced) this.anywhere = new RegExp(entries.sort((a, b) => b.length - a.length).join('|'), 'g');
  }

  /** `previousStart` and `previousEnd` mark the word just before, and are equal if there is none. */
  addWord(
    text: string,
    start: number,
    end: number,
    previousStart: number,
    previousEnd: number,
    startsSentence: boolean,
  ): void {
    if (end - start > this.longest) return;
    const flags = this.roles.get(text, start, end);
    if (flags === NEITHER) return;
    let role = flags & ROLE_MASK;
    if (flags & ENDS_PAIR && previousEnd > previousStart) {
      role = this.listed(plainSpelling(`${text.slice(previousStart, previousEnd)}_${text.slice(start, end)}`)) ?? role;
    }
    if (role === POLITE && startsSentence) {
      SINGULAR_SIE.lastIndex = start;
      role = SINGULAR_SIE.test(text) ? POLITE_IN_LOWER_CASE : POLITE_OR_NOT;
    }
    this.tallies[role]++;
  }

  /** The counts for `text`, whose words have all been added. */
  finish(text: string): { firstPerson: number; secondPerson: number } {
    const { tallies } = this;
    if (this.anywhere) for (const [entry] of text.matchAll(this.anywhere)) tallies[this.listed(entry) ?? NEITHER]++;
    // The unclear cases go the way of the clear ones in the same text.
    const polite = tallies[POLITE] + (tallies[POLITE] > tallies[POLITE_IN_LOWER_CASE] ? tallies[POLITE_OR_NOT] : 0);
    const counts = { firstPerson: tallies[FIRST_PERSON], secondPerson: tallies[SECOND_PERSON] + polite };
    tallies.fill(0);
    return counts;
  }

  private listed(entry: string): number | undefined {
    return this.list.persons.get(entry) ?? this.list.persons.get(lowerCase(entry, this.language));
  }

  private judge(typed: string): number {
    if (this.language === 'ar') return arabicPerson(typed, this.list.persons);
    const word = plainSpelling(typed);
    const lower = lowerCase(word, this.language);
    const pairFlag = this.pairEnds.has(lower) ? ENDS_PAIR : 0;
    if (this.list.polite.has(lower)) {
      const isShouted = word.length > 1 && word.slice(1) !== lower.slice(1);
      return pairFlag | (word === lower ? POLITE_IN_LOWER_CASE : isShouted ? POLITE_OR_NOT : POLITE);
    }
    const ending = word.slice(Math.max(0, word.lastIndexOf('-')));
    return pairFlag | (this.listed(word) ?? this.listed(ending) ?? NEITHER);
  }
}

/** Undefined for a primary language with no list. */
export const pronounCounterFor = remembered((language): PronounCounter | undefined => {
  const list = readPronounList(language);
  return list && new PronounCounter(list, language);
});
