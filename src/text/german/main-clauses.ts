import {
  adjunctsEnd,
  endsWithZuVerb,
  finiteVerb,
  firstWith,
  isObjectPronoun,
  NONE,
  pronounSubjectEnd,
  subjectEnd,
  verbClusterStart,
} from './phrases.js';
import { moveVerbs, type Stretch } from './stretch.js';
import {
  ADVERB,
  ATTRIBUTE,
  AUXILIARY,
  COPULA,
  DETERMINER,
  INFINITIVE,
  INTERROGATIVE,
  NEGATION,
  NOMINATIVE,
  NON_FINITE,
  NOUN,
  OBLIQUE,
  PARTICLE,
  PAUSE,
  PREPOSITION,
  PREVERBAL,
  PRONOUN,
  QUESTION_MARK,
} from './word-classes.js';

/** The end of the subject, if it follows the finite verb. */
function invertedSubjectEnd(stretch: Stretch, finite: number, end: number, isQuestion: boolean): number {
  const { tags, start } = stretch;
  const pronounEnd = pronounSubjectEnd(tags, finite + 1, end);
  if (pronounEnd !== NONE && tags[pronounEnd - 1] & NOMINATIVE) return pronounEnd;
  if (finite === start) {
    if (stretch.isCoordinated && !isQuestion) return tags[finite] & INFINITIVE ? pronounEnd : NONE;
    if (stretch.hasEarlierSubject && stretch.followsSubordinate) return NONE;
    return stretch.followsSubordinate || isQuestion ? subjectEnd(tags, finite + 1, end) : pronounEnd;
  }
  if (firstWith(tags, start, finite, NOMINATIVE) !== NONE) return NONE;
  let head = start;
  while (head < finite - 1 && tags[head] & ADVERB) head++;
  const startsWithSubject =
    tags[head] & (PRONOUN | DETERMINER | NOUN | ATTRIBUTE) && !(tags[head] & (OBLIQUE | INTERROGATIVE));
  if (!startsWithSubject) {
    // English seldom ends on the verb, so a noun phrase that ends the clause stays behind it.
    const phraseEnd = subjectEnd(tags, finite + 1, end);
    return phraseEnd === stretch.end ? pronounEnd : phraseEnd;
  }
  // In `das können Sie` the plural verb shows that `das` is the object.
  return tags[finite] & INFINITIVE && tags[head] & DETERMINER && head === finite - 1 ? pronounEnd : NONE;
}

/** Whether English too has the verb before the subject: in commands, conditions and questions with an auxiliary. */
function keepsInversion(stretch: Stretch, finite: number, isQuestion: boolean): boolean {
  const { tags, start, isFirst, isCoordinated, followsSubordinate } = stretch;
  if (isQuestion) return (tags[finite] & AUXILIARY) !== 0;
  if (finite !== start) return false;
  // `"…", sagte er`
  if (isFirst && start > 0 && tags[start - 1] & PAUSE && tags[finite + 1] & PRONOUN && !(tags[finite] & INFINITIVE))
    return false;
  return isFirst || isCoordinated || (!followsSubordinate && (tags[finite] & INFINITIVE) !== 0);
}

/** `heute hat er es nicht gelesen` becomes `heute er hat nicht gelesen es`. False if there is no verb in second place. */
export function reorderMainClause(stretch: Stretch): boolean {
  const { tags, order, start, end } = stretch;
  const finite = finiteVerb(tags, start, end);
  if (finite === NONE) return false;
  const continuesEarlierClause = tags[finite] & NON_FINITE || (stretch.isCoordinated && stretch.followsSubordinate);
  if (continuesEarlierClause && finite >= verbClusterStart(tags, start, end)) return false;

  const cluster = verbClusterStart(tags, finite + 1, end);
  const isQuestion = (tags[start] & INTERROGATIVE) !== 0 || (finite === start && (tags[end] & QUESTION_MARK) !== 0);
  const subject = invertedSubjectEnd(stretch, finite, cluster, isQuestion);
  const gap = subject === NONE ? finite + 1 : subject;
  const staysBeforeSubject = subject !== NONE && keepsInversion(stretch, finite, isQuestion);
  const verbGap = subject === NONE || staysBeforeSubject ? finite : gap;
  stretch.openGap = NONE;
  if (tags[finite] & AUXILIARY) {
    order.move(finite, verbGap);
    completeAuxiliary(stretch, finite, cluster, gap);
    return true;
  }
  // English puts `not`, and adverbs such as `also`, before a full verb.
  for (let at = gap; !staysBeforeSubject && at < cluster && (tags[at] & PREVERBAL || isObjectPronoun(tags[at])); at++) {
    if (tags[at] & PREVERBAL) order.move(at, verbGap);
  }
  const negation = firstWith(tags, gap, cluster, NEGATION);
  if (negation !== NONE) order.move(negation, verbGap);
  order.move(finite, verbGap);
  if (end > gap && tags[end - 1] & PARTICLE) order.move(end - 1, gap);
  if (endsWithZuVerb(tags, cluster, end)) moveVerbs(stretch, cluster, end, gap, false);
  return true;
}

/** Brings what completes an auxiliary to `gap`: the other verbs, or the adjective of `ist für uns wichtig`. */
function completeAuxiliary(stretch: Stretch, finite: number, cluster: number, gap: number): void {
  const { tags, order, end } = stretch;
  if (cluster < end && tags[end - 1] & NON_FINITE) moveVerbs(stretch, cluster, end, gap, false);
  else if (!(tags[finite] & COPULA)) stretch.openGap = gap;
  else if (tags[gap] & PREPOSITION && (tags[end - 1] & ~ATTRIBUTE) === 0 && adjunctsEnd(tags, gap, end) === end - 1) {
    order.move(end - 1, gap);
  }
}
