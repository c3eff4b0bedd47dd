import { sharedArray } from '../core/arrays.js';
import { type LinkedText, UNLINKED } from './linked-text.js';
import { SENTENCE_END, type SuffixArray } from './suffix-array.js';

/** Logarithms are stored as whole multiples of this, so that they add exactly and fit an integer record. */
export const LOG_UNIT = 1e-7;

/**
 * Each word's factor in the lexical weight of any phrase pair that holds it. A pair keeps all the links of its words,
 * so its weight is the sum of these logarithms over its positions (Koehn, Och and Marcu 2003).
 */
export interface LexicalWeights {
  sourceGivenTarget: Int32Array;
  targetGivenSource: Int32Array;
}

// Moses reads word probabilities back from files with seven decimals.
const wordProbability = (count: number, total: number): number => Math.max(Math.round((count / total) * 1e7), 1) / 1e7;
const toLogUnits = (probability: number): number => Math.round(Math.log(probability) / LOG_UNIT);

export function lexicalWeights(text: LinkedText, index: SuffixArray, targetVocabularySize: number): LexicalWeights {
  const { sentenceAt, linkStarts, linkedTargets, firstSource } = text;
  const targetWords = text.target.words;
  const targetStarts = text.target.starts;

  const linksAtTarget = new Uint8Array(targetWords.length);
  const targetTotals = new Int32Array(targetVocabularySize);
  const unlinkedTargets = new Int32Array(targetVocabularySize);
  let unlinkedSourceTotal = 0;
  let unlinkedTargetTotal = 0;
  text.source.words.forEach((word, position) => {
    if (word !== SENTENCE_END && linkStarts[position] === linkStarts[position + 1]) unlinkedSourceTotal++;
    for (let link = linkStarts[position]; link < linkStarts[position + 1]; link++) {
      linksAtTarget[targetStarts[sentenceAt[position]] + linkedTargets[link]]++;
    }
  });
  targetWords.forEach((word, position) => {
    if (word === SENTENCE_END) return;
    targetTotals[word] += Math.max(linksAtTarget[position], 1);
    if (firstSource[position] !== UNLINKED) return;
    unlinkedTargets[word]++;
    unlinkedTargetTotal++;
  });

  const sourceGivenTarget = sharedArray(Int32Array, text.source.words.length);
  const targetSums = new Float32Array(targetWords.length);
  const pairCounts = new Int32Array(targetVocabularySize);
  const paired: number[] = [];
  for (let word = 0; word < index.wordStarts.length - 1; word++) {
    const positions = index.suffixes.subarray(index.wordStarts[word], index.wordStarts[word + 1]);
    let total = 0;
    let unlinked = 0;
    for (const position of positions) {
      const targetStart = targetStarts[sentenceAt[position]];
      if (linkStarts[position] === linkStarts[position + 1]) unlinked++;
      for (let link = linkStarts[position]; link < linkStarts[position + 1]; link++, total++) {
        const translation = targetWords[targetStart + linkedTargets[link]];
        if (pairCounts[translation]++ === 0) paired.push(translation);
      }
    }
    for (const position of positions) {
      const targetStart = targetStarts[sentenceAt[position]];
      const links = linkStarts[position + 1] - linkStarts[position];
      let sum = 0;
      for (let link = linkStarts[position]; link < linkStarts[position + 1]; link++) {
        const at = targetStart + linkedTargets[link];
        sum += wordProbability(pairCounts[targetWords[at]], targetTotals[targetWords[at]]);
        targetSums[at] += wordProbability(pairCounts[targetWords[at]], total + unlinked);
      }
      sourceGivenTarget[position] = toLogUnits(
        links > 0 ? sum / links : wordProbability(unlinked, unlinkedSourceTotal),
      );
    }
    while (paired.length > 0) pairCounts[paired.pop() as number] = 0;
  }

  const targetGivenSource = sharedArray(Int32Array, targetWords.length);
  targetWords.forEach((word, position) => {
    if (word === SENTENCE_END) return;
    const links = linksAtTarget[position];
    const mean = links > 0 ? targetSums[position] / links : wordProbability(unlinkedTargets[word], unlinkedTargetTotal);
    targetGivenSource[position] = toLogUnits(mean);
  });
  return { sourceGivenTarget, targetGivenSource };
}
