import { basename } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { readWholeCorpus } from '../../formats/corpus.js';
import type { MarkedLines } from '../../formats/marks.js';
import type { NamedLines } from '../../quality/scoring/score-checks.js';
import type { Project } from '../database/project.js';
import { checkDevSets } from './checks.js';
import { type CorpusLanguages, type DevSet, passagesOf } from './sets.js';

/** Unlike a dev set it keeps every line, so that scores and kept translations agree with those of the files. */
export interface TestSet extends MarkedLines {
  name: string;
  path: string;
  references: NamedLines[];
}

export async function readTestSet(path: string, options: CommonOptions & CorpusLanguages): Promise<TestSet> {
  const pairs = await readWholeCorpus(path, options);
  if (!pairs.some(({ source, target }) => source.trim() !== '' && target.trim() !== '')) {
    throw new InputError('the set has no pair with text on both sides', { file: path });
  }
  const further = pairs.reduce((most, { references = [] }) => Math.max(most, references.length), 0);
  const isMarked = pairs.some(({ document }) => document !== undefined);
  return {
    name: basename(path),
    path,
    lines: pairs.map(({ source }) => source),
    marks: isMarked ? pairs.map(({ document = '', genre }) => ({ id: document, genre })) : undefined,
    references: [
      { name: path, lines: pairs.map(({ target }) => target) },
      ...Array.from({ length: further }, (_, at) => ({
        name: path,
        lines: pairs.map(({ references }) => references?.[at] ?? ''),
        isPartial: true,
      })),
    ],
  };
}

/** Sets whose files have the same name go by their paths. */
export async function readTestSets(paths: string[], options: CommonOptions & CorpusLanguages): Promise<TestSet[]> {
  const sets: TestSet[] = [];
  for (const path of new Set(paths)) sets.push(await readTestSet(path, options));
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
export function checkTestSet(project: Project, set: TestSet, dev: DevSet[], options: CommonOptions): TestSetSummary {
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
