import { basename } from 'node:path';
import { InputError, UsageError } from '../../core/errors.js';
import { readWholeCorpus } from '../../formats/corpus.js';
import type { CorpusOptions, Pair } from '../../formats/types.js';
import type { ReferenceCorpus } from '../../quality/metrics/metric.js';

export interface EvaluationSet {
  path: string;
  name: string;
  /** Every pair with text on both sides. */
  pairs: Pair[];
  /** The pairs to translate. */
  sample: Pair[];
}

export interface Domain {
  dev: EvaluationSet;
  test: EvaluationSet;
}

export interface DomainOptions {
  /** One set for each test set, in the same order, or one for all. */
  dev: string[];
  /** One set for each domain. */
  test: string[];
  /** Translates at most this many evenly spaced lines of each set. */
  maxLines?: number;
}

async function readSet(path: string, options: CorpusOptions & DomainOptions): Promise<EvaluationSet> {
  const pairs = (await readWholeCorpus(path, options)).filter(({ source, target }) => source.trim() && target.trim());
  if (pairs.length === 0) throw new InputError('the set has no pair with text on both sides', { file: path });
  const length = Math.min(pairs.length, options.maxLines ?? pairs.length);
  const sample = Array.from({ length }, (_, at) => pairs[Math.floor((at * pairs.length) / length)]);
  return { path, name: basename(path), pairs, sample };
}

export async function readDomains(options: CorpusOptions & DomainOptions): Promise<Domain[]> {
  const { dev = [], test = [] } = options;
  if (test.length === 0 || (dev.length !== 1 && dev.length !== test.length)) {
    const counts = `there are ${dev.length} dev and ${test.length} test sets`;
    throw new UsageError(`give --dev one set for each set of --test, in the same order, or one for all; ${counts}`);
  }
  const domains: Domain[] = [];
  for (const [at, path] of test.entries()) {
    const devSet = dev.length === 1 && at > 0 ? domains[0].dev : await readSet(dev[at], options);
    domains.push({ dev: devSet, test: await readSet(path, options) });
  }
  return domains;
}

/** Null where a pair has fewer references than others. */
export function referencesOf(pairs: Pair[]): ReferenceCorpus {
  const further = pairs.reduce((most, { references = [] }) => Math.max(most, references.length), 0);
  const others = Array.from({ length: further }, (_, at) => pairs.map(({ references }) => references?.[at] ?? null));
  return [pairs.map(({ target }) => target), ...others];
}
