import { InputError } from '../../core/errors.js';
import type { Project } from './project.js';

export interface StoredSystem<Recipe = unknown> {
  name: string;
  method: string;
  /** Any JSON value. */
  recipe: Recipe;
  weights: Record<string, number[]>;
}

type SystemRow = Record<keyof StoredSystem, string>;

/** Adds a system, or replaces the one of that name. The first system is the default until another takes its place. */
export function saveSystem(
  { db }: Project,
  { name, method, recipe, weights }: StoredSystem,
  { makeDefault = false }: { makeDefault?: boolean } = {},
): void {
  db.transaction(() => {
    db.prepare(
      `INSERT INTO systems VALUES (?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET method = excluded.method, recipe = excluded.recipe, weights = excluded.weights`,
    ).run(name, method, JSON.stringify(recipe), JSON.stringify(weights));
    db.prepare('UPDATE project SET default_system = ? WHERE ? OR default_system IS NULL').run(name, +makeDefault);
  })();
}

/** If it was the default, the oldest of the others takes its place. */
export function removeSystem({ db }: Project, name: string): void {
  db.prepare('DELETE FROM systems WHERE name = ?').run(name);
  db.exec('UPDATE project SET default_system = coalesce(default_system, (SELECT name FROM systems ORDER BY rowid))');
}

/** Oldest first. */
export function listSystems<Recipe>({ db }: Project): StoredSystem<Recipe>[] {
  const rows = db.prepare<[], SystemRow>('SELECT name, method, recipe, weights FROM systems ORDER BY rowid').all();
  return rows.map((row) => ({ ...row, recipe: JSON.parse(row.recipe), weights: JSON.parse(row.weights) }));
}

export function defaultSystemName({ db }: Project): string | undefined {
  return db.prepare<[], string | null>('SELECT default_system FROM project').pluck().get() ?? undefined;
}

/** The named system, or else the default one. It is an error if there is none. */
export function getSystem<Recipe>(project: Project, name?: string): StoredSystem<Recipe> {
  const systems = listSystems<Recipe>(project);
  const wanted = name ?? defaultSystemName(project);
  const system = systems.find((candidate) => candidate.name === wanted);
  if (system) return system;
  const message =
    systems.length === 0
      ? 'the project has no system yet; make one with "genrewise adapt"'
      : `no system is named "${wanted}"; there are: ${systems.map((known) => known.name).join(', ')}`;
  throw new InputError(message, { file: project.folder });
}
