import { type Checks, oneOf, wholeNumber } from '../../../core/checks.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../../core/options.js';
import { expectedBleu } from './expected-bleu.js';
import { mert } from './mert.js';
import { mira } from './mira.js';
import { type CandidateList, type Candidates, meanBleu, type Optimizer, Pool } from './pool.js';

export const OPTIMIZERS = { 'expected-bleu': expectedBleu, mira, mert } satisfies Record<string, Optimizer>;
export type OptimizerName = keyof typeof OPTIMIZERS;

export interface TuneOptions extends CommonOptions {
  /** Defaults to `expected-bleu`. */
  optimizer?: OptimizerName;
  /** Rounds of decoding and optimising. Defaults to 4; 0 keeps the initial weights. */
  rounds?: number;
}

export const TUNE_CHECKS: Checks<TuneOptions> = {
  optimizer: oneOf(Object.keys(OPTIMIZERS)),
  rounds: wholeNumber(0, 100),
};

const DEFAULT_ROUNDS = 4;

/**
 * Decodes the dev text and optimises on all candidates so far, in turn. `decode` yields the candidates of each of
 * `lists` in order.
 */
export async function tune(
  lists: CandidateList[],
  initial: Float64Array,
  decode: (parameters: Float64Array) => AsyncIterable<Candidates[]>,
  { optimizer = 'expected-bleu', rounds = DEFAULT_ROUNDS, seed = DEFAULT_SEED, reporter = silentReporter }: TuneOptions,
): Promise<Float64Array> {
  let parameters = initial;
  for (let round = 1; round <= rounds; round++) {
    const stage = reporter.stage(`Tuning, round ${round} of ${rounds}`, lists.length);
    let sentence = 0;
    let added = 0;
    for await (const batch of decode(parameters)) {
      for (const candidates of batch) added += lists[sentence++].add(candidates);
      stage.advance(batch.length);
    }
    const pool = new Pool(lists);
    const before = meanBleu(pool.totals(parameters));
    if (added > 0) parameters = OPTIMIZERS[optimizer](pool, parameters, initial, seed + round);
    stage.done();
    reporter.note(
      `Round ${round}: dev BLEU ${before.toFixed(2)}, then ${meanBleu(pool.totals(parameters)).toFixed(2)} among the candidates`,
    );
    if (added === 0) break;
  }
  return parameters;
}
