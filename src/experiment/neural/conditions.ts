import type { NeuralSystem } from '../../backends/neural/backend.js';
import { openNeuralSystem } from '../../engine/neural.js';
import type { ParallelSet } from '../../project/dev/sets.js';
import { chooseCandidate } from '../../quality/rerank/choose.js';
import type { NamedOutput } from '../compare.js';
import { type SetOutput, translateSet } from '../harness.js';

export const CONDITIONS = ['baseline', 'shortlist', 'rerank', 'both'] as const;
export type NeuralCondition = (typeof CONDITIONS)[number];

const DEFAULT_BEAM = 4;

export async function translateWith(system: NeuralSystem, set: ParallelSet, nBest?: number): Promise<SetOutput> {
  const engine = await openNeuralSystem(system);
  try {
    return await translateSet(engine, set, { ...system, nBest });
  } finally {
    await engine.close();
  }
}

/** Keeps the whole beam, so that re-ranking needs no second search. */
export const beamsOf = (system: NeuralSystem, set: ParallelSet): Promise<SetOutput> =>
  translateWith(system, set, system.beam ?? DEFAULT_BEAM);

const reranked = ({ candidates = [] }: SetOutput): SetOutput => ({
  lines: candidates.map((texts) => texts[chooseCandidate(texts)]),
});

export const conditionOutputs = (free: SetOutput, restricted: SetOutput): NamedOutput[] =>
  [free, restricted, reranked(free), reranked(restricted)].map(({ lines }, at) => ({ name: CONDITIONS[at], lines }));
