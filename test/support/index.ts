import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, describe } from 'vitest';
import { collect, type ReadOptions, readLineBatches } from '../../src/core/read.js';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(root, 'dist', 'cli.js');

/** A path in the real corpora and peers' outputs, which lie beside the repository. */
export const sharedData = (...parts: string[]) => join(root, '..', 'shared', 'data', ...parts);

/** A suite that needs the real data, and says so when it is absent. */
export function describeWithData(name: string, suite: () => void) {
  if (existsSync(sharedData())) return describe(name, suite);
  console.warn(`Skipped "${name}": ../shared/data is absent.`);
  return describe.skip(name, () => {});
}

const scratch = mkdtempSync(join(tmpdir(), 'genrewise-test-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

/** A fresh folder holding the given files, removed after the test file. Returns a function that makes paths in it. */
export function folderWith(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(scratch, 'case-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return (...parts: string[]) => join(folder, ...parts);
}

export const readLines = (path: string, options?: ReadOptions) => collect(readLineBatches(path, options));

/** Runs the built command. */
export function genrewise(args: string[], input: string | Uint8Array = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [cliPath, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  return { status, stdout, stderr };
}
