import { endsWithZuVerb, firstWith, NONE, nounPhraseEnd } from './phrases.js';
import {
  ADVERB,
  ATTRIBUTE,
  AUXILIARY,
  COORDINATOR,
  FINITE,
  INFINITIVE_OPENER,
  INTERROGATIVE,
  MAYBE_SUBORDINATOR,
  NOMINATIVE,
  NON_FINITE,
  NOUN,
  PARTICLE,
  PREPOSITION,
  PRONOUN,
  PUNCTUATION,
  RELATIVE,
  SUBORDINATOR,
} from './word-classes.js';

/** How far a test looks for the rest of a clause, which keeps endless lines linear. */
export const REACH = 30;

const OPENERS = INTERROGATIVE | MAYBE_SUBORDINATOR | SUBORDINATOR | RELATIVE | COORDINATOR;
/** The words at which `startsClause` can be true. */
export const CLAUSE_STARTERS =
  SUBORDINATOR | COORDINATOR | INTERROGATIVE | MAYBE_SUBORDINATOR | INFINITIVE_OPENER | NOMINATIVE;

/** Whether a new clause starts at `at`, with no punctuation since `start`. Informal text leaves out many commas. */
export function startsClause(tags: Int32Array, start: number, at: number): boolean {
  const tag = tags[at];
  if (tag & SUBORDINATOR) return true;
  const from = Math.max(start, at - REACH);
  if (tag & NOMINATIVE) {
    const isSecondSubject = !(tags[at - 1] & OPENERS) && firstWith(tags, from, at - 1, NOMINATIVE) !== NONE;
    return isSecondSubject && (tags[at + 1] & FINITE) !== 0 && !(tags[at + 2] & (PUNCTUATION | AUXILIARY));
  }
  const hasVerb = firstWith(tags, from, at, FINITE) !== NONE;
  if (tag & COORDINATOR) return joinsClauses(tags, at, hasVerb);
  if (!hasVerb) return false;
  if (tag & INFINITIVE_OPENER) return endsWithZuVerb(tags, at, firstWith(tags, at, at + REACH / 2, PUNCTUATION));
  return (tags[at + 1] & NOMINATIVE) !== 0 && !(tags[at - 1] & PREPOSITION) && !(tags[at + 2] & PUNCTUATION);
}

/** Whether the `und` at `at` joins clauses, and not phrases. */
function joinsClauses(tags: Int32Array, at: number, followsVerb: boolean): boolean {
  const previous = tags[at - 1];
  const next = tags[at + 1];
  if (previous & next & ATTRIBUTE) return false;
  if (previous & NON_FINITE) return true;
  if (next & NOMINATIVE) return followsVerb || !(previous & (NOUN | PRONOUN));
  if (!followsVerb) return false;
  if (previous & FINITE || (previous & PARTICLE && !(next & PREPOSITION))) return true;
  if (next & FINITE) return !(tags[at + 2] & PUNCTUATION);
  if (next & (PRONOUN | ADVERB) && tags[at + 2] & FINITE && !(tags[at + 3] & PUNCTUATION)) return true;
  const end = nounPhraseEnd(tags, at + 1, at + REACH / 2);
  return end !== NONE && (tags[end] & FINITE) !== 0 && !(tags[end + 1] & (PUNCTUATION | AUXILIARY | COORDINATOR));
}
