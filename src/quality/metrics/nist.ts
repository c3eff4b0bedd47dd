import { sumBy } from '../../core/numbers.js';
import { foldedIf, type Metric, type MetricSettings, type SegmentCounter } from './metric.js';
import { NgramTrie, ROOT } from './ngram-trie.js';
import { ngramCount, ReferenceNgrams } from './reference-ngrams.js';
import { wordEncoder } from './tokenizers/encoder.js';
import { scannerFor } from './tokenizers/tokenize.js';

const ORDER = 5;
// Statistics are the matched information of each order, its hypothesis n-grams, and the mean reference length.
const TOTALS = ORDER;
const REFERENCE_LENGTH = 2 * ORDER;
/** Makes the length penalty 0.5 at two thirds of the reference length. */
const BETA = Math.LN2 / Math.log(1.5) ** 2;

/** mteval folds only A to Z. */
const inCase = (letterCase: MetricSettings['letterCase'], line: string): string =>
  letterCase === 'usual'
    ? line.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
    : foldedIf(letterCase === 'lower', line);

/** The n-grams of all references, each worth the bits by which its last word is a surprise. */
class InformationTable {
  readonly trie: NgramTrie = new NgramTrie();
  readonly bits: Float64Array;

  /** mteval takes the prefix `0` for no prefix at all, and published scores depend on it. */
  constructor(sentences: Int32Array[], zeroWord: number) {
    const wordCount = sumBy(sentences, (words) => words.length);
    this.trie.reset(wordCount * ORDER);
    const counts = new Int32Array(wordCount * ORDER + 1);
    const prefixes = new Int32Array(counts.length);
    for (const words of sentences) {
      for (let start = 0; start < words.length; start++) {
        for (let last = start, prefix = ROOT; last < Math.min(words.length, start + ORDER); last++) {
          const ngram = this.trie.add(prefix, words[last]);
          counts[ngram]++;
          prefixes[ngram] = last === start + 1 && words[start] === zeroWord ? ROOT : prefix;
          prefix = ngram;
        }
      }
    }
    counts[ROOT] = wordCount;
    this.bits = new Float64Array(this.trie.size).map((_, ngram) => Math.log2(counts[prefixes[ngram]] / counts[ngram]));
  }
}

export const nistMetric: Metric = {
  size: 2 * ORDER + 1,
  signature: ({ letterCase, tokenizer }) =>
    `case:${{ usual: 'lc-ascii', lower: 'lc', mixed: 'mixed' }[letterCase]}|tok:${tokenizer}|n:${ORDER}`,
  counter({ letterCase, tokenizer }, corpus): SegmentCounter {
    const encodeWords = wordEncoder(scannerFor(tokenizer));
    const encode = (line: string): Int32Array => encodeWords(inCase(letterCase, line));
    const table = new InformationTable(
      corpus
        .flat()
        .filter((line) => line !== null)
        .map(encode),
      encode('0')[0],
    );
    const ngrams = new ReferenceNgrams(ORDER);
    return (lines) => {
      const references = lines.map(encode);
      ngrams.load(references);
      // A prefix is numbered before its extensions, so one pass finds each n-gram in the table.
      const entries = [ROOT];
      for (let ngram = 1; ngram < ngrams.trie.size; ngram++) {
        const prefix = ngrams.trie.prefixes[ngram];
        entries.push(table.trie.find(entries[prefix], ngrams.trie.lastTokens[ngram]));
      }
      return (hypothesis, out, at) => {
        const words = encode(hypothesis);
        ngrams.match(words, out, at);
        out.fill(0, at, at + ORDER);
        for (let ngram = 1; ngram < entries.length; ngram++) {
          out[at + ngrams.orders[ngram] - 1] += ngrams.matchesOf(ngram) * table.bits[entries[ngram]];
        }
        for (let order = 1; order <= ORDER; order++) out[at + TOTALS + order - 1] = ngramCount(words.length, order);
        out[at + REFERENCE_LENGTH] = sumBy(references, ({ length }) => length) / references.length;
      };
    };
  },
  score(statistics): number {
    let score = 0;
    for (let offset = 0; offset < ORDER; offset++)
      score += statistics[offset] / Math.max(statistics[TOTALS + offset], 1);
    const ratio = statistics[TOTALS] / statistics[REFERENCE_LENGTH];
    return ratio < 1 ? score * Math.exp(-BETA * Math.log(ratio) ** 2) : score;
  },
};
