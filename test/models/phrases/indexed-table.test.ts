import { expect, it } from 'vitest';
import { tableScorers } from '../../../src/backends/phrase/features/list.js';
import { translationModel } from '../../../src/backends/phrase/features/translation-model.js';
import { IndexedTable } from '../../../src/models/phrases/indexed-table.js';
import { reorderingScorer } from '../../../src/models/phrases/pair-scores.js';
import { buildPhraseIndex, PhraseIndex } from '../../../src/models/phrases/phrase-index.js';
import { JOINT_COUNT, PAIR_COUNT, pairRow } from '../../../src/models/phrases/record.js';
import { alignedOf } from './support.js';

// Source word 0 becomes target word `t` this many times.
const COUNTS = [1000, 200, 30, 1];
const corpus = COUNTS.flatMap((count, word) => new Array(count).fill({ source: [0], target: [word], links: [[0, 0]] }));
const index = new PhraseIndex(await buildPhraseIndex(alignedOf(corpus, COUNTS.length), { threads: 1 }));

const [standardScorer] = tableScorers({ index: index.data }, undefined, [translationModel]);

/** The target words offered when pairs are weighed by p(e|f) alone. */
function offered(margin, extra = {}) {
  const scorers = [standardScorer, { names: [], score: () => {}, ...extra }, reorderingScorer()];
  const table = new IndexedTable(index, scorers, 20, margin);
  table.beginDocument({ scores: Float64Array.of(0, 0, 1, 0), perWord: 0, fluency: 0 });
  const [entry] = table.lookUp(Int32Array.of(0), 0);
  return Array.from({ length: entry.size }, (_, pair) => entry.targetWords[entry.targetStart(pair)]).sort();
}

const countOf = (record, pair) => record[pairRow(pair) + JOINT_COUNT];

it('offers the pairs within the margin of the favourite, and always the runner-up', () => {
  expect(offered(Math.log(1001))).toEqual([0, 1, 2, 3]);
  expect(offered(Math.log(999))).toEqual([0, 1, 2]);
  expect(offered(0)).toEqual([0, 1]);
});

it('offers a rare pair that a scorer finds promising', () => {
  expect(offered(2, { promise: (record, pair) => (countOf(record, pair) === 1 ? 5 : 0) })).toEqual([0, 1, 3]);
});

it('offers every pair when the favourite is barred', () => {
  const score = (record, scores, _, stride) => {
    for (let pair = 0; pair < record[PAIR_COUNT]; pair++)
      if (countOf(record, pair) === 1000) scores[pair * stride] = Number.NEGATIVE_INFINITY;
  };
  expect(offered(0, { score })).toEqual([0, 1, 2, 3]);
});
