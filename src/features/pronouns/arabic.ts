import { FIRST_PERSON, NEITHER, SECOND_PERSON } from './lists.js';

const CONJUNCTION = /^[وف]/;
const PREPOSITION = /^[بلك]/;
/** A word with the article takes no pronoun. `الي` is the preposition "to", which does. */
const DEFINITE = /^[وف]?(?:[بك]?ال(?!ي(?:ك|كم|كما|كن|نا)$)|لل)/;
const ATTACHED_YOU = /^(?:.{3,}ك|.{3,}كن|.{2,}كما?)$/;
/** A bare ي also makes adjectives, as do the endings اني, وني and يني, so only تي ("my" on a feminine noun) counts. */
const ATTACHED_ME = /^(?:.{2,}نا|.{2,}[^اوي]ني|.{2,}تي)$/;

/** The person of a folded Arabic word, whose pronoun may follow a conjunction or end a noun, verb or preposition. */
export function arabicPerson(word: string, persons: ReadonlyMap<string, number>): number {
  const bare = word.replace(CONJUNCTION, '');
  const listed = persons.get(word) ?? (bare === 'لك' && word[0] === 'ف' ? NEITHER : persons.get(bare));
  if (listed !== undefined) return listed;
  if (DEFINITE.test(word) || persons.get(bare.replace(PREPOSITION, '')) === NEITHER) return NEITHER;
  const host = word.replace(/^و/, '');
  if (ATTACHED_YOU.test(host)) return SECOND_PERSON;
  return ATTACHED_ME.test(host) ? FIRST_PERSON : NEITHER;
}
