import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { DEFAULT_SEED } from '../../core/options.js';
import { packagePath } from '../../core/package-files.js';
import { TOPIC_FORMAT } from '../../genre/topics/topic-file.js';
import { ALIGNER_FORMAT } from '../../models/alignment/aligner.js';
import type { CorpusKind } from '../database/corpora.js';
import type { Project, ProjectSettings } from '../database/project.js';

/** Raise it when prepared text changes within a release: everything else is built on that. */
const TEXT_VERSION = 2;
const DEFAULT_TOPICS = 40;
/** A fifth word takes 70% more memory and gained under 0.1 BLEU on three million words. */
const DEFAULT_ORDER = 4;
/** Once later text passes this share of the base, the models are learnt again from everything. */
const MAX_ADDED_SHARE = 0.25;
/** In pairs. A larger import is more text, not a set of corrections. */
const LARGEST_REVIEW = 1000;

/** A corpus as it was when a plan was made. Its held-out documents are a part of their own. */
export interface Part {
  id: number;
  revision: number;
  hash: string;
  kind: CorpusKind;
  name: string;
  label: string | null;
  aligned: 0 | 1;
  documents: number;
  segments: number;
  heldOut?: true;
}

/** What a training is made of. It is stored, so that lost caches come back with the same bytes. */
export interface Training {
  settings: Required<ProjectSettings>;
  /** The corpora that the text preparation, the aligner and the topic model learn from. */
  base: Part[];
  /** Further corpora and held-out documents, to which those models are only applied. */
  added: Part[];
}

/** Corpora that are processed and cached together. */
export interface Batch {
  parts: Part[];
  isBase: boolean;
  scope: string;
}

/** Plain data, which a worker thread can adopt. */
export interface TrainingPlan {
  training: Training;
  base: Batch;
  /** The base, then each added corpus of pairs. */
  parallel: Batch[];
  monolingual: Batch[];
  scope: string;
}

export const digestOf = (value: unknown): string =>
  createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);

export function planOf(training: Training): TrainingPlan {
  const { splitCompounds, reorderClauses, seed } = training.settings;
  const release = JSON.parse(readFileSync(packagePath('package.json'), 'utf8')).version;
  const code = [release, TEXT_VERSION, ALIGNER_FORMAT.version];
  const baseScope = `base-${digestOf([code, splitCompounds, reorderClauses, seed, training.base])}`;
  const base = { parts: training.base, isBase: true, scope: baseScope };
  const added = training.added.map((part) => ({
    parts: [part],
    isBase: false,
    scope: `added-${digestOf([baseScope, part])}`,
  }));
  return {
    training,
    base,
    parallel: [base, ...added.filter(({ parts }) => parts[0].kind !== 'monolingual')],
    monolingual: added.filter(({ parts }) => parts[0].kind === 'monolingual'),
    scope: `all-${digestOf([baseScope, TOPIC_FORMAT.version, training])}`,
  };
}

function storedParts({ db }: Project): Part[] {
  return db
    .prepare<[], Part & { isHeldOut: number }>(
      `SELECT c.id, revision, content_hash AS hash, kind, c.name, label, aligned,
         count(*) AS documents, sum(segments) AS segments, held_out AS isHeldOut
       FROM corpora c JOIN documents d ON d.corpus_id = c.id
       WHERE kind <> 'dev' AND segments > 0 AND c.id NOT IN (SELECT corpus_id FROM memories WHERE origin = 'learning')
       GROUP BY c.id, held_out ORDER BY c.id, held_out`,
    )
    .all()
    .map(({ isHeldOut, ...part }) => (isHeldOut ? { ...part, heldOut: true } : part));
}

/** No training holds these. They reach a system through `withAutomaticText`. */
export const automaticParts = (project: Project): Part[] =>
  storedParts(project).filter(({ kind }) => kind === 'automatic');

const currentParts = (project: Project): Part[] => storedParts(project).filter(({ kind }) => kind !== 'automatic');

function areUnchanged(parts: Part[], current: Part[]): boolean {
  const present = new Set(current.map((part) => JSON.stringify(part)));
  return parts.every((part) => present.has(JSON.stringify(part)));
}

/** The last finished training, and the scope it had under the code that ran it. */
export function finishedTraining({ db }: Project): { training: Training; scope: string } | undefined {
  const stored = db.prepare<[], string | null>('SELECT training FROM project').pluck().get();
  if (!stored) return undefined;
  const { scope, ...training } = JSON.parse(stored);
  return { training, scope };
}

const sumOf = (parts: Part[], field: 'documents' | 'segments'): number =>
  parts.reduce((sum, part) => sum + part[field], 0);

