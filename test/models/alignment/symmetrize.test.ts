import { expect, it } from 'vitest';
import { linkSource, linkTarget, packLink } from '../../../src/core/rows.js';
import { Symmetrizer } from '../../../src/models/alignment/symmetrize.js';
import { alignCorpus } from '../../../src/models/index.js';
import { demoData } from '../../support/demo-project.js';
import { folderWith } from '../../support/index.js';

const packed = (links: string) => links.match(/\S+/g)?.map((link) => packLink(...link.split('-').map(Number))) ?? [];

const symmetrizer = new Symmetrizer();

it.each([
  ['grows to a side', '0-0 0-1', '0-0', '0-0 0-1'],
  ['grows along a diagonal to a word that is linked already', '0-0 1-1 3-1', '0-0 3-1', '0-0 1-1 3-1'],
  ['grows from what it has added, backwards too', '0-0 0-1 0-2', '0-2', '0-0 0-1 0-2'],
  ['never joins two linked words', '0-0 0-1 1-1', '0-0 1-1', '0-0 1-1'],
  ['adds a far link between two free words', '0-0 3-3', '0-0 5-5', '0-0 3-3 5-5'],
  ['leaves out a far link to a linked word', '0-0 0-3', '0-0 3-0', '0-0'],
  ['prefers the forward direction at the end', '2-4', '2-0', '2-4'],
  ['accepts no links', '', '', ''],
])('grow-diag-final-and %s', (_, forward, reverse, joined) => {
  const links = symmetrizer.growDiagFinalAnd(packed(forward), packed(reverse));
  expect(links.map((link) => `${linkSource(link)}-${linkTarget(link)}`).join(' ')).toBe(joined);
});

it('a saved model links new text, and intersection keeps fewer of those links', { timeout: 60_000 }, async () => {
  const model = folderWith()('model');
  const options = { from: 'de', to: 'en', tokens: true, threads: 1 };
  await alignCorpus(demoData('train'), { ...options, save: model });
  const linksBy = async (symmetrize) =>
    [...(await alignCorpus(demoData('test'), { ...options, model, symmetrize })).pairs].flatMap(
      ({ source, target, links }, pair) =>
        links.split(' ').map((link) => {
          const [from, to] = link.split('-');
          return { id: `${pair} ${link}`, source: source[from], target: target[to] };
        }),
    );
  const [few, many] = [await linksBy('intersection'), await linksBy('grow-diag-final-and')];
  expect(few.length).toBeLessThan(many.length);
  expect(many).toEqual(expect.arrayContaining(few));
  expect(new Set(few.filter(({ source }) => source === 'und').map(({ target }) => target))).toEqual(new Set(['and']));
});
