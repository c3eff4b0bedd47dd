import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { expect, it } from 'vitest';
import { cliPath, folderWith, root } from '../support/index.js';
import { blocksOf, PAGES } from './pages.js';

const RUNNERS: Record<string, (code: string) => [string, string[]]> = {
  'sh run': (code) => ['sh', ['-ec', `genrewise() { "$NODE" "$CLI" "$@"; }\n${code}`]],
  'js run': (code) => [process.execPath, ['--input-type=module', '--eval', code]],
};

const pages = PAGES.filter((page) => blocksOf(page).some(({ kind }) => kind in RUNNERS));

it('finds the examples of the README', () => {
  expect(pages).toContain('README.md');
});

// The examples are written for a POSIX shell.
it.skipIf(process.platform === 'win32').each(pages)('the examples of %s run, and print what it shows', (page) => {
  const path = folderWith();
  cpSync(`${root}/data/demo`, path('corpus'), { recursive: true });
  mkdirSync(path('node_modules'));
  symlinkSync(root, path('node_modules', 'genrewise'));
  const env = { ...process.env, NODE: process.execPath, CLI: cliPath };
  let printed: string | undefined;
  for (const { kind, code } of blocksOf(page)) {
    if (kind === 'text output') expect(printed).toBe(code);
    if (!(kind in RUNNERS)) continue;
    const { status, stdout, stderr } = spawnSync(...RUNNERS[kind](code), { cwd: path(), env, encoding: 'utf8' });
    expect(status, `${code}\n${stderr}`).toBe(0);
    printed = stdout;
  }
});
