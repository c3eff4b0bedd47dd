import { mkdirSync, rmdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { buildProject } from '../../../src/engine/systems/build.js';
import { importCorpora } from '../../../src/project/corpora/import.js';
import { withProject } from '../../../src/project/database/project.js';
import { trainingPlan } from '../../../src/project/training/plan.js';
import { trainProject } from '../../../src/project/training/train.js';
import { folderWith } from '../../support/index.js';
import { cacheFiles, deEn, query, recorder, sampleStem } from '../sample.js';

async function paddedProject(padding = 6e6) {
  const path = folderWith({ ...sampleStem('a', 200), ...sampleStem('dev', 20, 2) });
  await importCorpora(path('p'), [path('a')], deEn);
  // The size of the file decides whether steps get threads.
  query(path('p'), `CREATE TABLE padding AS SELECT zeroblob(${padding})`);
  return path;
}

async function watch(run, padding?: number) {
  const path = await paddedProject(padding);
  const { reporter, warnings } = recorder();
  const stages: string[] = [];
  const stage = (label: string) => {
    stages.push(label);
    return reporter.stage(label);
  };
  const summary = await run(path, { seed: 7, reporter: { ...reporter, stage } });
  return { files: cacheFiles(path('p')), warnings, stages, summary };
}

const trainOn = (threads: number, padding?: number) =>
  watch((path, options) => trainProject(path('p'), { ...options, threads }), padding);
const buildOn = (threads: number) =>
  watch((path, options) =>
    buildProject(path('p'), [path('a')], { ...options, threads, rounds: 0, dev: [path('dev')] }),
  );

it('gives the same models and warnings when steps run in threads of their own, and takes each step once', async () => {
  const [inPlace, threaded] = [await trainOn(1), await trainOn(2)];
  expect(threaded.stages).toContain('Preparing the source text');
  expect(threaded.stages.length).toBe(new Set(threaded.stages).size);
  expect(threaded.files).toEqual(inPlace.files);
  expect(inPlace.warnings).not.toEqual([]);
  expect(threaded.warnings).toEqual(inPlace.warnings);
});

it('gives the same models when the steps of a large project take turns', async () => {
  const [inPlace, large] = [await trainOn(1), await trainOn(1, 251e6)];
  expect(large.stages).toContain('Preparing the source text');
  expect(large.files).toEqual(inPlace.files);
});

it('gives the same models for added and monolingual text on any number of threads', async () => {
  const addOn = (threads: number) =>
    watch(async (path, options) => {
      await trainProject(path('p'), { ...options, threads: 1 });
      await importCorpora(path('p'), [path('dev')], { ...deEn, mono: [path('a.docs')] });
      return trainProject(path('p'), { ...options, threads });
    });
  const [inPlace, threaded] = [await addOn(1), await addOn(4)];
  expect(threaded.summary.addedSegments).toBe(20);
  expect(threaded.stages).toContain('Counting genre signals');
  expect(threaded.files).toEqual(inPlace.files);
});

it('builds the same system when its models are made alongside the training, and takes each step once', async () => {
  const [inPlace, threaded] = [await buildOn(1), await buildOn(2)];
  expect(threaded.stages).toEqual(expect.arrayContaining(['Counting genre signals', 'Clustering words']));
  expect(threaded.stages.length).toBe(new Set(threaded.stages).size);
  expect(threaded.files).toEqual(inPlace.files);
  expect(threaded.summary).toEqual(inPlace.summary);
});

it('raises the failure of a step in another thread, and trains once its cause is gone', async () => {
  const path = await paddedProject();
  const scope = await withProject(path('p'), {}, (project) => trainingPlan(project).scope);
  const obstacle = path(`p/cache/${scope}/phrase-index.model`);
  mkdirSync(obstacle, { recursive: true });
  await expect(trainProject(path('p'), { threads: 2 })).rejects.toThrow(/phrase-index\.model/);
  expect(query(path('p'), 'SELECT training FROM project')).toEqual([[null]]);
  rmdirSync(obstacle);
  expect((await trainProject(path('p'), { threads: 2 })).segments).toBe(200);
});
