import {
  endsWithZuVerb,
  finiteVerb,
  NONE,
  nounPhraseEnd,
  pronounSubjectEnd,
  subjectEnd,
  verbClusterStart,
} from './phrases.js';
import { moveVerbs, type Stretch } from './stretch.js';
import {
  ADVERB,
  ATTRIBUTE,
  AUXILIARY,
  DETERMINER,
  FINITE,
  INFINITIVE_OPENER,
  INTERROGATIVE,
  MAYBE_SUBORDINATOR,
  NOMINATIVE,
  NOUN,
  OBLIQUE,
  PREPOSITION,
  PRONOUN,
  RELATIVE,
  SUBORDINATOR,
  ZU,
} from './word-classes.js';

/** The end of the words that introduce a subordinate clause. */
function introducerEnd({ tags, start, end, isFirst, isCoordinated, followsSubordinate }: Stretch): number {
  if (tags[start] & (SUBORDINATOR | MAYBE_SUBORDINATOR)) return start + 1;
  const at = tags[start] & PREPOSITION ? start + 1 : start;
  if (at >= end) return NONE;
  const mayBeRelative = isCoordinated ? followsSubordinate : !isFirst;
  if (!(tags[at] & INTERROGATIVE)) return tags[at] & RELATIVE && mayBeRelative ? at + 1 : NONE;
  if (tags[at] & DETERMINER) return Math.max(at + 1, nounPhraseEnd(tags, at, end));
  // `wie lange wir …`
  const hasDegree = !(tags[at] & RELATIVE) && (tags[at + 1] & ~(ADVERB | ATTRIBUTE | FINITE)) === 0;
  return hasDegree && at + 2 < end && tags[at + 2] & (PRONOUN | DETERMINER) ? at + 2 : at + 1;
}

/** Where the verbs end: before a trailing comparison or prepositional phrase, if there is one. */
function verbsEndAfter(tags: Int32Array, finite: number, end: number): number {
  let after = finite + 1;
  while (after < end && tags[after] & AUXILIARY) after++;
  return tags[after] & (MAYBE_SUBORDINATOR | INTERROGATIVE | PREPOSITION) && !(tags[after] & ZU) ? after : end;
}

/** The place after the subject, which may be the relative pronoun itself. */
function gapAfterSubject({ tags, start }: Stretch, bodyStart: number, cluster: number): number {
  const introducer = tags[bodyStart - 1];
  const canBeSubject = introducer & (RELATIVE | NOUN) && !(introducer & OBLIQUE) && !(tags[start] & PREPOSITION);
  return canBeSubject
    ? Math.max(bodyStart, pronounSubjectEnd(tags, bodyStart, cluster))
    : subjectEnd(tags, bodyStart, cluster);
}

/** `dass er das Buch gelesen hat` becomes `dass er hat gelesen das Buch`. False if the stretch is no such clause. */
export function reorderSubordinateClause(stretch: Stretch): boolean {
  const { tags, start, end } = stretch;
  const bodyStart = introducerEnd(stretch);
  if (bodyStart === NONE) return false;
  const isCertain = (tags[start] & SUBORDINATOR) !== 0;
  const finite = finiteVerb(tags, bodyStart, end);
  const mayHaveTail = finite > bodyStart + 1 && (isCertain || tags[bodyStart] & NOMINATIVE);
  const verbsEnd = mayHaveTail ? verbsEndAfter(tags, finite, end) : end;
  const cluster = verbClusterStart(tags, bodyStart, verbsEnd);
  if (cluster === verbsEnd) return isCertain && finite === NONE;
  if (!(tags[verbsEnd - 1] & FINITE)) return false;
  // An earlier finite verb makes it a main clause that starts with an article or a question word.
  if (finite < cluster && (!isCertain || tags[finite] & AUXILIARY)) return false;
  const gap = gapAfterSubject(stretch, bodyStart, cluster);
  if (gap !== NONE) moveVerbs(stretch, cluster, verbsEnd, gap, true);
  return true;
}

/** `um das Buch zu lesen` becomes `um zu lesen das Buch`. False if the stretch is no such clause. */
export function reorderInfinitiveClause(stretch: Stretch): boolean {
  const { tags, start, end } = stretch;
  const cluster = verbClusterStart(tags, start, end);
  if (!endsWithZuVerb(tags, cluster, end) || finiteVerb(tags, start, cluster) !== NONE) return false;
  moveVerbs(stretch, cluster, end, tags[start] & INFINITIVE_OPENER && start < cluster ? start + 1 : start, false);
  return true;
}
