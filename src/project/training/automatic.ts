import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Project } from '../database/project.js';
import { scopeFolder } from './cache.js';
import { adoptPlan, automaticParts, digestOf, type Part, trainingPlan } from './plan.js';

const SCOPE_PREFIX = 'automatic-';

const scopeName = (parts: Part[]): string => `${SCOPE_PREFIX}${digestOf(parts)}`;

/**
 * The project as if it had been trained on some automatic corpora too: those with the given content hashes, or all.
 * Its own training never holds them, so they reach only the systems that ask. Its words keep their ids, so its
 * language models still serve. The caches lie inside those of the training, and are dropped with them.
 */
export function withAutomaticText(project: Project, hashes?: string[]): Project {
  const parts = automaticParts(project).filter(({ hash }) => hashes?.includes(hash) ?? true);
  if (parts.length === 0) return project;
  const plan = trainingPlan(project);
  const scope = `${plan.scope}/${scopeName(parts)}`;
  const batches = parts.map((part, at) => ({ parts: [part], isBase: false, scope: `${scope}/${at}` }));
  const extended: Project = Object.create(project);
  adoptPlan(extended, { ...plan, parallel: [...plan.parallel, ...batches], scope });
  return extended;
}

/** Deletes the caches of automatic corpora that the project does not hold. */
export function dropUnusedAutomaticCaches(project: Project): void {
  const folder = scopeFolder(project, trainingPlan(project).scope);
  const used = automaticParts(project).map((part) => scopeName([part]));
  for (const name of existsSync(folder) ? readdirSync(folder) : []) {
    if (name.startsWith(SCOPE_PREFIX) && !used.includes(name)) rmSync(join(folder, name), { recursive: true });
  }
}
