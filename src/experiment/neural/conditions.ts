import type { NeuralSystem } from '../../backends/neural/backend.js';
import { openNeuralSystem } from '../../engine/neural.js';
import type { ParallelSet } from '../../project/dev/sets.js';
import { chooseCandidate } from '../../quality/rerank/choose.js';
import type { NamedOutput } from '../compare.js';
import { type SetOutput, translateSet } from '../harness.js';

export const CONDITIONS = ['baseline', 'shortlist', 'rerank', 'both'] as const;
export type NeuralCondition = (typeof CONDITIONS)[number];

const DEFAULT_BEAM = 4;

/** Keeps the whole beam, so that re-ranking needs no second search. */
export async function translateWith(system: NeuralSystem, set: ParallelSet): Promise<SetOutput> {
  const engine = await openNeuralSystem(system);
  try {
    return await translateSet(engine, set, { ...system, nBest: system.beam ?? DEFAULT_BEAM });
  } finally {
    await engine.close();
  }
}

const reranked = ({ candidates = [] }: SetOutput): SetOutput => ({
  lines: candidates.map((texts) => texts[chooseCandidate(texts)]),
});

export const conditionOutputs = (free: SetOutput, restricted: SetOutput): NamedOutput[] =>
  [free, restricted, reranked(free), reranked(restricted)].map(({ lines }, at) => ({ name: CONDITIONS[at], lines }));
