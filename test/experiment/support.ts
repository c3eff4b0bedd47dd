import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../support/index.js';

export const demo = (name: string) => join(root, 'data', 'demo', name);
export const linesOf = (path: string) => readFileSync(path, 'utf8').replace(/\n$/, '').split('\n');
export const textOf = (lines: string[]) => `${lines.join('\n')}\n`;

/** The lines of a demo file that belong to some genres. */
export function linesIn(stem: string, ending: string, ...genres: string[]) {
  const marks = linesOf(demo(`${stem}.docs`));
  return linesOf(demo(`${stem}.${ending}`)).filter((_, at) => genres.includes(marks[at].split('\t')[0]));
}
