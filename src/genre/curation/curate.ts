import { tmpdir } from 'node:os';
import { dirname } from 'node:path';
import type { CommonOptions } from '../../core/options.js';
import { withSpools } from '../../core/spool.js';
import type { OpenOutput } from '../../core/write.js';
import type { TaggedDocument } from '../tagger/tag-stream.js';
import { checkGenres, type FilterOptions, filterOf } from './filters.js';
import type { Ledger } from './ledger.js';
import { type MixOptions, MixSampler, type Outcome, type SampledGenre } from './mix.js';
import { keptOf, openOutputs } from './outputs.js';
import { type GenreTag, type OutputOptions, tagOf } from './tag-formats.js';

export interface CurationOptions extends CommonOptions, FilterOptions, MixOptions, OutputOptions {}

export interface Curated {
  /** Of the documents that were kept. Absent when `out` is given. */
  tags?: GenreTag[];
  /** What `mix` or `words` drew. */
  sample?: SampledGenre[];
}

/** Filters, samples and writes. Each document passes `settle` once, so none can go uncounted. */
export function curate(
  batches: AsyncIterable<TaggedDocument[]>,
  { genres, ledger, open }: { genres: string[]; ledger: Ledger; open: OpenOutput },
  options: CurationOptions,
): Promise<Curated> {
  const { out, split, keep = [], drop = [], mix, words } = options;
  checkGenres([...keep, ...drop, ...Object.keys(mix ?? {})], genres);
  const filter = filterOf(options);
  // The disk that takes the output has room for a draft of it.
  const scratch = split ?? (out === undefined || out === '-' || out.startsWith('/dev/') ? tmpdir() : dirname(out));
  return withSpools(scratch, async (startSpool) => {
    const outputs = await openOutputs(options, { genres, open, startSpool });
    const sampler = (mix ?? words) === undefined ? undefined : new MixSampler(options, startSpool());
    const tags: GenreTag[] | undefined = out === undefined ? [] : undefined;
    const settle = async (outcomes: Outcome[]): Promise<void> => {
      for (const { reason } of outcomes) ledger.settle(reason);
      tags?.push(...keptOf(outcomes).map(tagOf));
      for (const output of outputs) await output.add(outcomes);
    };
    for await (const documents of batches) {
      ledger.counts.read += documents.length;
      const outcomes = documents.map((document) => ({ document, reason: filter(document.judgement) }));
      const undrawn = await sampler?.offer(keptOf(outcomes));
      await settle(undrawn ? [...outcomes.filter(({ reason }) => reason), ...undrawn] : outcomes);
      await ledger.writeRejects(open);
    }
    await ledger.writeRejects(open);
    for await (const outcomes of sampler?.draw() ?? []) await settle(outcomes);
    for (const output of outputs) await output.finish();
    return { tags, sample: sampler && [...sampler.sample.values()] };
  });
}
