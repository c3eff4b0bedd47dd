import { describe, expect, it } from 'vitest';
import { alignCorpus, checkConsistency } from '../../../src/index.js';
import { describeInBrowser, openPage } from '../../support/browser.js';
import { folderWith, genrewise } from '../../support/index.js';
import { asFile, corrected, source, translation } from './manual.js';

const languages = { from: 'en', to: 'de' };
const path = folderWith({
  'manual.en': asFile(source),
  'manual.de': asFile(translation),
  'corrected.de': asFile(corrected),
  'short.de': asFile(translation.slice(1)),
  'terms.csv': 'en,de\nbox,Karton\n',
  'manual.tsv': asFile(source.map((line, index) => `${line}\t${translation[index]}`)),
  'manual.po': asFile(source.map((line, index) => `#, fuzzy\nmsgid "${line}"\nmsgstr "${translation[index]}"\n`)),
  'manual.tmx': `<tmx version="1.4"><header srclang="de"/><body>${source
    .map(
      (line, index) =>
        `<tu><tuv xml:lang="de"><seg>${translation[index]}</seg></tuv><tuv xml:lang="EN-gb"><seg>${line}</seg></tuv></tu>`,
    )
    .join('')}</body></tmx>`,
  'manual.xlf': `<xliff version="1.2"><file source-language="en" target-language="de"><body>${source
    .map(
      (line, index) =>
        `<trans-unit id="${index}"><source>${line}</source><target>${translation[index]}</target></trans-unit>`,
    )
    .join('')}</body></file></xliff>`,
});
const run = (files: string[], ...flags: string[]) =>
  genrewise(['consistency', ...files.map((file) => path(file)), '--from', 'en', '--to', 'de', ...flags]);
const PRINTER = {
  source: 'printer',
  renderings: [
    { text: 'Drucker', lines: [1, 2, 4] },
    { text: 'Gerät', lines: [3] },
  ],
};

describe('consistency', { timeout: 60_000 }, () => {
  it('prints JSON for each translation, with quality when given a reference', () => {
    const { stdout } = run(['manual.en', 'manual.de', 'corrected.de'], '--json', '--ref', path('corrected.de'));
    expect(JSON.parse(stdout).systems).toMatchObject([
      { name: 'manual.de', consistency: 0.8, findings: [{ document: 'text', ...PRINTER }] },
      { name: 'corrected.de', consistency: 1, hhi: 1, ltcr: 1, chrf: 100, findings: [] },
    ]);
  });

  it('shows findings in context, and fails a pipeline only under the bar', () => {
    const { status, stdout, stderr } = run(
      ['manual.en', 'manual.de'],
      '--fail-under',
      '0.9',
      '--glossary',
      path('terms.csv'),
    );
    expect(stdout).toContain('Öffnen Sie das [Gerät] nicht.');
    expect(stdout).toContain('the glossary has Karton');
    expect([status, stderr]).toEqual([1, 'error: consistency is under 0.9: manual.de has 0.8000\n']);
    expect(run(['manual.en', 'manual.de'], '--fail-under', '0.8').status).toBe(0);
  });

  it.each(['manual.xlf', 'manual.tmx', 'manual.po', 'manual.tsv', 'manual'])(
    'reads both sides from %s',
    async (name) => {
      expect((await checkConsistency(path(name), [], languages)).systems[0].findings).toMatchObject([PRINTER]);
    },
  );

  it('names both files and counts when lengths differ', async () => {
    const message = /manual\.en has 11 lines, but .*short\.de has 10/;
    await expect(checkConsistency(path('manual.en'), [path('short.de')], languages)).rejects.toThrow(message);
    const withMarks = { ...languages, docs: path('short.de') };
    await expect(checkConsistency(path('manual.en'), [path('manual.de')], withMarks)).rejects.toThrow(message);
  });

  it('refuses a source with no translation, and a report in place of an input', async () => {
    await expect(checkConsistency(path('manual.en'), [], languages)).rejects.toThrow('holds no translation');
    const overwriting = { ...languages, report: path('manual.de') };
    await expect(checkConsistency(path('manual.en'), [path('manual.de')], overwriting)).rejects.toThrow(
      'also an input',
    );
  });

  it('takes help from a saved aligner or a project, of either direction', async () => {
    const files = folderWith({
      'known.de': 'Drucker\nGerät\nZimmer\nKosten\n'.repeat(20),
      'known.en': 'printer\nprinter\nroom\ncost\n'.repeat(20),
      'new.en': 'printer room\nprinter cost\n',
      'new.de': 'Zimmer Drucker\nKosten Gerät\n',
    });
    await alignCorpus(files('known'), { from: 'de', to: 'en', save: files('aligner') });
    genrewise(['import', files('project'), files('known'), '--from', 'de', '--to', 'en']);
    genrewise(['train', files('project')]);
    const renderings = async (help: object) => {
      const { systems } = await checkConsistency(files('new.en'), [files('new.de')], { ...languages, ...help });
      return systems[0].findings[0]?.renderings.map(({ text }) => text);
    };
    expect(await renderings({})).not.toEqual(['Drucker', 'Gerät']);
    expect(await renderings({ aligner: files('aligner') })).toEqual(['Drucker', 'Gerät']);
    expect(await renderings({ project: files('project') })).toEqual(['Drucker', 'Gerät']);
  });
});

describeInBrowser('the consistency page', () => {
  it('marks both sides, is searchable, and keeps markup as text', async () => {
    const attack = '<img src=x onerror=alert(1)>';
    const files = folderWith({
      source: asFile(source),
      '<b>vendor': asFile(translation.with(2, `${translation[2]} ${attack}`)),
    });
    await checkConsistency(files('source'), [files('<b>vendor')], {
      ...languages,
      glossary: path('terms.csv'),
      report: files('page.html'),
    });
    const { page, problems } = await openPage(files('page.html'));
    expect(await page.locator('li:visible').count()).toBe(2);
    await page.fill('input', 'gerat');
    expect(await page.locator('li:visible').count()).toBe(1);
    expect((await page.locator('li:visible mark').allTextContents()).slice(-2)).toEqual(['printer', 'Gerät']);
    expect(await page.textContent('main')).toContain(attack);
    expect(await page.textContent('table')).toContain('<b>vendor');
    expect([await page.locator('img').count(), problems]).toEqual([0, []]);
  });

  it('sets right-to-left text from the right', async () => {
    const files = folderWith({ source: 'Open the file.\nOpen the file.\n', arabic: 'افتح الملف.\nافتح المستند.\n' });
    await checkConsistency(files('source'), [files('arabic')], { from: 'en', to: 'ar', report: files('page.html') });
    const { page } = await openPage(files('page.html'));
    const sides = await page
      .locator('li:first-child .segment')
      .evaluateAll((all) => all.map((one) => one.matches(':dir(rtl)')));
    expect(sides).toEqual([false, true, false, true]);
  });
});
