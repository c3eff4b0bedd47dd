import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { alignCorpus } from '../../../src/models/index.js';
import { describeWithData, folderWith, genrewise, sharedData } from '../../support/index.js';
import { alignmentErrorRate } from './error-rate.js';

const RAW = 'Anna, Berlin (Hotel) ||| Anna , Berlin Hotel\n';
const linksOf = async (...args: Parameters<typeof alignCorpus>) =>
  [...(await alignCorpus(...args)).pairs].map(({ links }) => links);

describe('align', { timeout: 60_000 }, () => {
  it('counts the words between spaces in raw text, and says so', () => {
    const { stdout, stderr } = genrewise(['align'], RAW);
    expect(stdout).toBe('0-0 1-2 2-3\n');
    expect(stderr).toContain('words between spaces');
  });

  it('prints tokens with the links that count them', () => {
    const { stdout } = genrewise(['align', '-', '--tokens'], RAW);
    expect(stdout).toBe('Anna , Berlin ( Hotel )\tAnna , Berlin Hotel\t0-0 1-1 2-2 4-3\n');
  });

  it('keeps a line for each pair that it cannot align, and counts them', () => {
    const input = `Anna ||| Anna\n ||| Haus\n${'a '.repeat(5000)}||| b\nBerlin ||| Berlin\n`;
    const { stdout, stderr } = genrewise(['align', '--tokenized', '--quiet'], input);
    expect(stdout).toBe('0-0\n\n\n0-0\n');
    expect(stderr).toContain('1 pair (number 2) has an empty side');
    expect(stderr).toContain('1 pair (number 3) has a side of over 1000 tokens');
  });

  it('names the line whose separator lacks spaces, and writes nothing', () => {
    const path = folderWith({ pairs: 'dog ||| Hund\nbird ||| Vogel\ncat||| Katze\n' });
    const { status, stdout, stderr } = genrewise(['align', path('pairs'), '--save', path('model')]);
    expect([status, stdout, existsSync(path('model'))]).toEqual([1, '', false]);
    expect(stderr).toContain('pairs:3');
  });

  it('refuses a foreign model, a model in place of its input, and nothing to learn from', async () => {
    const path = folderWith({ pairs: RAW, empty: ' ||| Haus\n' });
    await expect(alignCorpus(path('pairs'), { model: path('pairs') })).rejects.toThrow('not a genrewise model');
    await expect(alignCorpus(path('pairs'), { save: path('pairs') })).rejects.toThrow('also an input');
    await expect(alignCorpus(path('empty'), { save: path('model') })).rejects.toThrow('no pairs to learn');
    await expect(alignCorpus(path('pairs'), { model: 'a', save: 'b' })).rejects.toThrow('use --prior');
  });
});

describeWithData('on the Hansards gold links', () => {
  const corpus = sharedData('formats', 'enfr.src-tgt');
  const errorRate = (lines: string[]) =>
    alignmentErrorRate(lines, readFileSync(sharedData('formats', 'enfr.gold'), 'utf8').trimEnd().split('\n'));

  it("errs far less than fast_align's 0.293, also from the saved model", { timeout: 60_000 }, async () => {
    const model = folderWith()('model');
    expect(errorRate(await linksOf(corpus, { tokenized: true, save: model }))).toBeLessThan(0.16);
    expect(errorRate(await linksOf(corpus, { tokenized: true, model }))).toBeLessThan(0.16);
  });
});
