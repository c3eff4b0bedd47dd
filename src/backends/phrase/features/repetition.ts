import type { Scores } from '../../../models/phrases/pair-scores.js';
import type { PhraseIndexData } from '../../../models/phrases/phrase-index.js';
import * as layout from '../../../models/phrases/record.js';
import { PAIR_COUNT, pairRow } from '../../../models/phrases/record.js';
import type { FeatureScorer, PairFeature, RenderedWord } from './feature.js';

/** A word that makes up more of the corpus than this is a function word, and may be rendered afresh each time. */
const FUNCTION_WORD_SHARE = 1 / 2000;

class Repetition implements FeatureScorer {
  readonly isFleeting = true;
  /** The target words that each source word was first given. */
  private readonly renderings: Map<number, number[]> = new Map();

  constructor(private readonly index: PhraseIndexData) {}

  beginDocument(): void {
    this.renderings.clear();
  }

  /** Whether a source word is a term that the document has not yet rendered. */
  private wants(sourceWord: number): boolean {
    if (sourceWord < 0 || this.renderings.has(sourceWord)) return false;
    const { wordStarts, suffixes } = this.index.suffixArray;
    return wordStarts[sourceWord + 1] - wordStarts[sourceWord] < suffixes.length * FUNCTION_WORD_SHARE;
  }

  noteTranslation(words: RenderedWord[]): void {
    for (const { word, rendering } of words) {
      const targets = this.wants(word) ? rendering() : [];
      if (targets.length > 0) this.renderings.set(word, targets);
    }
  }

  score(record: Int32Array, scores: Scores, offset: number, stride: number): void {
    const pairs = record[PAIR_COUNT];
    if (pairs === 0) return;
    const { source, target } = this.index.text;
    for (let pair = 0; pair < pairs; pair++) scores[offset + pair * stride] = 0;
    const start = record[pairRow(0) + layout.SOURCE_POSITION];
    for (let position = start; position < start + record[layout.SOURCE_LENGTH]; position++) {
      const rendering = this.renderings.get(source.words[position]);
      for (let pair = 0; rendering && pair < pairs; pair++) {
        const first = record[pairRow(pair) + layout.TARGET_POSITION];
        const end = first + record[pairRow(pair) + layout.TARGET_LENGTH];
        let found = 0;
        for (let at = first; at < end; at++) if (rendering.includes(target.words[at])) found++;
        scores[offset + pair * stride] += Math.max(0, 1 - found / rendering.length);
      }
    }
  }
}

/** Counts the terms that a pair renders otherwise than the document has so far. Systems that follow documents have it. */
export const repetition: PairFeature = ({ affinity, index }) =>
  affinity && {
    scores: { 'changed term': -1 },
    start: () => new Repetition(index),
    notExported: "the preference for a term's earlier rendering",
  };
