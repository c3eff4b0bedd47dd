import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { Random } from '../../core/random.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { openPool, rangesOf, threadCount } from '../../core/threads/pool.js';
import { startChain } from './chain.js';
import type { TopicCounts } from './model.js';
import { nextAlpha, nextBeta } from './priors.js';
import blockTask from './topic-blocks.task.js';

export interface SamplerOptions extends CommonOptions {
  topics: number;
  iterations?: number;
}

// The stages of a run, as shares of its sweeps. Large priors at first keep terms and documents from settling in the
// first topic they meet, which finds in tens of sweeps what fixed priors find in hundreds.
const ALPHA_LEARNT_FROM = 0.4;
const AVERAGED_FROM = 0.6;
const BETA_LEARNT_FROM = 0.9;
/** By then β has fallen to this share of its first value. */
const BETA_COOLING = 0.3;

/** Little text is cheap to sweep, and needs more sweeps for its weaker evidence to spread. */
const defaultIterations = (tokens: number): number => Math.round(Math.min(300, Math.max(45, 2e7 / tokens)));

/** Collapsed Gibbs sampling of documents given as term ids, with priors learnt on the way. */
export async function sampleTopics(documents: Rows, termCount: number, options: SamplerOptions): Promise<TopicCounts> {
  const tokens = documents.values.length;
  const { topics, iterations = defaultIterations(tokens), seed = DEFAULT_SEED, reporter = silentReporter } = options;
  const { chain, totals } = startChain(documents, termCount, topics, seed);
  const { bands, termSums, documentSums } = chain;
  const counts = { termCounts: termSums, documentCounts: documentSums };
  if (tokens === 0) return { ...counts, alpha: new Float64Array(topics).fill(1), beta: 1 };

  // Both start in proportion to the mean count in a cell of their table. A larger β starves the small topics.
  let alpha: Float64Array = new Float64Array(topics).fill(Math.min(0.2, (0.1 * tokens) / rowCount(documents) / topics));
  const firstBeta = Math.min(0.3, (0.3 * tokens) / termCount / topics);
  let beta = firstBeta;
  let averaged = 0;
  const random = new Random(seed, 1);
  const pool = await openPool(blockTask, chain, Math.min(bands, threadCount(options.threads)));
  const stage = reporter.stage('Learning topics', iterations);
  try {
    for (let sweep = 1; sweep <= iterations; sweep++) {
      const progress = sweep / iterations;
      if (progress <= BETA_LEARNT_FROM) beta = firstBeta * BETA_COOLING ** (progress / BETA_LEARNT_FROM);
      for (let round = 0; round < bands; round++) {
        const gathersEvidence = round === bands - 1 && progress > ALPHA_LEARNT_FROM;
        const addsToMean = round === bands - 1 && progress > AVERAGED_FROM;
        const conditions = { alpha, beta, totals };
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
        if (progress > BETA_LEARNT_FROM) beta = nextBeta(beta, evidence, totals, termCount);
      }
      stage.advance();
    }
  } finally {
    stage.done();
    await pool.close();
  }
  for (const sums of [termSums, documentSums]) for (let at = 0; at < sums.length; at++) sums[at] /= averaged;
  return { ...counts, alpha, beta };
}
