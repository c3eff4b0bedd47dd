import { sharedArray, sharedCopy, withRoom } from '../../core/arrays.js';
import type { Place } from '../../core/errors.js';
import { PairMap } from '../../core/pair-map.js';
import { type ReadOptions, readLineBatches } from '../../core/read.js';
import { RowsBuilder, rowAt } from '../../core/rows.js';
import type { Vocabulary } from '../../core/vocabulary.js';
import { parseLinks } from '../../models/alignment/pharaoh.js';
import { REORDERING_SCORES } from '../../models/phrases/record.js';
import { pairsOf, ROOT, type TextTableData } from '../../models/phrases/text-table.js';
import { LINKS, MosesRow, SCORES, SOURCE, TARGET } from './moses-rows.js';

const LOWEST_SCORE = -100;

export interface TextTableFiles {
  path: string;
  scoreCount: number;
  limit: number;
  reorderingPath?: string;
}

async function forEachRow(
  path: string,
  scoreCount: number,
  options: ReadOptions,
  visit: (row: MosesRow, place: Place) => void,
): Promise<void> {
  const row = new MosesRow();
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const text of lines) {
      const place = { file: path, line: ++line };
      if (text.trim() === '') continue;
      row.parse(text, scoreCount, place);
      visit(row, place);
    }
  }
}

const MAX_REMEMBERED_LINKS = 100_000;

/** Parses the links of rows. A table holds the same few lists over and over. */
function linkParser(): (row: MosesRow, place: Place) => number[] {
  const known = new Map<string, { links: number[]; sourceLength: number; targetLength: number }>();
  return (row, place) => {
    const [text, sourceLength, targetLength] = [row.textOf(LINKS), row.lengthOf(SOURCE), row.lengthOf(TARGET)];
    const parsed = known.get(text);
    if (parsed && sourceLength >= parsed.sourceLength && targetLength >= parsed.targetLength) return parsed.links;
    const links = parseLinks(text, sourceLength, targetLength, place);
    // A copy of the text, since a slice would keep its whole chunk of the file in memory.
    if (known.size < MAX_REMEMBERED_LINKS)
      known.set(Buffer.from(text).toString(), { links, sourceLength, targetLength });
    return links;
  };
}

function storeScores(row: MosesRow, scores: Float32Array, start: number): void {
  for (let at = 0; at < row.lengthOf(SCORES); at++) {
    scores[start + at] = Math.max(Math.log(row.probabilities[at]), LOWEST_SCORE);
  }
}

interface Vocabularies {
  source: Vocabulary;
  target: Vocabulary;
}

/** Finds the pair of each row of a reordering table, or undefined. */
function pairFinder(
  data: TextTableData,
  nodeOfPair: Int32Array,
  vocabularies: Vocabularies,
): (row: MosesRow) => number | undefined {
  const trie = new PairMap(data.trie);
  const { values, starts } = data.targets;
  let expected = 0;
  let listedNode = ROOT;
  let pairOfTarget = new Map<string, number>();
  return (row) => {
    let node = ROOT;
    for (let at = 0; at < row.lengthOf(SOURCE); at++) {
      node = trie.find(node, vocabularies.source.idOf(row.line, row.startOf(SOURCE, at), row.endOf(SOURCE, at)));
      if (node < 0) return undefined;
    }
    const target: number[] = [];
    for (let at = 0; at < row.lengthOf(TARGET); at++) {
      target.push(vocabularies.target.idOf(row.line, row.startOf(TARGET, at), row.endOf(TARGET, at)));
    }
    // The two tables nearly always list the same pairs in the same order.
    const isAlike = nodeOfPair[expected] === node && starts[expected + 1] - starts[expected] === target.length;
    if (isAlike && target.every((word, at) => word === values[starts[expected] + at])) return expected++;
    // The rows of a source phrase come together, so its pairs are listed once for all of them.
    if (node !== listedNode) {
      pairOfTarget = new Map(pairsOf(data, node).map((pair) => [rowAt(data.targets, pair).join(), pair]));
      listedNode = node;
    }
    const pair = pairOfTarget.get(target.join());
    if (pair !== undefined) expected = pair + 1;
    return pair;
  };
}

export async function readTextTable(
  { path, scoreCount, limit, reorderingPath }: TextTableFiles,
  vocabularies: Vocabularies,
  options: ReadOptions,
): Promise<TextTableData> {
  const stride = scoreCount + REORDERING_SCORES;
  const trie = new PairMap();
  const targets = new RowsBuilder();
  const links = new RowsBuilder();
  const linksOf = linkParser();
  let nodeOfPair: Int32Array = new Int32Array(1024);
  let scores: Float32Array = new Float32Array(1024);
  let pairs = 0;
  await forEachRow(path, scoreCount, options, (row, place) => {
    let node = ROOT;
    for (let at = 0; at < row.lengthOf(SOURCE); at++) {
      node = trie.add(node, vocabularies.source.add(row.line, row.startOf(SOURCE, at), row.endOf(SOURCE, at)));
    }
    for (let at = 0; at < row.lengthOf(TARGET); at++) {
      targets.push(vocabularies.target.add(row.line, row.startOf(TARGET, at), row.endOf(TARGET, at)));
    }
    targets.endRow();
    links.addRow(linksOf(row, place));
    nodeOfPair = withRoom(nodeOfPair, pairs + 1);
    nodeOfPair[pairs] = node;
    scores = withRoom(scores, (pairs + 1) * stride);
    storeScores(row, scores, pairs++ * stride);
  });

  const data: TextTableData = {
    scoreCount,
    limit,
    trie: trie.slots,
    lastPair: sharedArray(Int32Array, trie.size).fill(-1),
    earlierPair: sharedArray(Int32Array, pairs),
    targets: targets.finish(),
    links: links.finish(),
    scores: sharedCopy(scores, pairs * stride),
  };
  for (let pair = 0; pair < pairs; pair++) {
    data.earlierPair[pair] = data.lastPair[nodeOfPair[pair]];
    data.lastPair[nodeOfPair[pair]] = pair;
  }
  if (reorderingPath !== undefined) {
    const pairOf = pairFinder(data, nodeOfPair.subarray(0, pairs), vocabularies);
    await forEachRow(reorderingPath, REORDERING_SCORES, options, (row) => {
      const pair = pairOf(row);
      if (pair !== undefined) storeScores(row, data.scores, pair * stride + scoreCount);
    });
  }
  return data;
}
