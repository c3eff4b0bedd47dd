// Finds the phrases of a clause in its tags. Ranges are half open.
import {
  ADNOMINAL,
  ADVERB,
  ATTRIBUTE,
  AUXILIARY,
  COORDINATOR,
  DETERMINER,
  FINITE,
  GENITIVE,
  INFINITIVE,
  LINK,
  NOMINATIVE,
  NON_FINITE,
  NOUN,
  OBLIQUE,
  PARTICIPLE,
  PREPOSITION,
  PRONOUN,
  VERB,
  ZU,
  ZU_INFINITIVE,
} from './word-classes.js';

export const NONE = -1;

export const isObjectPronoun = (tag: number): boolean => (tag & PRONOUN) !== 0 && (tag & OBLIQUE) !== 0;
export const isPersonalPronoun = (tag: number): boolean => (tag & PRONOUN) !== 0 && (tag & DETERMINER) === 0;

export function firstWith(tags: Int32Array, start: number, end: number, bits: number): number {
  for (let at = start; at < end; at++) if (tags[at] & bits) return at;
  return NONE;
}

/** An adjective or number, or a word that modifies one: `sehr gute`. */
const isAttributeAt = (tags: Int32Array, at: number): boolean =>
  (tags[at] & ATTRIBUTE) !== 0 ||
  ((tags[at] & ~(ADVERB | PARTICIPLE | FINITE)) === 0 && (tags[at + 1] & ATTRIBUTE) !== 0);

/** The end of a determiner, its attributes and their noun. */
function simplePhraseEnd(tags: Int32Array, start: number, end: number): number {
  let at = start;
  while (at < end && tags[at] & DETERMINER && at < start + 2) at++;
  while (at < end && isAttributeAt(tags, at)) at++;
  if (at >= end || !(tags[at] & NOUN)) return NONE;
  while (at < end && (tags[at] & (NOUN | LINK) || tags[at - 1] & LINK)) at++;
  return at;
}

/** The end of a noun phrase with the genitives and conjuncts that follow it. */
export function nounPhraseEnd(tags: Int32Array, start: number, end: number): number {
  let at = simplePhraseEnd(tags, start, end);
  while (at !== NONE && at < end && tags[at] & (GENITIVE | COORDINATOR | ADNOMINAL)) {
    const further = simplePhraseEnd(tags, tags[at] & GENITIVE ? at : at + 1, end);
    if (further === NONE) break;
    at = further;
  }
  return at;
}

/** The end of the adverbs, object pronouns and prepositional phrases at `start`. */
export function adjunctsEnd(tags: Int32Array, start: number, end: number): number {
  let at = start;
  while (at < end) {
    const tag = tags[at];
    if (tag & PREPOSITION && at + 1 < end) {
      const phraseEnd = nounPhraseEnd(tags, at + 1, end);
      if (phraseEnd === NONE && !(tags[at + 1] & PRONOUN)) break;
      at = phraseEnd === NONE ? at + 2 : phraseEnd;
    } else if (
      tag & ADVERB ||
      isObjectPronoun(tag) ||
      (tag === 0 && !(tags[at + 1] & (ATTRIBUTE | NOUN)) && at + 1 < end)
    )
      at++;
    else break;
  }
  return at;
}

/** The end of a pronoun subject at `start`, perhaps after an object pronoun. */
export function pronounSubjectEnd(tags: Int32Array, start: number, end: number): number {
  for (let at = start; at < end && at < start + 2 && tags[at] & PRONOUN; at++) {
    if (tags[at] & OBLIQUE) continue;
    if (tags[at] & DETERMINER && simplePhraseEnd(tags, at, end) !== NONE) return NONE;
    return at + 1 < end && tags[at + 1] & NOMINATIVE && !(tags[at] & NOMINATIVE) ? at + 2 : at + 1;
  }
  return NONE;
}

/** The end of the first phrase from `start` on, if it can be a subject. */
export function subjectEnd(tags: Int32Array, start: number, end: number): number {
  const pronounEnd = pronounSubjectEnd(tags, start, end);
  if (pronounEnd !== NONE) return pronounEnd;
  const at = adjunctsEnd(tags, start, end);
  if (at >= end || tags[at] & OBLIQUE) return NONE;
  const phraseEnd = nounPhraseEnd(tags, at, end);
  const standsAlone = tags[at] & (DETERMINER | PRONOUN) && !(tags[at + 1] & (ATTRIBUTE | ADVERB));
  return phraseEnd === NONE && standsAlone ? at + 1 : phraseEnd;
}

/** The start of the verbs, with any `zu`, that end at `end`. It is `end` if there are none. */
export function verbClusterStart(tags: Int32Array, start: number, end: number): number {
  if (end <= start || !(tags[end - 1] & VERB)) return end;
  for (let at = end - 1; ; at--) {
    const verb = at;
    if (at > start && tags[at - 1] & ZU && tags[at] & INFINITIVE) at--;
    // Only auxiliaries govern a bare verb, while many verbs govern one with `zu`.
    const governs = tags[verb] & AUXILIARY || (at - 2 >= start && tags[at - 2] & ZU);
    if (at === start || !governs || !(tags[at - 1] & NON_FINITE)) return at;
  }
}

export function endsWithZuVerb(tags: Int32Array, start: number, end: number): boolean {
  if (end <= start || !(tags[end - 1] & NON_FINITE)) return false;
  return (tags[end - 1] & ZU_INFINITIVE) !== 0 || (end - 2 >= start && (tags[end - 2] & ZU) !== 0);
}

/** The likeliest finite verb. A word that only may be one gives way to an auxiliary in mid-clause. */
export function finiteVerb(tags: Int32Array, start: number, end: number): number {
  const first = firstWith(tags, start, end, FINITE);
  if (first === NONE || tags[first] & AUXILIARY || tags[first + 1] & PRONOUN) return first;
  for (let at = first + 1; at < end - 1 && !(tags[at] & COORDINATOR); at++) {
    if ((tags[at] & (AUXILIARY | FINITE | INFINITIVE)) === (AUXILIARY | FINITE)) return at;
  }
  return first;
}
