import { expect, it } from 'vitest';
import { importCorpora } from '../../src/train/import.js';
import { trainProject } from '../../src/train/train.js';
import { cacheFiles, deEn, query, recorder, sampleStem } from '../store/sample.js';
import { folderWith } from '../support/index.js';

async function trainOn(threads: number) {
  const path = folderWith(sampleStem('a', 200));
  await importCorpora(path('p'), [path('a')], deEn);
  // The size of the file decides whether steps get threads.
  query(path('p'), 'CREATE TABLE padding AS SELECT zeroblob(6000000)');
  const { reporter, warnings } = recorder();
  const stages: string[] = [];
  const stage = (label: string) => {
    stages.push(label);
    return reporter.stage(label);
  };
  await trainProject(path('p'), { threads, seed: 7, reporter: { ...reporter, stage } });
  return { files: cacheFiles(path('p')), warnings, stages };
}

it('gives the same models and warnings when steps run in threads of their own, and takes each step once', async () => {
  const [inPlace, threaded] = [await trainOn(1), await trainOn(2)];
  expect(threaded.stages).toContain('Preparing the source text');
  expect(threaded.stages.length).toBe(new Set(threaded.stages).size);
  expect(threaded.files).toEqual(inPlace.files);
  expect(inPlace.warnings).not.toEqual([]);
  expect(threaded.warnings).toEqual(inPlace.warnings);
});
