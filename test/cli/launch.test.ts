import { execFileSync } from 'node:child_process';
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliPath, folderWith, root } from '../support/index.js';

const path = folderWith({ 'text.txt': 'One two three four.\n' });
const score = (...start: string[]) =>
  execFileSync(process.execPath, [...start, 'score', path('text.txt'), '--ref', path('text.txt')]).toString();

test('the command runs from bytecode that V8 accepts', () => {
  const spy = `const vm = require('node:vm');
    vm.Script = class extends vm.Script {
      constructor(...args) { super(...args); console.log('rejected:', this.cachedDataRejected); }
    };`;
  const output = score('--require', folderWith({ 'spy.cjs': spy })('spy.cjs'), cliPath);
  expect(new Set(output.match(/rejected: \w+/g))).toEqual(new Set(['rejected: false']));
});

test('it gives the same result with no bytecode', () => {
  const filter = (file: string) => !file.endsWith('.bytecode');
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), path(name), { recursive: true, filter });
  const expected = score(cliPath);
  expect(expected).toContain('100.00');
  expect(score(path('dist', 'cli.js'))).toBe(expected);
});

test('no module exports a variable, which the build would read only once', () => {
  const sources = readdirSync(join(root, 'src'), { recursive: true, encoding: 'utf8' }).filter((file) =>
    file.endsWith('.ts'),
  );
  expect(sources.filter((file) => /^export let /m.test(readFileSync(join(root, 'src', file), 'utf8')))).toEqual([]);
});
