import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { Random } from '../../core/random.js';
import type { Rows } from '../../core/rows.js';
import { openPool, rangesOf, threadCount } from '../../parallel/pool.js';
import { startChain } from './chain.js';
import type { TopicCounts } from './model.js';
import { nextAlpha, nextBeta } from './priors.js';
import blockTask from './topic-blocks.task.js';

export interface SamplerOptions extends CommonOptions {
  topics: number;
  iterations: number;
}

const TOKENS_WORTH_THREADS = 200_000;

/** Collapsed Gibbs sampling of documents given as term ids. */
export async function sampleTopics(documents: Rows, termCount: number, options: SamplerOptions): Promise<TopicCounts> {
  const { topics, iterations, seed = DEFAULT_SEED, reporter = silentReporter } = options;
  const { chain, totals } = startChain(documents, termCount, topics, seed);
  const { bands } = chain;
  const random = new Random(seed, 1);
  let alpha: Float64Array = new Float64Array(topics).fill(0.1);
  let beta = 0.5;
  let averaged = 0;

  const threads = documents.values.length < TOKENS_WORTH_THREADS ? 1 : Math.min(bands, threadCount(options.threads));
  const pool = await openPool(blockTask, chain, threads);
  const stage = reporter.stage('Learning topics', iterations);
  try {
    for (let sweep = 0; sweep < iterations; sweep++) {
      const progress = (sweep + 1) / iterations;
      const warm = 0.5;
      if (progress <= warm) beta = 0.5 ** (1 - progress / warm) * 0.01 ** (progress / warm);
      for (let round = 0; round < bands; round++) {
        const isLast = round === bands - 1;
        const gathersEvidence = isLast && progress > 0.1 && sweep % 2 === 0;
        const addsToMean = isLast && progress > 0.7;
        const conditions = { alpha, beta, topicScales: totals.map((total) => 1 / (total + beta * termCount)) };
        const blocks = Array.from({ length: bands }, (_, documentBand) => ({
          documentBand,
          termBand: (documentBand + round) % bands,
          seed: 1 + random.below(2 ** 31 - 1),
        }));
        const results = await Promise.all(
          rangesOf(bands, Math.ceil(bands / pool.size)).map(({ start, end }) =>
            pool.run({ blocks: blocks.slice(start, end), conditions, gathersEvidence, addsToMean }),
          ),
        );
        for (const { shifts } of results) for (let topic = 0; topic < topics; topic++) totals[topic] += shifts[topic];
        if (addsToMean) averaged++;
        if (!gathersEvidence) continue;
        const evidence = results.flatMap((result) => result.evidence);
        alpha = nextAlpha(alpha, evidence);
        if (progress > warm) beta = nextBeta(beta, evidence, totals, termCount);
      }
      stage.advance();
    }
  } finally {
    stage.done();
    await pool.close();
  }
  for (const sums of [chain.termSums, chain.documentSums])
    for (let at = 0; at < sums.length; at++) sums[at] /= averaged;
  return { termCounts: chain.termSums, documentCounts: chain.documentSums, alpha, beta };
}
