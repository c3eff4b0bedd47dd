import { sharedArray } from '../../core/arrays.js';
import { startsOf } from '../../core/rows.js';
import { forEachLink, type LinkedText } from './linked-text.js';
import { SENTENCE_END } from './suffix-array.js';

/** Logarithms are stored as whole multiples of this, so that they add exactly and fit an integer record. */
export const LOG_UNIT = 1e-7;

/**
 * Each word's factor in the lexical weight of any phrase pair that holds it. A pair keeps all the links of its words,
 * so its weight is the sum of these logarithms over its positions (Koehn, Och and Marcu 2003).
 */
export interface LexicalWeights {
  sourceGivenTarget: Logarithms;
  targetGivenSource: Logarithms;
  /** How many `LOG_UNIT`s one step of those is. */
  step: number;
}

type Logarithms = Int16Array | Int32Array;

/** Translating cannot tell rounded weights from exact ones, which take twice the memory. Moses tables need those. */
const PRECISIONS = { rounded: { Kind: Int16Array, step: 5000 }, exact: { Kind: Int32Array, step: 1 } };
type Precision = keyof typeof PRECISIONS;

// Moses reads word probabilities back from files with seven decimals.
const wordProbability = (count: number, total: number): number => Math.max(Math.round((count / total) * 1e7), 1) / 1e7;

/** Each word's links, where an occurrence with none counts as one link to the empty word. */
interface SideTotals {
  links: Int32Array;
  unlinked: Int32Array;
  allUnlinked: number;
}

function sideTotals(words: Int32Array, linksAt: Uint8Array, vocabularySize: number): SideTotals {
  const links = new Int32Array(vocabularySize);
  const unlinked = new Int32Array(vocabularySize);
  let allUnlinked = 0;
  for (let position = 0; position < words.length; position++) {
    const word = words[position];
    if (word === SENTENCE_END) continue;
    links[word] += Math.max(linksAt[position], 1);
    if (linksAt[position] > 0) continue;
    unlinked[word]++;
    allUnlinked++;
  }
  return { links, unlinked, allUnlinked };
}

/** For each source word's links in the order of the text, from `starts[word]`: how often their two words are linked. */
function countLinkedPairs(
  text: LinkedText,
  { links, unlinked }: SideTotals,
  targetVocabularySize: number,
): { starts: Int32Array; counts: Int32Array } {
  const starts = startsOf(links.map((count, word) => count - unlinked[word]));
  const partners = new Int32Array(starts[links.length]);
  const next = starts.slice();
  forEachLink(text, (source, target) => {
    partners[next[text.source.words[source]]++] = text.target.words[target];
  });
  const counts = new Int32Array(partners.length);
  const tally = new Int32Array(targetVocabularySize);
  for (let word = 0; word < links.length; word++) {
    for (let at = starts[word]; at < starts[word + 1]; at++) tally[partners[at]]++;
    for (let at = starts[word]; at < starts[word + 1]; at++) counts[at] = tally[partners[at]];
    for (let at = starts[word]; at < starts[word + 1]; at++) tally[partners[at]] = 0;
  }
  return { starts, counts };
}

function logMeans(
  words: Int32Array,
  linksAt: Uint8Array,
  sums: ArrayLike<number>,
  totals: SideTotals,
  precision: Precision,
): Logarithms {
  const { Kind, step } = PRECISIONS[precision];
  const logarithms = sharedArray<Logarithms>(Kind, words.length);
  for (let position = 0; position < words.length; position++) {
    const word = words[position];
    if (word === SENTENCE_END) continue;
    const links = linksAt[position];
    const mean = links > 0 ? sums[position] / links : wordProbability(totals.unlinked[word], totals.allUnlinked);
    logarithms[position] = Math.round(Math.log(mean) / (LOG_UNIT * step));
  }
  return logarithms;
}

export function lexicalWeights(
  text: LinkedText,
  sourceVocabularySize: number,
  targetVocabularySize: number,
  precision: Precision,
): LexicalWeights {
  const sourceWords = text.source.words;
  const targetWords = text.target.words;
  const linksAtSource = new Uint8Array(sourceWords.length);
  const linksAtTarget = new Uint8Array(targetWords.length);
  forEachLink(text, (source, target) => {
    linksAtSource[source]++;
    linksAtTarget[target]++;
  });
  const sourceTotals = sideTotals(sourceWords, linksAtSource, sourceVocabularySize);
  const targetTotals = sideTotals(targetWords, linksAtTarget, targetVocabularySize);

  const { starts: next, counts } = countLinkedPairs(text, sourceTotals, targetVocabularySize);
  const sourceSums = new Float64Array(sourceWords.length);
  const targetSums = new Float32Array(targetWords.length);
  forEachLink(text, (source, target) => {
    const count = counts[next[sourceWords[source]]++];
    sourceSums[source] += wordProbability(count, targetTotals.links[targetWords[target]]);
    targetSums[target] += wordProbability(count, sourceTotals.links[sourceWords[source]]);
  });
  return {
    sourceGivenTarget: logMeans(sourceWords, linksAtSource, sourceSums, sourceTotals, precision),
    targetGivenSource: logMeans(targetWords, linksAtTarget, targetSums, targetTotals, precision),
    step: PRECISIONS[precision].step,
  };
}
