import { expect, test } from 'vitest';
import { commonestFirst, countEach, highest, maxBy } from '../../src/core/collections.js';
import { countIds, countInRows, rankIds, transpose } from '../../src/core/counting.js';
import { rowsFrom } from '../../src/core/rows.js';

const rows = rowsFrom([[2, 0, 2, -1], [], [1, 2, 1, 1]]);
const listed = ({ starts, values, weights }) => [[...starts], [...values], [...weights]];

test('ids are ranked by count, then by id, without unknown words', () => {
  expect(rankIds(countIds(rows.values, 4), 1)).toEqual([1, 2, 0]);
});

test('counts by row become counts by id when transposed', () => {
  const counted = countInRows(rows, 4);
  expect(listed(counted)).toEqual([
    [0, 2, 2, 4],
    [2, 0, 1, 2],
    [2, 1, 3, 1],
  ]);
  expect(listed(transpose(counted, 4))).toEqual([
    [0, 1, 2, 4, 4],
    [0, 2, 0, 2],
    [1, 3, 2, 1],
  ]);
});

test('the earlier item wins a tie', () => {
  expect(commonestFirst(countEach('cabba'))).toEqual(['a', 'b', 'c']);
  expect(maxBy(['a', 'bb', 'cc'], ({ length }) => length)).toBe('bb');
  expect(highest(4, 2, (at) => [1, 5, 3, 5][at])).toEqual([1, 3]);
});
