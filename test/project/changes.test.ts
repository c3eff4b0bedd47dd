import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { adaptProject } from '../../src/engine/systems/adapt.js';
import { buildProject } from '../../src/engine/systems/build.js';
import { importCorpora } from '../../src/project/corpora/import.js';
import { removeCorpus } from '../../src/project/corpora/remove.js';
import { projectInfo } from '../../src/project/database/info.js';
import { withProject } from '../../src/project/database/project.js';
import { devSetsFor, projectForTuning } from '../../src/project/dev/tuning-text.js';
import { corpusLayout } from '../../src/project/training/corpus.js';
import { folderWith } from '../support/index.js';
import { deEn, query, recorder, sampleStem } from './sample.js';

const rows = (from: number, to: number, [source, target] = ['Zeile', 'line']) =>
  Array.from({ length: to - from }, (_, at) => `${source} ${from + at}\t${target} ${from + at}\n`).join('');
const sizes = async (folder: string) =>
  (await projectInfo(folder)).corpora.map(({ name, segments }) => `${name} ${segments}`);
const quick = { ...deEn, rounds: 0 };

describe('removing text', () => {
  it('asks which is meant when a corpus is named like a label of other text', async () => {
    const path = folderWith({ ...sampleStem('a', 20), 'farm.de': 'Kuh\n', 'farm.en': 'cow\n' });
    await importCorpora(path('p'), [path('a'), path('farm')], deEn);
    await expect(removeCorpus(path('p'), 'farm')).rejects.toThrow('"corpus:farm" or "label:farm"');
    await removeCorpus(path('p'), 'corpus:farm');
    expect(await sizes(path('p'))).toEqual(['a 20']);
  });

  it('leaves it in no file, though systems were tuned on it and a reader is connected', async () => {
    const path = folderWith({ ...sampleStem('a', 400), 's.tsv': rows(0, 600, ['geheimwort', 'secretword']) });
    await buildProject(path('p'), [path('a'), path('s.tsv')], quick);
    await adaptProject(path('p'), { ...quick, method: 'vsm' });
    await adaptProject(path('p'), { ...quick, method: 'vsm', name: 'own', dev: [path('s.tsv')] });
    const holders = () =>
      (readdirSync(path('p'), { recursive: true }) as string[]).filter(
        (name) =>
          statSync(path('p', name)).isFile() &&
          /geheimwort|secretword/.test(readFileSync(path('p', name), 'latin1').replaceAll('\0', '')),
      );
    expect(holders().length).toBeGreaterThan(2);
    await withProject(path('p'), {}, async () => {
      await removeCorpus(path('p'), 's.tsv');
      expect(holders()).toEqual([]);
    });
    expect((await projectInfo(path('p'))).systems.map(({ name }) => name)).toEqual(['document', 'vsm']);
  });
});

describe('importing a file of the same name', () => {
  async function importedAgain(text: string, options = {}) {
    const path = folderWith({ 'm.tsv': rows(0, 20) });
    await importCorpora(path('p'), [path('m.tsv')], { ...deEn, label: 'mine' });
    writeFileSync(path('m.tsv'), text);
    await importCorpora(path('p'), [path('m.tsv')], options);
    return path('p');
  }

  it('puts corrections in the place of the old text, under its label', async () => {
    const project = await importedAgain(`Zeile 0\tmended\nReihe 1\tline 1\n${rows(2, 25)}`);
    expect(await sizes(project)).toEqual(['m.tsv 25']);
    expect(query(project, "SELECT label, target FROM pairs WHERE source = 'Zeile 0'")).toEqual([['mine', 'mended']]);
  });

  it.each([
    ['lacks a few pairs', rows(2, 20), {}, ['m.tsv-old 2', 'm.tsv 18']],
    ['only overlaps', rows(8, 28), {}, ['m.tsv 20', 'm.tsv-2 20']],
    ['translates otherwise', rows(0, 20, ['Zeile', 'row']), {}, ['m.tsv 20', 'm.tsv-2 20']],
    ['has another label', rows(0, 21), { label: 'theirs' }, ['m.tsv 20', 'm.tsv-2 21']],
  ])('loses nothing if it %s', async (_, text, options, expected) => {
    expect(await sizes(await importedAgain(text, options))).toEqual(expected);
  });
});

it('refuses a corpus whose sides are swapped', async () => {
  const path = folderWith({ ...sampleStem('a', 20), 'b.tsv': 'dog cat\thund katze\nfile key\tdatei taste\n' });
  await importCorpora(path('p'), [path('a')], deEn);
  await expect(importCorpora(path('p'), [path('b.tsv')])).rejects.toThrow(/b\.tsv.*swapped/);
  expect(await sizes(path('p'))).toEqual(['a 20']);
});

describe('the text to tune on', () => {
  async function tuningOn(dev?: string, train = rows(0, 500)) {
    const path = folderWith({ 'a.tsv': train, 'dev.tsv': dev ?? '' });
    const paths = dev ? [path('dev.tsv')] : undefined;
    const { reporter, warnings } = recorder();
    const { training, system } = await buildProject(path('p'), [path('a.tsv')], {
      ...deEn,
      rounds: 1,
      dev: paths,
      reporter,
    });
    const tuned = await withProject(path('p'), { write: true }, async (project) => {
      const { sets } = await devSetsFor(project, paths, {});
      return (await corpusLayout(projectForTuning(project, sets))).segmentOfSentence.length;
    });
    return { trained: training.segments, tuned, lines: system.devLines, seen: system.devLinesInTraining, warnings };
  }

  it.each([
    ['is held out from the tuned models alone', undefined, { tuned: 450, lines: 50, seen: 0 }],
    ['stays whole if a third is known', rows(470, 560), { tuned: 500, lines: 90, seen: 30 }],
    ['is the unseen part of a set that is mostly known', rows(400, 560), { tuned: 500, lines: 60, seen: 0 }],
    ['is held out if all is known', rows(100, 125), { tuned: 475, lines: 25, seen: 0 }],
  ])('%s', async (_, dev, expected) => {
    expect(await tuningOn(dev)).toMatchObject({ trained: 500, ...expected });
  });

  it('is not tuned on if it is known and nothing can be held out', async () => {
    expect((await tuningOn(rows(0, 9), rows(0, 9))).warnings.join()).toContain('the weights stay as they start');
  });
});
