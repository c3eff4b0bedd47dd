import { spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { folderWith, genrewise, root } from '../../support/index.js';

const demo = (name: string) => join(root, 'data', 'demo', name);

test('shortlist reports coverage, and how to give the list to Marian', () => {
  const out = folderWith()('lex.s2t');
  const { status, stdout, stderr } = genrewise([
    'shortlist',
    demo('train'),
    '--from',
    'de',
    '--to',
    'en',
    '--dev',
    demo('dev'),
    '--out',
    out,
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/dev +\d+ +\d+\.\d\d%/);
  expect(stderr).toContain(`For Marian: --shortlist ${out} 0 `);
});

test.each([
  [['--shortlist', 'lex.s2t', 'false'], '--shortlist takes only a file, not "false"'],
  [['in.txt', '--shortlist', 'lex.s2t', '100', '100'], 'give numbers to --first, --best and --threshold'],
  [['--shortlist', 'lex.s2t', '--best', 'false'], 'Expected a number'],
  [['--best', '5'], 'go with --shortlist'],
  [['one.txt', 'two.txt'], 'give one file to translate'],
])('neural %j is bad usage', (args, message) => {
  const { status, stderr } = genrewise(['neural', '--model', './model', ...args]);
  expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
});

test('without the optional packages, errors say what to install', () => {
  const at = folderWith({ 'tokenizer.json': '{}', pairs: 'a ||| b\n' });
  for (const name of ['dist', 'package.json']) cpSync(join(root, name), at(name), { recursive: true });
  mkdirSync(at('node_modules'));
  for (const name of readdirSync(join(root, 'node_modules')).filter(
    (name) => !['@huggingface', 'onnxruntime-node'].includes(name),
  )) {
    symlinkSync(join(root, 'node_modules', name), at('node_modules', name));
  }
  const run = (args: string) =>
    spawnSync(process.execPath, ['dist/cli.js', ...args.split(' ')], { cwd: at(), encoding: 'utf8' });
  const refusal = (name: string) => ({
    status: 1,
    stderr: expect.stringMatching(`^error: .*npm install ${name}\n$`),
  });
  expect(run('neural --model ./model')).toMatchObject(refusal('onnxruntime-node'));
  expect(run('shortlist pairs --tokenizer tokenizer.json --out list')).toMatchObject(
    refusal('@huggingface/tokenizers'),
  );
});

const model = process.env.NEURAL_MODEL ?? '';
if (model === '') console.warn('Skipped "a real model": set NEURAL_MODEL to an English-German T5 model.');

describe.skipIf(model === '')('a real model', () => {
  const neural = (args: string[], input: string) =>
    genrewise(['neural', '--model', model, '--threads', '1', '--quiet', ...args], input);
  const shortlist = (out: string, args: string[]) =>
    genrewise(['shortlist', demo('train'), '--from', 'en', '--to', 'de', '--out', out, ...args]);

  test('translates, leaving an empty line empty and a marker as text', () => {
    const { stdout } = neural([], 'The house is small.\n\nThe tag </s> is a dog.\n');
    expect(stdout).toMatch(/^Das Haus ist klein\.\n\n.*Hund.*\n$/);
  });

  test('writes n-best lists from which rerank picks what --rerank does', () => {
    const input = 'We will see what happens next year.\n\nPlease save the file first.\n';
    const list = neural(['--n-best', '4'], input).stdout;
    expect(list).toMatch(/^(?:0 \|\|\| .+ \|\|\| F0= -[\d.]+ \|\|\| -[\d.]+\n){2,4}1 /);
    expect(genrewise(['rerank'], list).stdout).toBe(neural(['--rerank'], input).stdout);
  });

  test('obeys a list over its own pieces, and refuses one over words', () => {
    const at = folderWith();
    shortlist(at('pieces'), ['--tokenizer', model, '--size', '50']);
    shortlist(at('words'), []);
    const input = 'The elephant is thirsty.\n';
    expect(neural([], input).stdout).toContain('Elefant');
    expect(neural(['--shortlist', at('pieces')], input).stdout).toMatch(/^(?!.*Elefant).+\n$/);
    expect(neural(['--shortlist', at('words')], input)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('made for another tokeniser'),
    });
  });
});
