import { beforeAll, expect, it } from 'vitest';
import { Random } from '../../src/core/random.js';
import { adaptTable } from '../../src/moses/index.js';
import { succeed } from '../support/demo-project.js';
import { folderWith, readLines } from '../support/index.js';
import { textbookTables } from './textbook-tables.js';

/** Few words, so that pairs repeat; links mostly near the diagonal, with gaps and crossings. */
function randomPair(random: Random) {
  const words = (vocabulary: string[]) =>
    Array.from({ length: 1 + random.below(9) }, () => vocabulary[random.below(vocabulary.length)]);
  const [source, target] = [words(['das', 'dass', 'Haus', 'ähnlich']), words(['the', 'then', 'House', 'like'])];
  const links = source.flatMap((_, from) =>
    target.flatMap((_, to) => (random.next() < 0.6 / 4 ** Math.abs(from - to) ? [[from, to]] : [])),
  );
  return { source, target, links };
}

const random = new Random(1);
const corpus = Array.from({ length: 120 }, () => randomPair(random)).filter(({ links }) => links.length > 0);
const textOf = (wordsOf) => corpus.map((pair) => `${wordsOf(pair).join(' ')}\n`).join('');
const path = folderWith({
  'corpus.de': textOf(({ source }) => source),
  'corpus.en': textOf(({ target }) => target),
  links: textOf(({ links }) => links.map((link) => link.join('-'))),
});
const byteOrder = (a, b) => Buffer.compare(Buffer.from(`${a.key} |||`), Buffer.from(`${b.key} |||`));
const expected = textbookTables(corpus).sort(byteOrder);

async function rowsOf(name: string) {
  const rows = (await readLines(path('out', name))).map((line) => line.split('|||').map((field) => field.trim()));
  expect(rows.map(([source, target]) => `${source} ||| ${target}`)).toEqual(expected.map(({ key }) => key));
  return rows.map((fields) => fields.slice(2).map((field) => field.split(' ')));
}

const areClose = (written: string[], values: number[]) =>
  written.length === values.length && values.every((value, at) => Math.abs(Number(written[at]) / value - 1) < 1e-4);

beforeAll(() => {
  const flags = ['--from', 'de', '--to', 'en', '--tokenized', '--alignment', path('links')];
  succeed(['import', path('project'), path('corpus'), ...flags]);
  succeed(['train', path('project'), '--threads', '1']);
  succeed(['export', path('project'), path('out'), '--threads', '1']);
});

it('the exported phrase table has the rows of the definition, in byte order', async () => {
  const rows = await rowsOf('phrase-table.gz');
  expect(rows.length).toBeGreaterThan(1000);
  const wrong = expected.filter((pair, at) => {
    const [scores, links, counts] = rows[at];
    const hasLinks = areClose(scores, pair.scores) && `${links.sort()}` === `${pair.links}`;
    return !areClose(counts, pair.counts) || !(pair.hasTiedLinks || hasLinks);
  });
  expect(wrong.slice(0, 3)).toEqual([]);
});

it('so has the reordering table', async () => {
  const rows = await rowsOf('reordering-table.gz');
  expect(expected.filter(({ orientations }, at) => !areClose(rows[at][0], orientations)).slice(0, 3)).toEqual([]);
});

it('adapt-table finds every pair in the corpus that the table was made from', async () => {
  const options = { corpus: [path('corpus')], like: path('corpus.de'), from: 'de', to: 'en', tokenized: true };
  const summary = await adaptTable(path('out', 'phrase-table.gz'), { ...options, out: path('adapted'), threads: 1 });
  expect(summary).toMatchObject({ rows: expected.length, unfound: 0 });
});
