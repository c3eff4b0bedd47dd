import { Vocabulary } from '../../core/vocabulary.js';
import type { Metric, SegmentCounter } from './metric.js';
import { wordEncoder } from './tokenizers/encoder.js';
import { scannerFor } from './tokenizers/tokenize.js';

// NLTK's weights.
const ALPHA = 0.9;
const BETA = 3;
const GAMMA = 0.5;
const UNLINKED = -1;

/** The same sentence as each stage of matching sees it: words, then stems. */
type Stages = [words: Int32Array, stems: Int32Array];

/** From the end, links each free hypothesis token to the last free reference token that equals it. */
function linkEqual(hypothesis: Int32Array, reference: Int32Array, links: Int32Array, isTaken: Uint8Array): void {
  const lastFree = new Map<number, number>();
  const earlierFree = new Int32Array(reference.length);
  for (let place = 0; place < reference.length; place++) {
    if (isTaken[place]) continue;
    earlierFree[place] = lastFree.get(reference[place]) ?? UNLINKED;
    lastFree.set(reference[place], place);
  }
  for (let at = hypothesis.length - 1; at >= 0; at--) {
    const place = lastFree.get(hypothesis[at]) ?? UNLINKED;
    if (links[at] !== UNLINKED || place === UNLINKED) continue;
    links[at] = place;
    isTaken[place] = 1;
    lastFree.set(hypothesis[at], earlierFree[place]);
  }
}

function sentenceMeteor(hypothesis: Stages, reference: Stages): number {
  const links = new Int32Array(hypothesis[0].length).fill(UNLINKED);
  const isTaken = new Uint8Array(reference[0].length);
  for (const [stage, tokens] of hypothesis.entries()) linkEqual(tokens, reference[stage], links, isTaken);
  let matches = 0;
  let chunks = 0;
  for (let at = 0; at < links.length; at++) {
    if (links[at] === UNLINKED) continue;
    matches++;
    if (at === 0 || links[at - 1] === UNLINKED || links[at - 1] + 1 !== links[at]) chunks++;
  }
  if (matches === 0) return 0;
  const harmonicMean = matches / (ALPHA * isTaken.length + (1 - ALPHA) * links.length);
  return harmonicMean * (1 - GAMMA * (chunks / matches) ** BETA);
}

/** The mean over segments of the score against the best reference, from 0 to 1. Synonyms do not match. */
export const meteorMetric: Metric = {
  size: 2,
  signature: ({ tokenizer, language }) =>
    `case:lc|tok:${tokenizer}|match:exact+stem|lang:${language}|alpha:${ALPHA}|beta:${BETA}|gamma:${GAMMA}`,
  async counter({ tokenizer, language }): Promise<SegmentCounter> {
    const stem = (await import('../../text/stem.js')).stemmerFor(language);
    const stems = new Vocabulary();
    const stemOfWord: number[] = [];
    const scanner = scannerFor(tokenizer);
    const encodeWords = wordEncoder(scanner);
    const stemOf = (word: number, token: number): number => {
      stemOfWord[word] ??= stems.add(stem(scanner.tokenAt(token)));
      return stemOfWord[word];
    };
    const encode = (line: string): Stages => {
      const words = encodeWords(line.toLowerCase());
      return [words, words.map(stemOf)];
    };
    return (lines) => {
      const references = lines.map(encode);
      return (hypothesis, out, at) => {
        const stages = encode(hypothesis);
        out[at] = Math.max(...references.map((reference) => sentenceMeteor(stages, reference)));
        out[at + 1] = 1;
      };
    };
  },
  score: (statistics) => statistics[0] / statistics[1],
};
