// Clause restructuring after Collins, Koehn and Kučerová 2005, on word classes in place of a parse.

import { CLAUSE_STARTERS, startsClause } from './clause-starts.js';
import { reorderMainClause } from './main-clauses.js';
import { NONE, pronounSubjectEnd, verbClusterStart } from './phrases.js';
import { moveVerbs, type Stretch } from './stretch.js';
import { reorderInfinitiveClause, reorderSubordinateClause } from './subordinate-clauses.js';
import {
  ADVERB,
  ATTRIBUTE,
  BARRIER,
  COORDINATOR,
  DETERMINER,
  FINITE,
  FULL_STOP,
  INFINITIVE,
  NOMINATIVE,
  NON_FINITE,
  OBLIQUE,
  PREPOSITION,
  PUNCTUATION,
} from './word-classes.js';
import type { WordOrder } from './word-order.js';

/** Cuts a tagged line into stretches, finds what kind of clause each is, and records its moves in `order`. */
export function reorderClauses(tags: Int32Array, length: number, order: WordOrder): void {
  const stretch: Stretch = {
    tags,
    order,
    start: 0,
    end: 0,
    isCoordinated: false,
    isFirst: true,
    followsSubordinate: false,
    hasEarlierSubject: false,
    openGap: NONE,
  };
  let start = 0;
  for (let at = 0; at <= length; at++) {
    const tag = tags[at];
    if (!(tag & PUNCTUATION) && !(tag & CLAUSE_STARTERS && at > start && startsClause(tags, start, at))) continue;
    stretch.isCoordinated = (tags[start] & COORDINATOR) !== 0;
    stretch.start = stretch.isCoordinated ? start + 1 : start;
    stretch.end = at;
    if (stretch.start < at) reorderStretch(stretch);
    start = tag & PUNCTUATION ? at + 1 : at;
    if (tag & BARRIER) {
      stretch.isFirst = true;
      stretch.followsSubordinate = false;
      stretch.hasEarlierSubject = false;
      stretch.openGap = NONE;
    }
  }
}

function reorderStretch(stretch: Stretch): void {
  const isSubordinate = reorderSubordinateClause(stretch) || reorderInfinitiveClause(stretch);
  if (!isSubordinate) {
    if (reorderMainClause(stretch)) stretch.hasEarlierSubject = false;
    else reorderFragment(stretch);
  }
  stretch.followsSubordinate = isSubordinate;
  stretch.isFirst = false;
}

/** A stretch with no verb in second place: a command, a conjunct, or the end of an interrupted clause. */
function reorderFragment(stretch: Stretch): void {
  const { tags, start, end, isFirst, openGap } = stretch;
  const cluster = verbClusterStart(tags, start, end);
  const first = tags[start];
  const last = tags[end - 1];
  stretch.hasEarlierSubject = isFirst && cluster === end && !(first & (PREPOSITION | ADVERB | OBLIQUE));
  if (cluster === end) return;
  if (openGap !== NONE && last & NON_FINITE && !stretch.isCoordinated) {
    moveVerbs(stretch, cluster, end, openGap, false);
  } else if (isFirst) {
    // `Datei öffnen` is a command, whereas `Zwei Hunde spielen.` is a statement.
    const isStatement =
      first & NOMINATIVE || (first & (DETERMINER | ATTRIBUTE) && !(first & OBLIQUE) && tags[end] & FULL_STOP);
    const gap = first & ADVERB && start < cluster ? start + 1 : start;
    if (last & INFINITIVE && !isStatement) moveVerbs(stretch, cluster, end, gap, false);
  } else {
    const endsFinite = stretch.followsSubordinate && (last & FINITE) !== 0;
    const gap = endsFinite ? Math.max(start, pronounSubjectEnd(tags, start, cluster)) : start;
    moveVerbs(stretch, cluster, end, gap, endsFinite);
  }
  stretch.openGap = NONE;
}
