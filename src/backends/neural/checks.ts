import { type Checks, NAME, numberIn, oneOf, PATH, required, wholeNumber } from '../../core/checks.js';
import type { NeuralSystem } from './backend.js';

export const MAX_BEAM = 100;
export const NEURAL_CHECKS: Checks<NeuralSystem> = {
  model: required(NAME),
  dtype: oneOf(['fp32', 'q8']),
  beam: wholeNumber(1, MAX_BEAM),
  lengthPenalty: numberIn(0, 5),
  shortlist: PATH,
  first: wholeNumber(0),
  best: wholeNumber(0),
  threshold: numberIn(0, 1),
};
