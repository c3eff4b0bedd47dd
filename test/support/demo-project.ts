import { join } from 'node:path';
import { genrewise, root } from './index.js';

export const demoData = (name: string) => join(root, 'data', 'demo', name);

/** Runs the command, and fails with its message unless it succeeds. */
export function succeed(args: string[], input = '') {
  const { status, stdout, stderr } = genrewise(args, input);
  if (status !== 0) throw new Error(`genrewise ${args.join(' ')} exited with ${status}: ${stderr}`);
  return stdout;
}

export function buildDemoProject(folder: string, ...flags: string[]) {
  succeed(['build', folder, demoData('train'), '--from', 'de', '--to', 'en', '--dev', demoData('dev'), ...flags]);
}
