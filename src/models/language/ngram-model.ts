import type { LanguageModel } from './language-model.js';
import { BEGIN, END, findChild, type NgramData, ROOT, stateAfter, symbolOf } from './ngram-data.js';

/** Scores words with a back-off model. A state is the number of an n-gram. */
export class NgramModel implements LanguageModel {
  readonly beginState: number;
  readonly emptyState: number = ROOT;
  nextState: number = ROOT;
  /** The longest n-gram that matched in the last call. */
  match: number = ROOT;

  constructor(readonly data: NgramData) {
    this.beginState = stateAfter(data, BEGIN);
  }

  score(state: number, word: number): number {
    return this.scoreSymbol(state, symbolOf(this.data, word));
  }

  scoreEnd(state: number): number {
    return this.scoreSymbol(state, END);
  }

  scoreSymbol(state: number, symbol: number): number {
    const data = this.data;
    let backoff = 0;
    let match = symbol;
    for (let context = state; context !== ROOT; context = data.suffix[context]) {
      const child = findChild(data, context, symbol);
      if (child !== 0) {
        match = child;
        break;
      }
      backoff += data.logBackoff[context];
    }
    this.match = match;
    this.nextState = stateAfter(data, match);
    return backoff + data.logProbability[match];
  }
}
