import type { LanguageModel } from '../language-model.js';

/** A model of word classes, asked about words. Few classes let it see much further back than a word model. */
export class ClassModel implements LanguageModel {
  readonly beginState: number;
  readonly emptyState: number;
  nextState = 0;

  constructor(
    private readonly classes: LanguageModel,
    private readonly classOf: Int32Array,
    /** Most unknown words are names, and one class holds those. */
    private readonly unknownClass: number,
  ) {
    this.beginState = classes.beginState;
    this.emptyState = classes.emptyState;
  }

  score(state: number, word: number): number {
    const score = this.classes.score(
      state,
      word < 0 || word >= this.classOf.length ? this.unknownClass : this.classOf[word],
    );
    this.nextState = this.classes.nextState;
    return score;
  }

  scoreEnd(state: number): number {
    return this.classes.scoreEnd(state);
  }
}
