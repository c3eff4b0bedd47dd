import { endsWithZuVerb, firstWith, isPersonalPronoun, NONE } from './phrases.js';
import { AUXILIARY, NEGATION, PREVERBAL, ZU } from './word-classes.js';
import type { WordOrder } from './word-order.js';

/** The words between two punctuation marks or clause starts, without a leading `und`. */
export interface Stretch {
  readonly tags: Int32Array;
  readonly order: WordOrder;
  start: number;
  end: number;
  isCoordinated: boolean;
  /** Whether it is the first of its sentence. */
  isFirst: boolean;
  followsSubordinate: boolean;
  /** Whether the sentence began with a subject that still waits for its verb. */
  hasEarlierSubject: boolean;
  /** Where the other verbs of an earlier auxiliary belong, if they have not come yet; else `NONE`. */
  openGap: number;
}

/**
 * Moves the verbs in `cluster … end` to `gap` in English order. A finite auxiliary leads, then `nicht` and adverbs
 * such as `auch` from this stretch, then the other verbs from last to first.
 */
export function moveVerbs(stretch: Stretch, cluster: number, end: number, gap: number, endsFinite: boolean): void {
  const { tags, order } = stretch;
  let last = end - 1;
  if (endsFinite && tags[last] & AUXILIARY && !endsWithZuVerb(tags, cluster, end)) order.move(last--, gap);
  const bodyStart = Math.max(gap, stretch.start);
  for (let at = bodyStart; at < cluster && (tags[at] & PREVERBAL || isPersonalPronoun(tags[at])); at++) {
    if (tags[at] & PREVERBAL) order.move(at, gap);
  }
  const negation = firstWith(tags, bodyStart, cluster, NEGATION);
  if (negation !== NONE) order.move(negation, gap);
  for (; last >= cluster; last--) {
    const hasZu = last > cluster && tags[last - 1] & ZU;
    if (hasZu) order.move(last - 1, gap);
    order.move(last, gap);
    if (hasZu) last--;
  }
}
