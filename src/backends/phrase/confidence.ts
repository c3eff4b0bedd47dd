import { sumBy } from '../../core/numbers.js';
import type { SourceLine } from '../../models/source-line.js';
import type { Decoder, Derivation } from './search/decoder.js';

/** The place of ln p(e|f) among a table's scores, as in Moses. */
const FORWARD_PROBABILITY = 2;
/** In characters. Longer words say no more. */
const LONG_WORD = 12;

/** What a draft's confidence is worked out from. */
interface Signs {
  line: SourceLine;
  score: number;
  target: string[];
  /** The chance that a source word, taken alone, would be translated as it was. */
  agreement: number;
}

const meanLength = (words: string[]): number =>
  Math.min(LONG_WORD, sumBy(words, ({ length }) => length) / Math.max(1, words.length));

/** A logistic regression on sentence chrF, fitted on dev sets of five genres and four languages. */
const TERMS: [weight: number, sign: (signs: Signs) => number][] = [
  [-0.44, () => 1],
  [0.13, ({ score, line }) => score / line.tokens.length],
  [1.17, ({ agreement }) => agreement],
  [0.77, ({ agreement, line }) => agreement / line.tokens.length],
  // Names and acronyms are hard to get wrong, and long words have few senses.
  [2.38, ({ line }) => (line.text.match(/\p{Lu}/gu)?.length ?? 0) / line.text.length],
  [0.05, ({ line }) => meanLength(line.tokens)],
  [0.15, ({ target }) => meanLength(target)],
];

/** The probability of those of a word's translations that the draft has. */
function agreementAt(at: number, drafted: Set<number>, decoder: Decoder): number {
  const origin = decoder.options.origins[decoder.optionsOf(at, at + 1)[0]];
  if (origin === undefined || 'given' in origin || origin.table > 0) return 0;
  const { entry } = origin;
  const stride = entry.scores.length / entry.size;
  let probability = 0;
  for (let pair = 0; pair < entry.size; pair++) {
    const start = entry.targetStart(pair);
    if (entry.targetWords.subarray(start, start + entry.targetLength(pair)).every((word) => drafted.has(word)))
      probability += Math.exp(entry.scores[pair * stride + FORWARD_PROBABILITY]);
  }
  return Math.min(1, probability);
}

/** The chrF to expect, from 0 to 1, of a derivation of the line that was decoded last. */
export function confidenceOf(
  line: SourceLine,
  { options, score }: Derivation,
  target: string[],
  decoder: Decoder,
): number {
  const { tokens } = line;
  if (tokens.length === 0) return 1;
  const { words, wordStarts } = decoder.options;
  const drafted = new Set(options.flatMap((option) => [...words.subarray(wordStarts[option], wordStarts[option + 1])]));
  const agreement =
    sumBy(tokens, ({ length }, at) => length * agreementAt(at, drafted, decoder)) /
    sumBy(tokens, ({ length }) => length);
  const signs = { line, score, target, agreement };
  return 1 / (1 + Math.exp(-sumBy(TERMS, ([weight, sign]) => weight * sign(signs))));
}
