import { stat } from 'node:fs/promises';
import { checkOptions, oneOf, wholeNumber } from '../../core/checks.js';
import { describePlace } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { isGzipPath } from '../../core/read.js';
import { runShards } from '../../core/threads/pool.js';
import { CHOICE_CHECKS } from './choose.js';
import { SUBWORD_SCHEMES } from './lines.js';
import { type ListOptions, readNbestLists } from './lists.js';
import rerankLists, { type RerankChoice, type RerankSettings } from './rerank.task.js';

export type RerankOptions = RerankSettings & ListOptions;

/** About a second of work. Below it, threads take longer to start and warm up than they save. */
const BYTES_WORTH_THREADS = 2 ** 24;
const USUAL_GZIP_RATIO = 10;

async function isSmall(path: string): Promise<boolean> {
  const file = await stat(path).catch(() => undefined);
  return (file?.size ?? 0) * (isGzipPath(path) ? USUAL_GZIP_RATIO : 1) < BYTES_WORTH_THREADS;
}

/** Streams the chosen candidate of every sentence of a Moses, Marian or JSON Lines n-best list, in batches. */
export async function* rerankFile(path: string, options: RerankOptions = {}): AsyncGenerator<RerankChoice[]> {
  checkOptions(options, { ...CHOICE_CHECKS, subwords: oneOf(SUBWORD_SCHEMES), sentences: wholeNumber(0, 1e9) });
  const { reporter = silentReporter, metric, tokenizer, subwords, weighted, temperature } = options;
  const { lengthExponent, lengthTolerance } = options;
  const settings = { metric, tokenizer, subwords, weighted, temperature, lengthExponent, lengthTolerance };
  // The size of standard input is unknown, so it gets threads only on request.
  const threads = path === '-' ? (options.threads ?? 1) : (await isSmall(path)) ? 1 : options.threads;
  const stage = reporter.stage('Re-ranking sentences', options.sentences);
  const counts = { sentences: 0, changed: 0, missing: 0 };
  let firstMissing: number | undefined;
  for await (const choices of runShards(rerankLists, settings, readNbestLists(path, options), threads)) {
    for (const { id, index } of choices) {
      counts.sentences++;
      if (index === null) {
        counts.missing++;
        firstMissing ??= id;
      } else if (index > 0) {
        counts.changed++;
      }
    }
    stage.advance(choices.length);
    yield choices;
  }
  stage.done();
  if (counts.missing > 0) {
    const missing = `no candidates for ${counts.missing} of ${counts.sentences} sentences, the first being ${firstMissing}`;
    reporter.warn(`${describePlace(path)}: ${missing}; their lines are empty`);
  }
  reporter.note(`Chose another candidate than the first for ${counts.changed} of ${counts.sentences} sentences`);
}
