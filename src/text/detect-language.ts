import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import type { eld } from 'eld/extrasmall';
import { UNDETERMINED_LANGUAGE } from './language.js';

/** The detector reads about 350 bytes. They come from three places, as any one may be a menu or a list of names. */
const PLACES = [1 / 2, 1 / 5, 4 / 5];
const PIECE_LENGTH = 120;
/** The detector is seldom sure of these, though few other languages have their scripts. */
const SELDOM_SURE = ['zh', 'ja', 'hi', 'mr'];

let detector: typeof eld | undefined;

function detect(text: string): ReturnType<typeof eld.detect> {
  // Loading takes a fifth of a second, so it waits for the first call. The package names its files only to `import`.
  detector ??= createRequire(import.meta.url)(fileURLToPath(import.meta.resolve('eld/extrasmall'))).eld as typeof eld;
  const whole = text.trim();
  const pieceAt = (place: number): string => whole.slice(place * (whole.length - PIECE_LENGTH)).slice(0, PIECE_LENGTH);
  return detector.detect(whole.length > PLACES.length * PIECE_LENGTH ? PLACES.map(pieceAt).join(' ') : whole);
}

/** The ISO 639-1 code of one of 60 languages, or `und`. */
export function detectLanguage(text: string): string {
  const result = detect(text);
  return result.isReliable() || SELDOM_SURE.includes(result.language) ? result.language : UNDETERMINED_LANGUAGE;
}

/** Every language that the text may be in, the likeliest first, with a score from 0 to 1. */
export const likelyLanguages = (text: string): { language: string; score: number }[] =>
  Object.entries(detect(text).getScores())
    .map(([language, score]) => ({ language, score }))
    .sort((one, other) => other.score - one.score);
