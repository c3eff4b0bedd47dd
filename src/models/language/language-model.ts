/**
 * What the decoder sees of a language model. A state is one integer that holds only context that can still matter,
 * so hypotheses with equal states recombine. Words are ids of the target vocabulary; any other id is an unknown word.
 */
export interface LanguageModel {
  /** The state at the start of a sentence. */
  readonly beginState: number;
  /** The state with no context, for estimating a phrase on its own. */
  readonly emptyState: number;
  /** The state after the last call to `score`. */
  readonly nextState: number;
  /** For a model that is adapted to a text: the model it was adapted from, and what that gave in the last call. */
  readonly background?: LanguageModel;
  readonly backgroundScore?: number;
  /** ln p(word | state). */
  score(state: number, word: number): number;
  /** ln p(end of sentence | state). */
  scoreEnd(state: number): number;
}
