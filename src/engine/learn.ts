import { checkLists } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import type { PairToLearn } from '../project/corpora/learn.js';
import { hasText } from '../project/database/segment-row.js';
import type { Engine } from './engine.js';

export type { PairToLearn };

/** In characters. A longer text is a document, not a segment. */
const LONGEST_SIDE = 100_000;

function faultOf(pair: PairToLearn): string | undefined {
  for (const side of ['source', 'target'] as const) {
    const text = pair?.[side];
    if (typeof text !== 'string' || !hasText(text)) return `has no ${side} text`;
    if (text.length > LONGEST_SIDE) return `has a ${side} of over ${LONGEST_SIDE} characters`;
  }
  const label = (['document', 'context'] as const).find((name) => !['string', 'undefined'].includes(typeof pair[name]));
  return label && `has a ${label} that is not a string`;
}

/** Stores confirmed pairs in the system's project, all or none. Once it resolves they are on the disk, and serve the next call. */
export async function learnPairs(system: Engine, pairs: PairToLearn[]): Promise<void> {
  checkLists({ pairs });
  for (const [at, pair] of pairs.entries()) {
    const fault = faultOf(pair);
    if (fault) throw new UsageError(`pair ${at + 1} ${fault}`);
  }
  if (pairs.length > 0) await system.learn(pairs);
}
