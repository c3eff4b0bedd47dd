import { defineTask } from '../../core/threads/task.js';
import type { Chain } from './chain.js';
import { gatherEvidence, type PriorEvidence } from './priors.js';
import { type Block, type Conditions, sampleBlock } from './sample-block.js';

export interface BlockShard {
  blocks: Block[];
  conditions: Conditions;
  /** These two are for a sweep's last round, which leaves each band as it will stay. */
  gathersEvidence: boolean;
  addsToMean: boolean;
}

export interface BlockResult {
  /** How many tokens each topic gained. */
  shifts: Float64Array;
  evidence: PriorEvidence[];
}

function addToMean(chain: Chain, { documentBand, termBand }: Block): void {
  const { topics, bands, bandStarts, documentCounts, documentSums, lists, listOfTerm, termSums } = chain;
  const end = bandStarts[documentBand + 1] * topics;
  for (let at = bandStarts[documentBand] * topics; at < end; at++) documentSums[at] += documentCounts[at];
  for (let term = termBand; term < listOfTerm.length; term += bands) {
    const list = listOfTerm[term];
    for (let entry = list + 1; entry < lists[list]; entry += 2)
      termSums[term * topics + lists[entry]] += lists[entry + 1];
  }
}

export default defineTask<Chain, BlockShard, BlockResult>('topic-blocks', (chain) => (shard) => {
  const result: BlockResult = { shifts: new Float64Array(chain.topics), evidence: [] };
  for (const block of shard.blocks) {
    const totals = sampleBlock(chain, block, shard.conditions);
    for (let topic = 0; topic < chain.topics; topic++)
      result.shifts[topic] += totals[topic] - shard.conditions.totals[topic];
    if (shard.gathersEvidence) result.evidence.push(gatherEvidence(chain, block, shard.conditions));
    if (shard.addsToMean) addToMean(chain, block);
  }
  return result;
});
