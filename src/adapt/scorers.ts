import { Vocabulary } from '../core/vocabulary.js';
import { type PairScorer, reorderingScorer, standardScorer } from '../phrases/pair-scores.js';
import { PhraseIndex } from '../phrases/phrase-index.js';
import { rarityScorer, reliabilityScorer, type SideWords } from '../phrases/reliability.js';
import { Affinity } from '../vsm/affinity.js';
import { automaticShareScorer } from '../vsm/automatic-share.js';
import { vectorScorer } from '../vsm/pair-vectors.js';
import { Repetition } from '../vsm/repetition.js';
import type { IndexedTableData, SideData } from './system.js';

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
