import { type Rows, rowCount } from '../../core/rows.js';
import { BEGIN, END, type NgramData, UNKNOWN } from './ngram-data.js';
import { NgramModel } from './ngram-model.js';

/** The symbols of all sentences end to end, each between its two markers. */
export function markSentences(sentences: Rows, symbolOfWord: Int32Array): Int32Array {
  const { values, starts } = sentences;
  const text = new Int32Array(values.length + 2 * rowCount(sentences));
  for (let sentence = 0, to = 0; sentence < rowCount(sentences); sentence++) {
    text[to++] = BEGIN;
    for (let at = starts[sentence]; at < starts[sentence + 1]; at++) text[to++] = symbolOfWord[values[at]];
    text[to++] = END;
  }
  return text;
}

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
  for (let at = 0; at < text.length; at++) {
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
