import { maxBy } from '../../core/collections.js';
import type { TokenText } from './words.js';

/** Tokens of the source and of a translation that say the same thing. Ends are exclusive. */
export interface Piece {
  sourceStart: number;
  sourceEnd: number;
  targetStart: number;
  targetEnd: number;
}

/** Sentences taken from each side, and the cost of doing so. */
const PAIRINGS = [
  { source: 1, target: 1, cost: 0 },
  { source: 1, target: 2, cost: 0.25 },
  { source: 2, target: 1, cost: 0.25 },
];
const HIGHEST_COST = 0.45;
/** Added to both lengths, since short sentences vary more. */
const LENGTH_SLACK = 6;
const SHORTEST_SENTENCE = 4;

/** The first token of each sentence of a line, and then the line's end. */
function sentenceStarts(text: TokenText, line: number): number[] {
  const starts = [text.lineStarts[line]];
  const end = text.lineStarts[line + 1];
  for (let token = starts[0]; token + SHORTEST_SENTENCE < end; token++) {
    if (text.wordAt(token).endsSentence && token + 1 - starts[starts.length - 1] >= SHORTEST_SENTENCE) {
      starts.push(token + 1);
    }
  }
  return [...starts, end];
}

/** Cuts paragraphs into sentences for as long as their lengths agree. Short pieces align better and sooner. */
export function piecesOf(source: TokenText, target: TokenText): Piece[] {
  const pieces: Piece[] = [];
  for (const line of source.lines.keys()) {
    let [from, to] = [0, 0];
    const [sources, targets] = [sentenceStarts(source, line), sentenceStarts(target, line)];
    const [lastSource, lastTarget] = [sources.length - 1, targets.length - 1];
    const ratio = (targets[lastTarget] - targets[0]) / (sources[lastSource] - sources[0]);
    const costOf = (pairing: (typeof PAIRINGS)[number]): number => {
      if (from + pairing.source >= lastSource || to + pairing.target >= lastTarget) return Number.POSITIVE_INFINITY;
      const expected = (sources[from + pairing.source] - sources[from]) * ratio + LENGTH_SLACK;
      const leftOver = lastSource - from - pairing.source - (lastTarget - to - pairing.target);
      const isUneven = Math.abs(leftOver) >= Math.abs(lastSource - from - (lastTarget - to)) && leftOver !== 0;
      const found = targets[to + pairing.target] - targets[to] + LENGTH_SLACK;
      return Math.abs(Math.log(found / expected)) + (isUneven ? pairing.cost + 0.2 : 0);
    };
    const cutAt = (nextSource: number, nextTarget: number): void => {
      const [sourceEnd, targetEnd] = [sources[nextSource], targets[nextTarget]];
      pieces.push({ sourceStart: sources[from], sourceEnd, targetStart: targets[to], targetEnd });
      [from, to] = [nextSource, nextTarget];
    };
    for (;;) {
      const best = maxBy(PAIRINGS, (pairing) => -costOf(pairing));
      if (!(costOf(best) <= HIGHEST_COST)) break;
      cutAt(from + best.source, to + best.target);
    }
    cutAt(lastSource, lastTarget);
  }
  return pieces;
}
