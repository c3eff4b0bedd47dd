import type { PieceTokenizer } from '../../../models/neural/tokenizers/tokenizer.js';
import type { LogitsProcessor } from './beam-search.js';

/** The ways to write one thing that a translation must hold, in pieces. */
export type Spellings = number[][];

const JOINER = '(';

/** After a space, straight after a bracket or quote, and at the start of a sentence. */
export function spellingsOf(text: string, { idsOf }: PieceTokenizer): Spellings {
  const [joiner, joined] = [idsOf(JOINER), idsOf(JOINER + text)];
  const unspaced = joiner.every((id, at) => id === joined[at]) ? [joined.slice(joiner.length)] : [];
  const capitalized = text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  return [idsOf(text), ...unspaced, ...(capitalized === text ? [] : [idsOf(capitalized)])];
}

const matchesAt = (written: number[], start: number, spelling: number[], length: number): boolean =>
  start >= 0 && spelling.every((id, at) => at >= length || written[start + at] === id);

/** How many pieces of a spelling end what is written, short of all. */
function begun(written: number[], spelling: number[]): number {
  let length = spelling.length - 1;
  while (length > 0 && !matchesAt(written, written.length - length, spelling, length)) length--;
  return length;
}

/** Keeps a hypothesis from ending until it holds each of these, and offers the pieces that lead there. */
export function required(demands: Spellings[], end: number): LogitsProcessor {
  // Each stretch of the translation meets one demand, and the longest have the first pick.
  const longestFirst = demands.toSorted((one, other) => other[0].length - one[0].length);
  const unmet = (written: number[]): { open: Spellings[]; rest: number[] } => {
    const rest = [...written];
    const open = longestFirst.filter((spellings) => {
      for (const spelling of spellings) {
        const start = rest.findIndex((id, at) => id === spelling[0] && matchesAt(rest, at, spelling, spelling.length));
        if (start >= 0) return !rest.fill(-1, start, start + spelling.length);
      }
      return true;
    });
    return { open, rest };
  };
  return {
    process({ written, model, choices }) {
      const { open, rest } = unmet(written);
      if (open.length > 0) choices.delete(end);
      for (const spelling of open.flat()) {
        const next = spelling[begun(rest, spelling)];
        if (!choices.has(next)) choices.set(next, model.of(next));
      }
    },
    progress(written) {
      const { open, rest } = unmet(written);
      const shares = open.flat().map((spelling) => begun(rest, spelling) / spelling.length);
      return demands.length - open.length + Math.max(0, ...shares);
    },
  };
}
