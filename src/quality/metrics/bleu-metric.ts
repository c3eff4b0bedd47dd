import { BLEU_STATISTICS, BleuReference, bleuFromStatistics, sentenceBleuFromStatistics } from './bleu.js';
import { caseSignature, foldedIf, type HypothesisCounter, type Metric, type SegmentCounter } from './metric.js';
import { wordEncoder } from './tokenizers/encoder.js';
import { TokenIds } from './tokenizers/token-ids.js';
import { scannerFor } from './tokenizers/tokenize.js';

export const bleuMetric: Metric = {
  size: BLEU_STATISTICS,
  signature: ({ letterCase, tokenizer }) =>
    `${caseSignature(letterCase === 'lower')}|eff:no|tok:${tokenizer}|smooth:exp`,
  counter({ letterCase, tokenizer }): SegmentCounter {
    const words = new TokenIds();
    const encodeWords = wordEncoder(scannerFor(tokenizer), words);
    const encode = (line: string): Int32Array => encodeWords(foldedIf(letterCase === 'lower', line));
    const reference = new BleuReference([]);
    const count: HypothesisCounter = (hypothesis, out, at) => reference.statistics(encode(hypothesis), out, at);
    return (references) => {
      // Ids need only hold within a segment, and a small table stays in the processor's cache.
      words.clear();
      reference.load(references.map(encode));
      return count;
    };
  },
  score: bleuFromStatistics,
  segmentScore: sentenceBleuFromStatistics,
};
