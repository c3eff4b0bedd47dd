import { Vocabulary } from '../../../core/vocabulary.js';
import { type PairScorer, reorderingScorer, standardScorer } from '../../../models/phrases/pair-scores.js';
import { PhraseIndex } from '../../../models/phrases/phrase-index.js';
import type { SideData } from '../../../models/source-line.js';
import type { IndexedTableData } from '../system.js';
import { Affinity } from './affinity.js';
import { automaticShareScorer } from './automatic-share.js';
import { vectorScorer } from './pair-vectors.js';
import { rarityScorer, reliabilityScorer, type SideWords } from './reliability.js';
import { Repetition } from './repetition.js';

export interface TableScorers {
  index: PhraseIndex;
  /** The four of Moses, the vector space model's, the rest, and last the reordering scores. */
  scorers: PairScorer[];
  /** The one among them that must be told of each document. */
  affinity?: Affinity;
  /** The one that must be told of each translation. */
  repetition?: Repetition;
}

const wordsOf = ({ vocabulary, preparation }: SideData): SideWords => ({
  vocabulary: new Vocabulary(vocabulary),
  language: preparation.language,
});

/** What scores the pairs of one table, for the decoder and for export alike. */
export function tableScorers(table: IndexedTableData, sides: { source: SideData; target: SideData }): TableScorers {
  const index = new PhraseIndex(table.index);
  const affinity = table.affinity && new Affinity(table.affinity);
  const repetition = table.affinity && new Repetition(table.index);
  const scorers = [
    standardScorer,
    table.vectors && vectorScorer(table.vectors.targets, table.vectors.similarity),
    affinity,
    repetition,
    rarityScorer,
    reliabilityScorer(table.index.text, wordsOf(sides.source), wordsOf(sides.target)),
    table.isAutomatic && automaticShareScorer(table.isAutomatic),
    reorderingScorer(index.orientationPrior()),
  ];
  return { index, affinity, repetition, scorers: scorers.filter((scorer) => scorer !== undefined) };
}

/** What each of a table's scores means, leaving out the reordering scores. */
export function scoreNames(table: IndexedTableData, sides: { source: SideData; target: SideData }): string[] {
  return tableScorers(table, sides)
    .scorers.slice(0, -1)
    .flatMap(({ names }) => names);
}
