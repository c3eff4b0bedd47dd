import { beforeAll, expect, it } from 'vitest';
import { describeWithData, folderWith, genrewise, readLines, sharedData } from '../support/index.js';

const oracle = (name) => sharedData('oracle', name);

function parseNBest(line) {
  const [, text, features, total] = line.split('|||').map((field) => field.trim());
  const groups = features.split(/ (?=\w+=)/).sort();
  return { text, total: Number(total), groups: groups.map((group) => group.split(' ')) };
}

describeWithData('the outputs of Moses', () => {
  const path = folderWith();
  beforeAll(() => {
    const corpus = [
      oracle('corpus'),
      '--from',
      'de',
      '--to',
      'en',
      '--tokenized',
      '--alignment',
      oracle('corpus.align'),
    ];
    for (const args of [
      ['import', path('p'), ...corpus],
      ['train', path('p'), '--order', '4'],
      ['export', path('p'), path('out')],
    ]) {
      expect(genrewise(args).status).toBe(0);
    }
  });

  it.each(['phrase-table.gz', 'reordering-table.gz'])('%s has the same rows in the same order', async (name) => {
    const [ours, theirs] = [await readLines(path('out', name)), await readLines(oracle(name))];
    expect(ours.length).toBe(theirs.length);
    const differing = theirs.filter((line, at) => {
      const [expected, actual] = [line, ours[at]].map((row) => row.split(' ||| '));
      const scores = actual[2].split(' ');
      const isClose = expected[2].split(' ').every((score, column) => Math.abs(scores[column] / score - 1) < 2e-5);
      return !isClose || expected.with(2, '').join() !== actual.with(2, '').join();
    });
    expect(differing.slice(0, 5)).toEqual([]);
  });

  it('translates at least as well, with the same feature values', async () => {
    const { stdout } = genrewise(['translate', oracle('moses.ini'), oracle('test.de'), '--n-best', '1']);
    const ours = stdout.trimEnd().split('\n').map(parseNBest);
    const theirs = (await readLines(oracle('test.moses.nbest'))).map(parseNBest);
    expect(ours.length).toBe(200);
    expect(ours.filter(({ total }, at) => total < theirs[at].total - 0.002).length).toBeLessThanOrEqual(4);
    const same = [...ours.keys()].filter((at) => ours[at].text === theirs[at].text);
    expect(same.length).toBeGreaterThan(190);
    for (const at of same) {
      const close = theirs[at].groups.map(([name, ...values]) => [
        name,
        ...values.map((value) => expect.closeTo(Number(value), 2)),
      ]);
      expect(ours[at].groups.map(([name, ...values]) => [name, ...values.map((value) => Number(value))])).toEqual(
        close,
      );
    }
  });
});
