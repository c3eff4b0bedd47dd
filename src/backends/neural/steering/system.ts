import type { CommonOptions } from '../../../core/options.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import type { Project } from '../../../project/database/project.js';
import type { NeuralSystem } from '../backend.js';
import { pieceLanguageModel } from './piece-model.js';

export interface SteeringWeights {
  trust: number[];
  gate: number[];
}

/** What a steered system adds to the recipe of its phrase system. */
export interface SteeringRecipe extends Pick<NeuralSystem, 'model' | 'dtype' | 'prefix' | 'beam' | 'lengthPenalty'> {
  weights: SteeringWeights;
  /** The project has nearly every piece of the dev text, so the output layer keeps to those that it has. */
  isShortlisted: boolean;
}

/** A neural model with its own means of being steered, as plain data. */
export interface SteeredSystem extends SteeringRecipe, Pick<NeuralSystem, 'from' | 'to'> {
  ngrams: NgramData;
}

export async function loadSteeredSystem(
  project: Project,
  steering: SteeringRecipe,
  options: CommonOptions,
): Promise<SteeredSystem> {
  const { source: from, target: to } = project.languages;
  return { ...steering, from, to, ngrams: await pieceLanguageModel(project, steering.model, options) };
}
