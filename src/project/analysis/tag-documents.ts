import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { checkLists, checkOptions } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { isFolder } from '../../core/read.js';
import { type DocumentOptions, readDocuments } from '../../formats/documents.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { listStem } from '../../formats/stem.js';
import { Ledger } from '../../genre/curation/ledger.js';
import { isShardFolder } from '../../genre/curation/shards.js';
import { writesRecords } from '../../genre/curation/tag-formats.js';
import { languageAdvice } from '../../genre/tagger/advice.js';
import { fetchTagger } from '../../genre/tagger/judge.js';
import { loadTagger, type TaggerModel, taggerPath } from '../../genre/tagger/model.js';
import { type Job, runJob } from './tag-job.js';
import { TAG_CHECKS, type TagOptions, type TagResult } from './tag-options.js';
import { documentsIn, tagShards } from './tag-shards.js';

type OptionName = keyof TagOptions;

/** These see the whole corpus at once, or name a single file. */
const NOT_BY_SHARD: OptionName[] = ['mix', 'words', 'split', 'dropped', 'report', 'project', 'discover', 'docs'];
const NEED_TAGGER: OptionName[] = ['discover', 'report', 'project', 'explain'];

function refuseAny(names: OptionName[], options: TagOptions, problem: string): void {
  const name = names.find((each) => options[each]);
  if (name) throw new UsageError(`--${name} ${problem}`);
}

const modelFor = async (options: TagOptions): Promise<TaggerModel> =>
  options.tagged ? loadTagger(options.model) : fetchTagger(options.model, options);

async function prepareInput(
  paths: string[],
  options: TagOptions & DocumentOptions,
): Promise<Pick<Job, 'model' | 'batches' | 'groups'>> {
  const { discover, model } = options;
  if (discover === undefined) return { model: await modelFor(options), batches: readDocuments(paths, options) };
  if (model !== undefined) throw new UsageError('--discover makes its own groups and takes no --model');
  const { sample, batches } = await (await import('../../genre/tagger/discover-input.js')).sampleInput(paths, options);
  return {
    ...(await (await import('../../genre/tagger/discover.js')).discoverGroups(sample, discover, options)),
    batches,
  };
}

async function defaultRejects({ out = '-', split }: TagOptions): Promise<string | undefined> {
  const isFile = out !== '-' && ((await stat(out).catch(() => undefined))?.isFile() ?? true);
  return isFile ? `${out}.rejects.jsonl` : split && join(split, '.rejects.jsonl');
}

async function filesOfStems(paths: string[], { lang }: TagOptions): Promise<(string | undefined)[]> {
  const stems = await Promise.all(paths.map((path) => listStem(path, { from: lang })));
  return stems.flatMap((stem) => (stem ? [stem.docs, ...stem.texts.map(({ file }) => file)] : []));
}

async function tagTogether(paths: string[], options: TagOptions, rejects?: string): Promise<TagResult> {
  const { split, dropped, tagged, project, reporter = silentReporter } = options;
  const ledger = new Ledger(rejects);
  const { onReject, onSkip, counts, failures } = ledger;
  const onError = paths.length > 1 || (await isFolder(paths[0] ?? '-')) ? ledger.onError : undefined;
  const keepFields = tagged || (split ?? dropped) !== undefined || writesRecords(options);
  const input = await prepareInput(paths, { ...options, onError, onReject, onSkip, keepFields });
  const job: Job = { ...input, ledger, stage: reporter.stage('Tagging documents') };
  const { census, ...result } = await (project === undefined
    ? runJob(job, options)
    : (await import('../database/project.js')).withProject(project, { create: true }, (opened) =>
        runJob({ ...job, project: opened }, options),
      ));
  job.stage.done();
  const genres = census.shares();
  const advice = job.groups ? undefined : languageAdvice(census.unfamiliar, documentsIn(genres), options.model);
  return { ...result, genres, counts, groups: job.groups, advice, failures };
}

/** Gives each document of some files and folders a genre. A damaged file is thrown only if it is the only input. */
export async function tagDocuments(paths: string[], options: TagOptions = {}): Promise<TagResult> {
  checkLists({ paths });
  checkOptions(options, TAG_CHECKS);
  const { out, split, dropped, report, project, docs, model } = options;
  if (options.tagged) refuseAny(NEED_TAGGER, options, 'needs the tagger to run, and cannot go with --tagged');
  const isSharded = await isShardFolder(out, paths);
  const rejects = options.rejects ?? (isSharded ? undefined : await defaultRejects(options));
  const inputs = [docs, taggerPath(model), ...(await filesOfStems(paths, options))];
  await refuseOverwrite([out, report, split, project, dropped, rejects], inputs, paths);
  if (out === undefined || !isSharded) return tagTogether(paths, options, rejects);
  refuseAny(NOT_BY_SHARD, options, 'cannot go with a folder of shards as --out; use it in a second run, with --tagged');
  if (options.format === 'table') throw new UsageError('shards cannot be written as --format table');
  return tagShards(paths, out, await modelFor(options), options);
}
