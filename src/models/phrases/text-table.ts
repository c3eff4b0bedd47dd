import { PairMap } from '../../core/pair-map.js';
import { type Rows, rowAt } from '../../core/rows.js';
import type { PhraseEntry, PhraseTable } from './phrase-table.js';
import { REORDERING_SCORES } from './record.js';

export const ROOT = -1;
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

export function pairsOf({ lastPair, earlierPair }: TextTableData, node: number): number[] {
  const pairs: number[] = [];
  for (let pair = lastPair[node]; pair >= 0; pair = earlierPair[pair]) pairs.push(pair);
  return pairs.reverse();
}

const MAX_KEPT_ENTRIES = 100_000;

export class TextTable implements PhraseTable {
  readonly scoreCount: number;
  readonly limit: number;
  readonly isFixed: boolean = true;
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
