import { LONGEST_LINE } from '../../formats/passages.js';
import type { Draft } from '../backend.js';

const ENDS_UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}。！？，、]$/u;

/** A space follows a piece, unless the cut fell inside a word or the translation is in a script that has no spaces. */
const spaceAfter = (source: string, text: string, isTokenized: boolean): string =>
  (/\s$/.test(source) || ENDS_UNSPACED.test(source)) && (isTokenized || !ENDS_UNSPACED.test(text)) ? ' ' : '';

/** A line that was cut has one candidate and no details. */
export function joinPieces(sources: string[], parts: Draft[], isTokenized: boolean): Draft {
  const text = parts
    .map((part, at) => part.text + spaceAfter(sources[at], part.text, isTokenized))
    .join('')
    .trim();
  const score = parts.reduce((sum, part) => sum + part.score, 0);
  const features = parts[0].candidates?.[0].features.map((_, at) =>
    parts.reduce((sum, part) => sum + (part.candidates?.[0].features[at] ?? 0), 0),
  );
  return {
    text,
    score,
    confidence: Math.min(...parts.map(({ confidence = 0 }) => confidence)),
    candidates: features && [{ text, features, score }],
    explanations: parts[0].explanations && parts.flatMap(({ explanations = [] }) => explanations),
    warnings: [`has over ${LONGEST_LINE} characters, so it was translated in pieces`],
  };
}
