import type { CommonOptions } from '../../core/options.js';
import type { Project } from '../database/project.js';
import { checkDevSets } from './checks.js';
import { type CorpusLanguages, type DevSet, type ParallelSet, passagesOf, readSet } from './sets.js';

/** Sets whose files have the same name go by their paths. */
export async function readTestSets(paths: string[], options: CommonOptions & CorpusLanguages): Promise<ParallelSet[]> {
  const sets: ParallelSet[] = [];
  for (const path of new Set(paths)) sets.push(await readSet(path, options));
  const isShared = (name: string): boolean => sets.filter((set) => set.name === name).length > 1;
  return sets.map((set) => (isShared(set.name) ? { ...set, name: set.path } : set));
}

export interface TestSetSummary {
  name: string;
  lines: number;
  /** Lines whose source is also in the training text. */
  linesInTraining: number;
  /** Lines whose source is also in the dev text. */
  linesInDev: number;
}

/** Refuses a set in the wrong language, and reports the lines that the systems have seen. */
export function checkTestSet(
  project: Project,
  set: ParallelSet,
  dev: DevSet[],
  options: CommonOptions,
): TestSetSummary {
  const { name, path, lines } = set;
  const filled = [...lines.keys()].filter((at) => lines[at].trim() !== '');
  const passage = {
    lines: filled.map((at) => lines[at]),
    references: filled.map((at) => [set.references[0].lines[at]]),
  };
  const linesInTraining = checkDevSets(project, [{ name, path, shards: [[passage]] }], options);
  const devLines = new Set(passagesOf(dev).flatMap((known) => known.lines));
  const linesInDev = passage.lines.filter((line) => devLines.has(line)).length;
  if (linesInDev > filled.length / 2) {
    options.reporter?.warn(
      `${name}: ${linesInDev} of its lines are also in the dev text, so its scores will not hold for new text`,
    );
  }
  return { name, lines: lines.length, linesInTraining, linesInDev };
}
