import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../core/errors.js';
import { loadModel, type ModelFormat, saveModel } from '../../core/model-file.js';
import type { Project } from '../database/project.js';
import { digestOf, trainingPlan } from './plan.js';

const CACHE_FOLDER = 'cache';
const SCOPE_NAME = /^(?:base|added|all)-[0-9a-f]{16}$/;

export interface CacheSpec {
  /** Names the file, so it holds no text of the user's. */
  name: string;
  /** Raise its version when the model's layout or meaning changes. */
  format: ModelFormat;
  /** A JSON value: whatever the model depends on beyond its scope. */
  dependsOn?: unknown;
  /** Defaults to the scope of the whole training, which covers all of its text and settings. */
  scope?: string;
}

/** Models by a key that starts with their scope. Being plain data, they can be handed to another thread. */
export type HeldModels = Map<string, unknown>;

export interface ModelMemory {
  held: HeldModels;
  /** By the same keys, the models that are being loaded or built. */
  pending: Map<string, Promise<unknown>>;
  /** The work of other threads, by how the names of its models start. `cachedModel` waits for it. */
  expected: Map<string, Promise<void>>;
  /** Off for a reader, which may be in a read-only folder, and can go on from memory. */
  mustSave: boolean;
}

const memories = new WeakMap<Project, ModelMemory>();

/** What one connection has of its project's models. */
export function modelMemory(project: Project): ModelMemory {
  if (!memories.has(project)) {
    memories.set(project, { held: new Map(), pending: new Map(), expected: new Map(), mustSave: project.isWritable });
  }
  return memories.get(project) as ModelMemory;
}

export const scopeFolder = (project: Project, scope: string): string => join(project.folder, CACHE_FOLDER, scope);

async function loadOrBuild<Model>(
  project: Project,
  path: string,
  format: ModelFormat,
  build: () => Promise<Model>,
): Promise<Model> {
  try {
    return loadModel<Model>(path, format);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  const model = await build();
  try {
    await saveModel(path, format, model);
  } catch (error) {
    if (modelMemory(project).mustSave || !(error instanceof InputError)) throw error;
  }
  return model;
}

/** Loads a model from the project's cache. If it is missing, stale or damaged, `build` makes it and it is saved. */
export function cachedModel<Model>(
  project: Project,
  { name, format, dependsOn, scope = trainingPlan(project).scope }: CacheSpec,
  build: () => Promise<Model>,
): Promise<Model> {
  // A file made for other dependencies is of another kind, which shows before its arrays are read.
  const kind = `${format.kind} ${digestOf([scope, dependsOn])}`;
  const key = `${scope}/${name}/${kind}/${format.version}`;
  const { held, pending, expected } = modelMemory(project);
  const obtain = async (): Promise<unknown> => {
    for (const [prefix, work] of expected) if (name.startsWith(prefix)) await work;
    const path = join(scopeFolder(project, scope), `${name}.model`);
    if (!held.has(key)) held.set(key, await loadOrBuild(project, path, { kind, version: format.version }, build));
    return held.get(key);
  };
  const model = pending.get(key) ?? obtain().finally(() => pending.delete(key));
  pending.set(key, model);
  return model as Promise<Model>;
}

function scopeFolders(project: Project): { scope: string; path: string }[] {
  const root = join(project.folder, CACHE_FOLDER);
  const scopes = existsSync(root) ? readdirSync(root).filter((name) => SCOPE_NAME.test(name)) : [];
  return scopes.map((scope) => ({ scope, path: join(root, scope) }));
}

function removeEntries(project: Project, pattern: RegExp): void {
  for (const { path } of scopeFolders(project)) {
    for (const name of readdirSync(path))
      if (pattern.test(name)) rmSync(join(path, name), { recursive: true, force: true });
  }
}

/** Deletes what killed processes left half written. */
export const removeTemporaryFiles = (project: Project): void => removeEntries(project, /\.tmp$/);

/** Deletes the caches that hold text from outside the training. */
export const removeOutsideText = (project: Project): void =>
  removeEntries(project, /^(?:automatic|selftrain|experiment|chat)-/);

/** Drops the caches of all other scopes, from the disk and from memory. */
export function keepOnlyScopes(project: Project, scopes: string[]): void {
  for (const { scope, path } of scopeFolders(project)) {
    if (!scopes.includes(scope)) rmSync(path, { recursive: true, force: true });
  }
  const { held } = modelMemory(project);
  for (const key of held.keys()) if (!scopes.includes(key.split('/')[0])) held.delete(key);
}
