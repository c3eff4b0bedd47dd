import { plainSpelling } from '../../../text/normalize.js';
import { FIRST_PERSON, NEITHER, SECOND_PERSON } from './lists.js';

/** Endings that plain spelling hides: the ى of "at" (لدى) against "I have" (لدي), and the indefinite accusative. */
const NO_SUFFIX = /ى\p{M}*$|\u064bا?$/u;
const CONJUNCTION = /^[وف]/;
const PREPOSITION = /^[بلك]/;
/** A word with the article takes no pronoun. `الي` is the preposition "to", which does. */
const DEFINITE = /^[وف]?(?:[بك]?ال(?!ي(?:ك|كم|كما|كن|نا)$)|لل)/;
const ATTACHED_YOU = /^(?:.{3,}ك|.{3,}كن|.{2,}كما?)$/;
/** A bare ي also makes adjectives, as do the endings اني, وني and يني, so only تي ("my" on a feminine noun) counts. */
const ATTACHED_ME = /^(?:.{2,}نا|.{2,}[^اوي]ني|.{2,}تي)$/;

/** The person of an Arabic word, whose pronoun may follow a conjunction or end a noun, verb or preposition. */
export function arabicPerson(typed: string, persons: ReadonlyMap<string, number>): number {
  if (NO_SUFFIX.test(typed)) return NEITHER;
  const word = plainSpelling(typed);
  const bare = word.replace(CONJUNCTION, '');
  const listed = persons.get(word) ?? persons.get(bare);
  if (listed !== undefined) return listed;
  if (DEFINITE.test(word) || persons.get(bare.replace(PREPOSITION, '')) === NEITHER) return NEITHER;
  const host = word.replace(/^و/, '');
  if (ATTACHED_YOU.test(host)) return SECOND_PERSON;
  return ATTACHED_ME.test(host) ? FIRST_PERSON : NEITHER;
}
