import { Vocabulary } from '../../core/vocabulary.js';
import type { AlignerModel } from './aligner.js';
import { buildPairTable, slotOf } from './pair-table.js';
import { typeOfWord } from './word-types.js';

/** For two word ids, the share of the target word's occurrences that were linked to the source word. */
export type LinkShares = (source: number, target: number) => number;

/** A pair with a lower count may be an accident of one sentence. */
const LEAST_COUNT = 1.5;

/** What a model knows about the words of two vocabularies. */
export function linkSharesOf(model: AlignerModel, sourceWords: Vocabulary, targetWords: Vocabulary): LinkShares {
  const typesOf = (words: Vocabulary, types: Vocabulary): Int32Array =>
    Int32Array.from(words.words(), (word) => types.idOf(typeOfWord(word, model.prefixLength)));
  const sourceTypes = typesOf(sourceWords, new Vocabulary(model.sourceTypes));
  const targetTypes = typesOf(targetWords, new Vocabulary(model.targetTypes));
  const { starts, keys, weights } = buildPairTable(model.pairs, model.source.linked.length);
  return (source, target) => {
    const [from, to] = [sourceTypes[source], targetTypes[target]];
    if (from < 0 || to < 0) return 0;
    const count = weights[slotOf(keys, starts[from], starts[from + 1] - starts[from] - 1, to)];
    return count < LEAST_COUNT ? 0 : count / model.target.frequencies[to];
  };
}
