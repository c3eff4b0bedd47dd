import type { PieceTokenizer } from '../../../models/neural/tokenizers/tokenizer.js';

/** Bounds the memory of remembered words. */
const MOST_WORDS = 200_000;

/** Splits text into pieces, asking the tokeniser once for each distinct word. */
export function wordSplitter({ idsOf }: PieceTokenizer): (text: string) => number[] {
  const known = new Map<string, number[]>();
  return (text) => {
    if (known.size > MOST_WORDS) known.clear();
    const pieces: number[] = [];
    for (const word of text.split(' ')) {
      let own = known.get(word);
      if (!own) {
        own = idsOf(word);
        known.set(word, own);
      }
      for (const piece of own) pieces.push(piece);
    }
    return pieces;
  };
}
