import type { AlignedText } from './aligned-text.js';
import type { Counterpart } from './counterpart.js';
import { isSameWord } from './same-word.js';

const STEPS = [1, -1, 2, -2];
const CONFIDENCE = 0.75;

/**
 * Where a rendering has two words, as `mot de passe` has, the uses in which another word stands for the second.
 * `uses` are those of the first, and are moved to the second where that is there.
 */
export function splitByCompanion(text: AlignedText, uses: Counterpart[]): [Counterpart[], Counterpart[]] | undefined {
  const { target, cooccurrence } = text;
  if (uses.length < 3) return undefined;
  for (const step of STEPS) {
    const moved = uses.map((use) => ({ ...use, token: use.token + step }));
    const words = uses.map(({ token }) => target.neighbour(token, step));
    // One of the first two is the usual word, if any is.
    for (const usual of new Set(words.slice(0, 2))) {
      if (!usual?.isContent) continue;
      const kept = moved.filter((_, at) => words[at]?.lemma === usual.lemma);
      if (kept.length < Math.max(2, (2 * uses.length) / 3)) continue;
      const changed = moved.filter(
        ({ from, token }, at) =>
          words[at]?.isContent &&
          !target.wordsIn(target.lineOf[token]).some((word) => isSameWord(word, usual)) &&
          !cooccurrence.belongsToAnother(from, token),
      );
      if (changed.length === 0 || kept.some(({ from, token }) => cooccurrence.belongsToAnother(from, token))) continue;
      return [kept, changed.map((use) => ({ ...use, confidence: CONFIDENCE }))];
    }
  }
  return undefined;
}
