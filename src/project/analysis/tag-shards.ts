import { join } from 'node:path';
import { groupBy } from '../../core/collections.js';
import { InputError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import { silentReporter } from '../../core/options.js';
import { readBytes } from '../../core/read.js';
import { writeOutput } from '../../core/write.js';
import { readDocuments } from '../../formats/documents.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { addCounts, Ledger, removeStale, type TagCounts } from '../../genre/curation/ledger.js';
import { finishShard, planShards, type Shard, stampOf } from '../../genre/curation/shards.js';
import { languageAdvice } from '../../genre/tagger/advice.js';
import type { GenreShare } from '../../genre/tagger/census.js';
import { type TaggerModel, taggerPath } from '../../genre/tagger/model.js';
import { runJob } from './tag-job.js';
import type { TagOptions, TagResult } from './tag-options.js';

interface ShardSummary {
  genres: GenreShare[];
  counts: TagCounts;
  /** Documents in languages that the tagger lacks. */
  unfamiliar: Record<string, number>;
  firstReject?: Pick<InputError, 'problem' | 'file' | 'line'>;
}

/** The options that change what a shard holds. */
const SETTINGS = 'keep drop keepLang dropLang minConfidence lang textField encoding explain records tagged'.split(' ');

const rejectsOf = ({ workspace }: Shard): string => join(workspace, 'rejects');

function joinShares(shares: GenreShare[]): GenreShare[] {
  return [...groupBy(shares, ({ genre }) => genre)]
    .map(([genre, parts]) => {
      const documents = sumBy(parts, (part) => part.documents);
      return {
        genre,
        documents,
        meanConfidence: sumBy(parts, (part) => part.meanConfidence * part.documents) / documents,
      };
    })
    .sort((first, second) => second.documents - first.documents);
}

function sumUp(summaries: ShardSummary[], model?: string): Pick<TagResult, 'genres' | 'counts' | 'advice'> {
  const counts: TagCounts = { read: 0, kept: 0, dropped: {} };
  const unfamiliar: Record<string, number> = {};
  for (const summary of summaries) {
    counts.read += summary.counts.read;
    counts.kept += summary.counts.kept;
    addCounts(counts.dropped, summary.counts.dropped);
    addCounts(unfamiliar, summary.unfamiliar);
  }
  const genres = joinShares(summaries.flatMap((summary) => summary.genres));
  return { genres, counts, advice: languageAdvice(new Map(Object.entries(unfamiliar)), documentsIn(genres), model) };
}

export const documentsIn = (genres: GenreShare[]): number => sumBy(genres, ({ documents }) => documents);

async function* joinFiles(paths: string[]): AsyncGenerator<Buffer> {
  for (const path of paths) yield* readBytes(path);
}

/** Writes a file in `folder` for each input file. A damaged one gets none, and is tried again by the next run. */
export async function tagShards(
  paths: string[],
  folder: string,
  model: TaggerModel,
  options: TagOptions,
): Promise<TagResult> {
  const { rejects = join(folder, '.rejects.jsonl'), records = true, reporter = silentReporter } = options;
  const plan = await planShards(paths, folder, options.format);
  await refuseOverwrite(
    [...plan.map(({ output }) => output), rejects],
    plan.map(({ input }) => input),
  );
  const chosen = SETTINGS.map((name) => options[name as keyof TagOptions]);
  const settings = [options.model, await stampOf(taggerPath(options.model)), ...chosen];
  const stage = reporter.stage('Tagging documents');
  const tagShard = async (shard: Shard, out: string): Promise<ShardSummary> => {
    const ledger = new Ledger(rejectsOf(shard));
    const { onReject, onSkip, counts, failures } = ledger;
    const batches = readDocuments([shard.input], { ...options, onReject, onSkip, keepFields: true });
    const { census } = await runJob({ model, batches, ledger, stage }, { ...options, out, records });
    const [firstReject] = failures.map(({ problem, file, line }) => ({ problem, file, line }));
    return { genres: census.shares(), counts, unfamiliar: Object.fromEntries(census.unfamiliar), firstReject };
  };

  const shards = { written: 0, resumed: 0, failed: 0 };
  const [summaries, failures, rejectFiles]: [ShardSummary[], InputError[], string[]] = [[], [], []];
  for (const shard of plan) {
    try {
      const { summary, isResumed } = await finishShard(shard, settings, (out) => tagShard(shard, out));
      shards[isResumed ? 'resumed' : 'written']++;
      summaries.push(summary);
      if (!summary.firstReject) continue;
      failures.push(new InputError(summary.firstReject.problem, summary.firstReject));
      rejectFiles.push(rejectsOf(shard));
    } catch (error) {
      if (!(error instanceof InputError && error.file === shard.input)) throw error;
      failures.push(error);
      shards.failed++;
    }
  }
  stage.done();
  await (rejectFiles.length > 0 ? writeOutput(rejects, joinFiles(rejectFiles)) : removeStale(rejects));
  return {
    ...sumUp(summaries, options.model),
    failures,
    rejects: rejectFiles.length > 0 ? rejects : undefined,
    shards,
  };
}
