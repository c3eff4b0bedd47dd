import { chooseCandidate } from '../../quality/rerank/choose.js';
import type { DraftRequest } from '../backend.js';

/** How one of a line's best wordings is chosen, and among how many. */
interface Choice {
  candidates: number;
  choose(texts: string[], scores: number[]): number;
}

const BEST: Choice = { candidates: 1, choose: () => 0 };
const RERANKED: Choice = {
  candidates: 50,
  choose: (texts, scores) => chooseCandidate(texts, { scores, tokenizer: 'none' }),
};
/** Agreement in characters overlooks endings, which a small memory gets wrong most. It gained 0.6 chrF on dev sets. */
const CONSENSUS: Choice = {
  candidates: 16,
  choose: (texts, scores) => chooseCandidate(texts, { scores, metric: 'chrf', temperature: 3 }),
};
/** In tokens. Listing the wordings of longer lines takes too long for the gain. */
const LONGEST_MESSAGE = 20;

export function choiceFor({ rerank, nBest, explain, areMessages }: DraftRequest, length: number): Choice {
  if (rerank) return RERANKED;
  return areMessages && nBest === undefined && !explain && length <= LONGEST_MESSAGE ? CONSENSUS : BEST;
}
