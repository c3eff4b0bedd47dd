import { parseLinks } from '../align/pharaoh.js';
import { sharedArray, sharedCopy, withRoom } from '../core/arrays.js';
import type { Place } from '../core/errors.js';
import { PairMap } from '../core/pair-map.js';
import { type ReadOptions, readLineBatches } from '../core/read.js';
import { type Rows, RowsBuilder, rowAt } from '../core/rows.js';
import type { Vocabulary } from '../core/vocabulary.js';
import { type MosesRow, parseMosesRow } from './moses-rows.js';
import type { PhraseEntry, PhraseTable } from './phrase-table.js';
import { REORDERING_SCORES } from './record.js';

const LOWEST_SCORE = -100;
const ROOT = -1;
/** The default `max-phrase-length` of Moses; longer phrases are never looked up. */
export const MAX_SOURCE_LENGTH = 20;

/** A Moses phrase table held in memory, with its reordering scores. */
export interface TextTableData {
  scoreCount: number;
  limit: number;
  /** A trie of source phrases, as a `PairMap` from node and word to node. */
  trie: Int32Array;
  /** Each node's pairs are a chain: its last pair, then each pair's earlier one, down to -1. */
  lastPair: Int32Array;
  earlierPair: Int32Array;
  targets: Rows;
  links: Rows;
  scores: Float32Array;
}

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
  let line = 0;
  for await (const lines of readLineBatches(path, options)) {
    for (const text of lines) {
      const place = { file: path, line: ++line };
      if (text.trim() !== '') visit(parseMosesRow(text, scoreCount, place), place);
    }
  }
}

export async function readTextTable(
  { path, scoreCount, limit, reorderingPath }: TextTableFiles,
  vocabularies: { source: Vocabulary; target: Vocabulary },
  options: ReadOptions,
): Promise<TextTableData> {
  const stride = scoreCount + REORDERING_SCORES;
  const trie = new PairMap();
  const targets = new RowsBuilder();
  const links = new RowsBuilder();
  let nodeOfPair: Int32Array = new Int32Array(1024);
  let scores: Float32Array = new Float32Array(1024);
  let pairs = 0;
  const storeScores = (at: number, probabilities: number[]): void => {
    scores.set(
      probabilities.map((probability) => Math.max(Math.log(probability), LOWEST_SCORE)),
      at,
    );
  };

  await forEachRow(path, scoreCount, options, ({ source, target, probabilities, fields }, place) => {
    nodeOfPair = withRoom(nodeOfPair, pairs + 1);
    nodeOfPair[pairs] = source.reduce((node, word) => trie.add(node, vocabularies.source.add(word)), ROOT);
    targets.addRow(target.map((word) => vocabularies.target.add(word)));
    links.addRow(parseLinks(fields[3] ?? '', source.length, target.length, place));
    scores = withRoom(scores, (pairs + 1) * stride);
    storeScores(pairs++ * stride, probabilities);
  });

  const lastPair = sharedArray(Int32Array, trie.size).fill(-1);
  const earlierPair = sharedArray(Int32Array, pairs);
  for (let pair = 0; pair < pairs; pair++) {
    earlierPair[pair] = lastPair[nodeOfPair[pair]];
    lastPair[nodeOfPair[pair]] = pair;
  }
  const data = {
    scoreCount,
    limit,
    trie: trie.slots,
    lastPair,
    earlierPair,
    targets: targets.finish(),
    links: links.finish(),
  };

  if (reorderingPath !== undefined) {
    // The rows of a source phrase come together, so its pairs are listed once for all of them.
    let listedNode = ROOT;
    let pairOfTarget = new Map<string, number>();
    await forEachRow(reorderingPath, REORDERING_SCORES, options, ({ source, target, probabilities }) => {
      let node = ROOT;
      for (const word of source) {
        node = trie.find(node, vocabularies.source.idOf(word));
        if (node < 0) return;
      }
      if (node !== listedNode)
        pairOfTarget = new Map(pairsOf(data, node).map((pair) => [rowAt(data.targets, pair).join(), pair]));
      listedNode = node;
      const pair = pairOfTarget.get(target.map((word) => vocabularies.target.idOf(word)).join());
      if (pair !== undefined) storeScores(pair * stride + scoreCount, probabilities);
    });
  }
  return { ...data, scores: sharedCopy(scores, pairs * stride) };
}

function pairsOf({ lastPair, earlierPair }: Omit<TextTableData, 'scores'>, node: number): number[] {
  const pairs: number[] = [];
  for (let pair = lastPair[node]; pair >= 0; pair = earlierPair[pair]) pairs.push(pair);
  return pairs.reverse();
}

const MAX_KEPT_ENTRIES = 100_000;

export class TextTable implements PhraseTable {
  readonly scoreCount: number;
  readonly limit: number;
  private readonly trie: PairMap;
  private readonly entries: Map<number, PhraseEntry> = new Map();

  constructor(private readonly data: TextTableData) {
    this.scoreCount = data.scoreCount;
    this.limit = data.limit;
    this.trie = new PairMap(data.trie);
  }

  lookUp(words: Int32Array, start: number): (PhraseEntry | undefined)[] {
    const found: PhraseEntry[] = [];
    for (let node = ROOT, at = start; at < Math.min(words.length, start + MAX_SOURCE_LENGTH); at++) {
      node = this.trie.find(node, words[at]);
      if (node < 0) break;
      found.push(this.entries.get(node) ?? this.addEntry(node));
    }
    return found;
  }

  private addEntry(node: number): PhraseEntry {
    const { targets, links } = this.data;
    const stride = this.scoreCount + REORDERING_SCORES;
    const pairs = pairsOf(this.data, node);
    const scores = new Float32Array(pairs.length * stride);
    pairs.forEach((pair, at) => {
      scores.set(this.data.scores.subarray(pair * stride, (pair + 1) * stride), at * stride);
    });
    const entry: PhraseEntry = {
      size: pairs.length,
      scores,
      fluencies: new Float32Array(pairs.length),
      targetWords: targets.values,
      targetStart: (at) => targets.starts[pairs[at]],
      targetLength: (at) => targets.starts[pairs[at] + 1] - targets.starts[pairs[at]],
      links: (at) => [...rowAt(links, pairs[at])],
    };
    if (this.entries.size >= MAX_KEPT_ENTRIES) this.entries.clear();
    this.entries.set(node, entry);
    return entry;
  }
}
