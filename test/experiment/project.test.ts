import { existsSync, readFileSync } from 'node:fs';
import { beforeAll, describe, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import type { DocumentExplanation } from '../../src/engine/explain/file.js';
import type { ExperimentResult } from '../../src/experiment/experiment.js';
import { parseVariants } from '../../src/experiment/method-list.js';
import { type SelectOptions, selectPairs } from '../../src/project/selection/select.js';
import { folderWith, genrewise } from '../support/index.js';
import { demo, linesIn, linesOf, textOf } from './support.js';

const side = (ending: string, ...genres: string[]) => textOf(linesIn('dev', ending, ...genres));
const at = folderWith({
  'recipes.de': side('de', 'recipes'),
  'recipes.en': side('en', 'recipes'),
  'mixed.de': side('de', 'recipes', 'software'),
  'mixed.docs': side('docs', 'recipes', 'software'),
  'seen.de': textOf([...linesOf(demo('train.de')).slice(0, 2), '', ...linesOf(demo('test.de')).slice(0, 9)]),
  'seen.en': textOf([...linesOf(demo('train.en')).slice(0, 2), '', ...linesOf(demo('test.en')).slice(0, 9)]),
  'swapped.de': side('en', 'news'),
  'swapped.en': side('de', 'news'),
  'blank.de': '\n\n',
  'terms.tsv': 'Anlage\tfacility\n',
});
const project = at('project');
const run = (...args: string[]) => genrewise([...args, '--threads', '1']);

beforeAll(() => {
  run('build', project, demo('train'), '--from', 'de', '--to', 'en', '--dev', demo('dev'), '--rounds', '1');
});

describe('experiment', () => {
  const experiment = (...args: string[]) => run('experiment', project, '--dev', demo('dev'), '--rounds', '1', ...args);
  const resultOf = (...args: string[]): ExperimentResult => JSON.parse(experiment('--json', ...args).stdout);

  it('agrees with score and translate, and leaves the systems of the project alone', () => {
    const before = run('info', project, '--json').stdout;
    const kept = ['--translations', at('out'), '--lowercase'];
    const { systems, testSets } = resultOf(
      '--test',
      demo('test'),
      at('seen'),
      '--methods',
      'document,baseline',
      ...kept,
    );
    expect(run('info', project, '--json').stdout).toBe(before);
    const files = ['baseline', 'document'].map((name) => at('out', `${name}.test.en`));
    const marks = ['--docs', demo('test.docs')];
    const translated = run('translate', project, demo('test.de'), ...marks, '--no-memory').stdout;
    expect(readFileSync(files[1], 'utf8')).toBe(translated);
    const flags = ['--metrics', 'bleu,chrf,nist', '--lowercase', '--bootstrap', '--json'];
    const scored = JSON.parse(run('score', ...files, '--ref', demo('test.en'), ...marks, ...flags).stdout).systems[1];
    const { bleu, chrf, nist, lengthRatio } = scored;
    const [{ sets, mean }, baseline] = systems;
    expect(sets[0]).toMatchObject({ name: 'test', bleu, chrf, nist, lengthRatio, p: scored.bootstrap.bleu.p });
    expect(sets[0].genres?.[2]).toMatchObject({ name: 'software', bleu: scored.genres[2].bleu });
    expect(sets[0].consistency).toBeGreaterThan(0.5);
    expect(mean.bleu).toBeCloseTo((sets[0].bleu + sets[1].bleu) / 2, 10);
    expect(baseline.mean.p).toBeUndefined();
    expect(testSets[1]).toMatchObject({ lines: 12, linesInTraining: 2 });
    expect(linesOf(at('out', 'document.seen.en'))).toHaveLength(12);
  });

  it('tunes only what is new, and draws the perplexity curve', () => {
    const methods = ['--methods', 'baseline,interpolated-lm:news', '--report', at('page.html')];
    expect(resultOf('--test', demo('test'), ...methods).systems.map(({ reused }) => reused)).toEqual([true, false]);
    expect(readFileSync(at('page.html'), 'utf8')).toContain('Weight of the in-domain model');
    expect(resultOf('--test', demo('test'), '--methods', 'baseline', '--dev', at('recipes')).systems[0].reused).toBe(
      false,
    );
  });

  it('reads the options of each method', () => {
    const [one, other, labelled] = parseVariants(['vsm:genre+topic:target', 'vsm:provenance:cosine', 'two-lms:a:b'], {
      similarity: 'jensen-shannon',
    }).map(({ recipe }) => recipe);
    expect(one.vectors).toEqual({ spaces: ['topic', 'genre'], side: 'target', similarity: 'jensen-shannon' });
    expect(other.vectors).toEqual({ spaces: ['provenance'], side: 'source', similarity: 'cosine' });
    expect(labelled.inDomain).toBe('a:b');
    expect(parseVariants(['all', 'baseline'])).toHaveLength(9);
    for (const name of ['best', 'vsm:colour', 'baseline:news']) expect(() => parseVariants([name])).toThrow();
  });

  it.each([
    [['--test', at('swapped')], 1, 'does not read like'],
    [['--test', demo('test'), '--methods', 'baseline,two-lms:poems'], 1, 'poems'],
    [['--test', at('seen'), '--report', at('seen.en')], 2, 'also an input'],
    [['--test', demo('test'), '--sizes', '10'], 2, 'only with --model'],
  ])('refuses %j', (args, status, message) => {
    expect(experiment(...args)).toMatchObject({ status, stderr: expect.stringContaining(message) });
  });
});

describe('select', () => {
  const select = async (options: Partial<SelectOptions>) => {
    const out = at('chosen.jsonl');
    const { labels } = await selectPairs(project, { like: at('recipes.de'), top: '10%', out, threads: 1, ...options });
    const share = (name: string) => (labels.find(({ label }) => label === name)?.pairs ?? 0) / 130;
    return { share, pairs: linesOf(out).map((line) => JSON.parse(line)) };
  };

  it.each<Partial<SelectOptions>>([
    {},
    { by: ['topic'] },
    { by: ['cross-entropy'] },
    { like: at('recipes'), side: 'target' },
  ])('finds the genre of a text with %j', async (options) => {
    const { share, pairs } = await select(options);
    expect(pairs).toHaveLength(130);
    expect(share('recipes')).toBeGreaterThan(0.9);
  });

  it('serves each part of a mixed text', async () => {
    const { share } = await select({ like: at('mixed.de'), docs: at('mixed.docs') });
    expect(Math.min(share('recipes'), share('software'))).toBeGreaterThan(0.3);
  });

  it('writes pairs as they were imported, and a shorter list is the start of a longer one', async () => {
    const { pairs } = await select({ top: 5000, keepOrder: true });
    expect(pairs.map(({ source }) => source)).toEqual(linesOf(demo('train.de')));
    expect(pairs.map(({ target }) => target)).toEqual(linesOf(demo('train.en')));
    const longer = (await select({ top: 50 })).pairs;
    expect((await select({ top: 20 })).pairs).toEqual(longer.slice(0, 20));
  });

  it.each<[Partial<SelectOptions>, string]>([
    [{ top: '0.1' }, 'whole number'],
    [{ top: '150%' }, 'percentage'],
    [{ like: at('blank.de') }, 'no text'],
    [{ like: at('recipes.en') }, '--side target'],
    [{ docs: at('mixed.docs') }, 'lines, but'],
    [{ out: at('recipes') }, 'also an input'],
  ])('refuses %j', async (options, message) => {
    await expect(select({ out: at('refused.tsv'), ...options })).rejects.toThrow(message);
    expect(existsSync(at('refused.tsv'))).toBe(false);
  });
});

describe('translate --explain', () => {
  const args = ['translate', project, demo('test.de'), '--docs', demo('test.docs')];

  it('explains the translations that translate gives, by features that add up', () => {
    const { stdout } = run(...args, '--explain', '--json');
    const documents: DocumentExplanation[] = JSON.parse(`[${stdout.trim().split('\n')}]`);
    const lines = documents.flatMap((document) => document.lines);
    expect(textOf(lines.map(({ text }) => text))).toBe(run(...args).stdout);
    expect(lines.map(({ line }) => line)).toEqual(lines.map((_, index) => index + 1));
    const rivals = lines.flatMap(({ phrases }) => phrases.flatMap(({ runnerUp }) => runnerUp ?? []));
    expect(rivals.length).toBeGreaterThan(50);
    for (const { margin, features } of rivals)
      expect(features.reduce((sum, { lead }) => sum + lead, 0)).toBeCloseTo(margin, 6);
    expect(documents[1]).toMatchObject({ id: 'chat-29', counts: { emoticon: 2 } });
  });

  it('still does where a narrower search would render repeated terms otherwise', () => {
    // Few stretches of jumbled words have so close a choice between renderings; this one does.
    const words = new Random(2).shuffle(linesOf(demo('train.de')).join(' ').split(' ')).slice(3520);
    const jumble = textOf(Array.from({ length: 40 }, (_, line) => words.slice(8 * line, 8 * line + 8).join(' ')));
    const args = ['translate', project, folderWith({ jumble })('jumble')];
    const { stdout } = run(...args, '--explain', '--json');
    const documents: DocumentExplanation[] = JSON.parse(`[${stdout.trim().split('\n')}]`);
    expect(textOf(documents.flatMap(({ lines }) => lines.map(({ text }) => text)))).toBe(run(...args).stdout);
  });

  it('names glossary terms and copied words', () => {
    const { stdout } = genrewise(
      ['translate', project, '--explain', '--glossary', at('terms.tsv')],
      '\nDie Anlage in Xyzzy.\n',
    );
    expect(stdout).toMatch(/Anlage → facility +from the glossary/);
    expect(stdout).toMatch(/Xyzzy +copied/);
    expect(stdout).toContain('2: Die Anlage');
  });
});
