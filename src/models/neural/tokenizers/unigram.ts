import { PairMap } from '../../../core/pair-map.js';

/** The parts of a `tokenizer.json` that are read here. Only a unigram model has an `unk_id`. */
export interface Definition {
  added_tokens: { id: number; content: string; special: boolean }[];
  model: UnigramModel & { byte_fallback?: boolean };
}

interface UnigramModel {
  /** Each piece with its log probability, by id. */
  vocab: [string, number][];
  unk_id: number;
}

/** SentencePiece scores an unknown character this far below the rarest piece. */
const UNKNOWN_PENALTY = 10;
const ROOT = 0;

/**
 * Returns a function that adds the likeliest pieces of a word to `ids`; markers never match text. It gives what
 * `@huggingface/tokenizers` gives, whose search would take longer than all the rest of building a list.
 */
export function unigramSplitter(model: UnigramModel, markers: Set<number>): (word: string, ids: number[]) => void {
  const { vocab, unk_id: unknown } = model;
  // A trie of the pieces: edge n leads to node n + 1.
  const edges = new PairMap();
  const pieceAt = [-1];
  for (const [id, [piece]] of vocab.entries()) {
    if (markers.has(id)) continue;
    let node = ROOT;
    for (let at = 0; at < piece.length; at++) {
      node = edges.add(node, piece.charCodeAt(at)) + 1;
      if (node === pieceAt.length) pieceAt.push(-1);
    }
    pieceAt[node] = id;
  }
  const scores = Float64Array.from(vocab, ([, score]) => score);
  scores[unknown] = scores.reduce((least, score) => Math.min(least, score)) - UNKNOWN_PENALTY;

  // By position: the score of the best split that ends there, its last piece, and where that piece starts.
  const best: number[] = [0];
  const lastPiece: number[] = [0];
  const lastStart: number[] = [0];
  const offer = (start: number, end: number, piece: number): void => {
    if (best[start] + scores[piece] <= best[end]) return;
    best[end] = best[start] + scores[piece];
    lastPiece[end] = piece;
    lastStart[end] = start;
  };
  return (word, ids) => {
    for (let end = 1; end <= word.length; end++) {
      best[end] = Number.NEGATIVE_INFINITY;
      lastPiece[end] = lastStart[end] = 0;
    }
    for (let start = 0, next = 0; start < word.length; start = next) {
      next = start + ((word.codePointAt(start) as number) > 0xffff ? 2 : 1);
      let isKnown = false;
      for (let end = start + 1, node = ROOT; end <= word.length; end++) {
        node = edges.find(node, word.charCodeAt(end - 1)) + 1;
        if (node === ROOT) break;
        if (pieceAt[node] < 0) continue;
        offer(start, end, pieceAt[node]);
        isKnown ||= end === next;
      }
      if (!isKnown) offer(start, next, unknown);
    }
    const backwards: number[] = [];
    for (let end = word.length; end > 0; end = lastStart[end]) {
      if (lastPiece[end] !== unknown || backwards.at(-1) !== unknown) backwards.push(lastPiece[end]);
    }
    while (backwards.length > 0) ids.push(backwards.pop() as number);
  };
}
