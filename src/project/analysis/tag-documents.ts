import { checkLists, checkOptions, oneOf, PATH, wholeNumber } from '../../core/checks.js';
import { type InputError, UsageError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, DEFAULT_SEED, type QueueOptions, silentReporter } from '../../core/options.js';
import { isFolder } from '../../core/read.js';
import { withOutputs } from '../../core/write.js';
import { type DocumentOptions, readDocuments } from '../../formats/documents.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { languageAdvice } from '../../genre/tagger/advice.js';
import { Census, type GenreShare } from '../../genre/tagger/census.js';
import type { StyleGroup } from '../../genre/tagger/discover.js';
import { mapDocuments } from '../../genre/tagger/document-map.js';
import { fetchTagger } from '../../genre/tagger/judge.js';
import { UNKNOWN_GENRE } from '../../genre/tagger/judgement.js';
import { MOST_GENRES, type TaggerModel, taggerPath } from '../../genre/tagger/model.js';
import { GenreSplitter } from '../../genre/tagger/split.js';
import { type GenreTag, TAG_FORMATS, type TagFormat, tagLayout, tagOf } from '../../genre/tagger/tag-formats.js';
import { type Batches, type TaggedDocument, tagStream } from '../../genre/tagger/tag-stream.js';
import type { Project } from '../database/project.js';
import { distinctIds } from './distinct-ids.js';

export interface TagOptions extends CommonOptions, QueueOptions {
  /** `web`, `web-multilingual` or a file made by `learnGenres`. Defaults to the bundled tagger of 12 genres. */
  model?: string;
  /** In place of a tagger, groups the documents into this many styles. */
  discover?: number;
  /** The language of documents that name none, and the side to read from bilingual files. */
  lang?: string;
  /** A file with `GENRE<TAB>ID` or `ID` for each line of the one text. */
  docs?: string;
  explain?: boolean;
  /** Streams the tags to this file, or to `-`, in place of returning them. */
  out?: string;
  /** Of `out`. Defaults to CSV for a name in `.csv`, else to JSON Lines. */
  format?: TagFormat;
  /** A project to store tags and signals in. It is made if need be. */
  project?: string;
  /** A folder to write one JSON Lines file per genre to. */
  split?: string;
  /** Where to write an HTML page. */
  report?: string;
}

export interface TagResult {
  /** Absent when `out` is given. */
  tags?: GenreTag[];
  genres: GenreShare[];
  /** With `discover`. */
  groups?: StyleGroup[];
  /** Which tagger to use, if many documents are in languages that this one lacks. */
  advice?: string;
  /** The damaged files among several. The others were tagged. */
  failures: InputError[];
}

interface Job {
  model: TaggerModel;
  batches: Batches;
  groups?: StyleGroup[];
}

async function prepareJob(paths: string[], options: TagOptions & DocumentOptions): Promise<Job> {
  const { discover, model } = options;
  if (discover === undefined)
    return { model: await fetchTagger(model, options), batches: readDocuments(paths, options) };
  if (model !== undefined) throw new UsageError('--discover makes its own groups and takes no --model');
  const { sample, batches } = await (await import('../../genre/tagger/discover-input.js')).sampleInput(paths, options);
  return {
    ...(await (await import('../../genre/tagger/discover.js')).discoverGroups(sample, discover, options)),
    batches,
  };
}

async function tagStore(project: Project): Promise<(documents: TaggedDocument[]) => void> {
  const { saveAnalysedDocuments } = await import('../database/document-features.js');
  const distinct = distinctIds();
  return (documents) =>
    saveAnalysedDocuments(
      project,
      documents.map(({ id, file, genre, signals, judgement }) =>
        distinct({ id, file, genre, signals, tag: judgement }),
      ),
    );
}

async function renderReport(census: Census, { model, groups }: Job, options: TagOptions): Promise<string> {
  const { renderGenrePage } = await import('../../genre/tagger/page.js');
  const sample = census.sample.items;
  const tagger = groups ? 'groups discovered by style' : (options.model ?? 'the bundled tagger');
  const map = mapDocuments(sample, model);
  return renderGenrePage({ tagger, shares: census.shares(), signals: census.signals(), sample, map, groups });
}

async function runJob(job: Job, options: TagOptions, project?: Project): Promise<Omit<TagResult, 'failures'>> {
  const { out, split, report, explain = false, seed = DEFAULT_SEED, reporter = silentReporter } = options;
  const { model, batches, groups } = job;
  const genres = [UNKNOWN_GENRE, ...model.genres];
  const format = options.format ?? (/\.csv(?:\.gz)?$/i.test(out ?? '') ? 'csv' : 'json');
  const layout = await tagLayout(format, genres, explain);
  const store = project && (await tagStore(project));
  const tags: GenreTag[] | undefined = out === undefined ? [] : undefined;
  const census = new Census(seed);
  const stage = reporter.stage('Tagging documents');
  await withOutputs(async (open) => {
    const splitter = split === undefined ? undefined : new GenreSplitter(split, genres, open);
    const append = out === undefined ? undefined : await open(out);
    let { header } = layout;
    const isDetailed = report !== undefined || project !== undefined;
    for await (const documents of tagStream(batches, { model, explain, isDetailed }, options)) {
      census.add(documents);
      tags?.push(...documents.map(tagOf));
      await append?.(header + documents.map((document) => layout.line(tagOf(document))).join(''));
      header = '';
      await splitter?.add(documents);
      store?.(documents);
      stage.advance(documents.length);
    }
    await append?.(header);
    if (report === undefined) return;
    const appendToReport = await open(report);
    await appendToReport(await renderReport(census, job, options));
  });
  stage.done();
  const shares = census.shares();
  const advice = groups
    ? undefined
    : languageAdvice(
        census.unfamiliar,
        sumBy(shares, ({ documents }) => documents),
        options.model,
      );
  return { tags, genres: shares, groups, advice };
}

/** Gives each document of some files and folders a genre. A damaged file is thrown only if it is the only input. */
export async function tagDocuments(paths: string[], options: TagOptions = {}): Promise<TagResult> {
  checkLists({ paths });
  checkOptions(options, {
    model: PATH,
    discover: wholeNumber(2, MOST_GENRES),
    format: oneOf(TAG_FORMATS),
    split: PATH,
  });
  const { out, split, report, project, docs, model } = options;
  await refuseOverwrite([out, report, split, project], [docs, taggerPath(model)], paths);
  const failures: InputError[] = [];
  const hasSeveralFiles = paths.length > 1 || (await isFolder(paths[0] ?? '-'));
  const onError = hasSeveralFiles ? (error: InputError): void => void failures.push(error) : undefined;
  const job = await prepareJob(paths, { ...options, onError, keepFields: split !== undefined });
  if (project === undefined) return { ...(await runJob(job, options)), failures };
  const { withProject } = await import('../database/project.js');
  return { ...(await withProject(project, { create: true }, (opened) => runJob(job, options, opened))), failures };
}
