import fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildPhraseIndex, PhraseIndex } from '../../../src/models/phrases/phrase-index.js';
import * as layout from '../../../src/models/phrases/record.js';
import { RowWriter } from '../../../src/moses/tables/row-writer.js';
import { alignedOf } from './support.js';

const WORDS = 3;
const sentence = fc.array(fc.nat(WORDS - 1), { minLength: 1, maxLength: 9 });
const alignedPair = fc
  .tuple(sentence, sentence)
  .chain(([source, target]) =>
    fc
      .uniqueArray(fc.tuple(fc.nat(source.length - 1), fc.nat(target.length - 1)), { selector: String, maxLength: 6 })
      .map((links) => ({ source, target, links })),
  );

function* spans(length) {
  for (let start = 0; start < length; start++) {
    for (let end = start + 1; end <= Math.min(length, start + 7); end++) yield [start, end];
  }
}

/** Every pair of spans that holds a link and that no link leaves. */
function pairsByDefinition(corpus) {
  return corpus.flatMap(({ source, target, links }, document) =>
    [...spans(source.length)].flatMap(([start, end]) =>
      [...spans(target.length)].flatMap(([first, last]) => {
        const sides = links.map(([from, to]) => [from >= start && from < end, to >= first && to < last]);
        if (!sides.some(([inside]) => inside) || sides.some(([one, other]) => one !== other)) return [];
        return [{ source: source.slice(start, end).join(), target: target.slice(first, last).join(), document }];
      }),
    ),
  );
}

function pairsOfIndex(index, phrase = index.finder.root, words = []) {
  return index.finder.extensions(phrase).flatMap((longer) => {
    const source = [...words, index.finder.lastWord(longer)];
    const record = index.extractor.extract(longer, 1e6, true);
    const own = Array.from({ length: record[layout.PAIR_COUNT] }, (_, pair) => {
      const field = (offset) => record[layout.pairRow(pair) + offset];
      const start = field(layout.TARGET_POSITION);
      const target = index.data.text.target.words.subarray(start, start + field(layout.TARGET_LENGTH)).join();
      const documents = record.subarray(field(layout.DOCUMENTS_START), field(layout.DOCUMENTS_END)).join();
      return [
        source.join(),
        target,
        field(layout.JOINT_COUNT),
        record[layout.SOURCE_COUNT],
        field(layout.TARGET_COUNT),
        documents,
      ].join('|');
    });
    return [...own, ...pairsOfIndex(index, longer, source)];
  });
}

const indexOf = async (corpus) => new PhraseIndex(await buildPhraseIndex(alignedOf(corpus, WORDS), { threads: 1 }));

it('finds the pairs, counts and documents that the definition gives', async () => {
  const property = fc.asyncProperty(fc.array(alignedPair, { minLength: 1, maxLength: 5 }), async (corpus) => {
    const all = pairsByDefinition(corpus);
    const expected = all.map(({ source, target }) => {
      const same = all.filter((pair) => pair.source === source && pair.target === target);
      const sourceCount = all.filter((pair) => pair.source === source).length;
      const targetCount = all.filter((pair) => pair.target === target).length;
      return [source, target, same.length, sourceCount, targetCount, same.map(({ document }) => document).join()].join(
        '|',
      );
    });
    expect(pairsOfIndex(await indexOf(corpus)).sort()).toEqual([...new Set(expected)].sort());
  });
  await fc.assert(property, { seed: 1, numRuns: 150 });
});

it('counts a frequent pair exactly, and thins its documents evenly', async () => {
  const index = await indexOf(
    Array.from({ length: 3000 }, (_, at) => ({ source: [0], target: [at % 3 === 0 ? 1 : 2], links: [[0, 0]] })),
  );
  const record = index.recordOf(index.finder.extend(index.finder.root, 0));
  const rows = [0, 1]
    .map((pair) => record.subarray(layout.pairRow(pair)))
    .sort((one, other) => one[layout.JOINT_COUNT] - other[layout.JOINT_COUNT]);
  expect(rows.map((row) => [row[layout.JOINT_COUNT], row[layout.TARGET_COUNT]])).toEqual([
    [1000, 1000],
    [2000, 2000],
  ]);
  const documents = record.subarray(rows[1][layout.DOCUMENTS_START], rows[1][layout.DOCUMENTS_END]);
  expect(documents.filter((document) => document < 1500).length).toBe(documents.length / 2);
});

it.each([
  [1, '1'],
  [0.5, '0.5'],
  [1 / 3, '0.333333'],
  [0.0001, '0.0001'],
  [0.000483325, '0.000483325'],
  [3.83894e-7, '3.83894e-07'],
  [1e-20, '1e-20'],
  [0.9999999, '1'],
  [Math.E, '2.71828'],
  [120, '120'],
  [2_500_000, '2.5e+06'],
])('writes %d as printf does', (value, text) => {
  const writer = new RowWriter();
  writer.probability(Math.log(value));
  expect(writer.take().toString()).toBe(`${text} `);
});
