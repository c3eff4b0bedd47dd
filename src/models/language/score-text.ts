import { END, type NgramData, UNKNOWN } from './ngram-data.js';
import { NgramModel } from './ngram-model.js';

/** Sums of natural logarithms, but `lines` are in base 10. */
export interface TextScores {
  lines: number[];
  total: number;
  oov: number;
  oovTotal: number;
}

/** `text` is from `markSentences`. */
export function scoreSentences(data: NgramData, text: Int32Array): TextScores {
  const model = new NgramModel(data);
  const scores: TextScores = { lines: [], total: 0, oov: 0, oovTotal: 0 };
  for (let at = 1; at < text.length; at++) {
    let sum = 0;
    for (let state = model.beginState; text[at] !== END; state = model.nextState) {
      const score = model.scoreSymbol(state, text[++at]);
      sum += score;
      if (text[at] !== UNKNOWN) continue;
      scores.oov++;
      scores.oovTotal += score;
    }
    scores.total += sum;
    scores.lines.push(sum * Math.LOG10E);
  }
  return scores;
}
