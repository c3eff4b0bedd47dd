import { Vocabulary } from '../../core/vocabulary.js';
import { blockOfName, OPENING, PATTERN, type TaggerModel, WORD_PART } from './model.js';
import { STYLE_MEASURES, STYLE_PHRASES } from './style-measures.js';
import { SHAPES } from './token-forms.js';
import { PATTERN_SEPARATOR } from './token-types.js';
import type { DenseEncoder, SparseVector } from './vectors.js';

export interface GenreEvidence {
  /** In plain words, such as `"said"`, `words ending in "ing"` or `many question marks`. */
  feature: string;
  /** What it adds to the log-odds of the genre against the average other genre. */
  weight: number;
}

const PIECES_OF_EVIDENCE = 6;

const quoted = (text: string): string => (text === '"' ? `'"'` : `"${text}"`);

export function describeFeature(name: string): string {
  const text = name.slice(1);
  switch (blockOfName(name)) {
    case WORD_PART:
      return text.endsWith('-')
        ? `words starting with ${quoted(text.slice(0, -1))}`
        : `words ending in ${quoted(text.slice(1))}`;
    case PATTERN:
      return text
        .split(PATTERN_SEPARATOR)
        .map((part) => ((SHAPES as readonly string[]).includes(part) ? part : quoted(part)))
        .join(' then ');
    case OPENING:
      return `${quoted(text)} near the start`;
    default:
      return quoted(text);
  }
}

/** Names what speaks most for one genre in a document's vector. The topics' share is handed back to their words. */
export function findEvidence(
  model: TaggerModel,
  genre: number,
  sparse: SparseVector,
  encoder: DenseEncoder,
): GenreEvidence[] {
  const { genres, weights, topics, sharpness } = model;
  const advantage = (table: Float32Array, row: number): number => {
    let total = 0;
    for (let other = 0; other < genres.length; other++) total += table[row * genres.length + other];
    return (sharpness * (genres.length * table[row * genres.length + genre] - total)) / (genres.length - 1);
  };
  const ofTopics = Array.from(
    { length: topics.dimensions },
    (_, topic) => encoder.topicScale * advantage(weights.dense, STYLE_MEASURES + topic),
  );
  const names = new Vocabulary(model.weighting.features);
  const candidates: { weight: number; describe: () => string }[] = [];
  for (let at = sparse.start; at < sparse.end; at++) {
    const feature = sparse.features[at];
    let perUnit = advantage(weights.sparse, feature);
    if (feature * topics.dimensions < topics.loadings.length) {
      for (const [topic, weight] of ofTopics.entries()) {
        perUnit += weight * topics.loadings[feature * topics.dimensions + topic];
      }
    }
    candidates.push({ weight: perUnit * sparse.values[at], describe: () => describeFeature(names.wordOf(feature)) });
  }
  for (const [measure, [low, high]] of STYLE_PHRASES.entries()) {
    const value = encoder.vector.values[measure];
    candidates.push({ weight: value * advantage(weights.dense, measure), describe: () => (value < 0 ? low : high) });
  }
  return candidates
    .filter(({ weight }) => weight > 0)
    .sort((first, second) => second.weight - first.weight)
    .slice(0, PIECES_OF_EVIDENCE)
    .map(({ weight, describe }) => ({ feature: describe(), weight: Number(weight.toPrecision(3)) }));
}