/** A training on all of the project's text. It keeps the base of the last one where it can, unless `full` is set. */
export function nextTraining(project: Project, asked: ProjectSettings, full: boolean): Training {
  const parts = currentParts(project);
  const teachers = parts.filter(({ kind, heldOut }) => !heldOut && (kind === 'human' || kind === 'dictionary'));
  if (teachers.length === 0) {
    throw new InputError('the project has no parallel text; add some with "genrewise import"', {
      file: project.folder,
    });
  }
  const mayRewrite = !project.tokenized && !teachers.some(({ aligned }) => aligned);
  const frozen = {
    seed: asked.seed ?? DEFAULT_SEED,
    splitCompounds: mayRewrite && (asked.splitCompounds ?? true),
    reorderClauses: mayRewrite && (asked.reorderClauses ?? true),
  };
  const last = full ? undefined : finishedTraining(project)?.training;
  const keepsBase =
    last !== undefined &&
    areUnchanged(last.base, parts) &&
    Object.entries(frozen).every(([name, value]) => last.settings[name as keyof typeof frozen] === value) &&
    sumOf(teachers, 'segments') <= sumOf(last.base, 'segments') * (1 + MAX_ADDED_SHARE);
  const base = keepsBase ? last.base : teachers;
  const topics = asked.topics ?? Math.min(DEFAULT_TOPICS, Math.max(2, Math.ceil(Math.sqrt(sumOf(base, 'documents')))));
  return {
    settings: { ...frozen, topics, order: asked.order ?? DEFAULT_ORDER },
    base,
    added: parts.filter((part) => part.heldOut || !base.some(({ id }) => id === part.id)),
  };
}

const plans = new WeakMap<Project, TrainingPlan>();

/** Makes `plan` the one that this connection's models follow. */
export function adoptPlan(project: Project, plan: TrainingPlan): void {
  plans.set(project, plan);
}

/**
 * The plan that this connection's models follow. It is that of the last finished training as long as its text is
 * still there, so that imports and rebuilds do not disturb readers. It stays fixed until this connection trains.
 */
export function trainingPlan(project: Project): TrainingPlan {
  if (!plans.has(project)) {
    const last = finishedTraining(project)?.training;
    const isUsable = last !== undefined && areUnchanged([...last.base, ...last.added], currentParts(project));
    adoptPlan(project, planOf(isUsable ? last : nextTraining(project, project.settings, false)));
  }
  return plans.get(project) as TrainingPlan;
}

/** The project as if it had not been trained on its held-out documents. It shares the caches of all other batches. */
export function withoutHeldOutText(project: Project): Project {
  const { training } = trainingPlan(project);
  const added = training.added.filter(({ heldOut }) => !heldOut);
  if (added.length === training.added.length) return project;
  const reduced: Project = Object.create(project);
  adoptPlan(reduced, planOf({ ...training, added }));
  return reduced;
}

/** The scopes of the last training and its batches that rest on no text which has since changed. */
export function intactScopes(project: Project): string[] {
  const last = finishedTraining(project)?.training;
  const current = currentParts(project);
  if (!last || !areUnchanged(last.base, current)) return [];
  const { parallel, monolingual, scope } = planOf(last);
  const whole = { parts: last.added, scope };
  return [...parallel, ...monolingual, whole]
    .filter(({ parts }) => areUnchanged(parts, current))
    .map(({ scope }) => scope);
}

/** The ids of the corpora that the models hold. */
export function trainedCorpora(project: Project): Set<number> {
  const { base, added } = trainingPlan(project).training;
  return new Set([...base, ...added].map(({ id }) => id));
}

/** The corpora in the models that amend the others: learnt ones, and small ones that came after the first training. */
export function amendingCorpora(project: Project): number[] {
  const { base, added } = trainingPlan(project).training;
  const learnt = project.db.prepare("SELECT corpus_id FROM memories WHERE origin = 'learnt'").pluck().all();
  const isReview = ({ kind, heldOut, segments }: Part): boolean =>
    kind === 'human' && !heldOut && segments <= LARGEST_REVIEW;
  return [...[...base, ...added].filter(({ id }) => learnt.includes(id)), ...added.filter(isReview)].map(
    ({ id }) => id,
  );
}

/** The corpora that were imported or learnt since the last training, and so are not in its models. */
export function untrainedCorpora(project: Project): Pick<Part, 'id' | 'name' | 'kind'>[] {
  const trained = trainedCorpora(project);
  return project.db
    .prepare<[], Part>("SELECT id, name, kind FROM corpora WHERE kind IN ('human', 'dictionary', 'monolingual')")
    .all()
    .filter(({ id }) => !trained.has(id));
}
