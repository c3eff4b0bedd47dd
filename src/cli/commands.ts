import type { Command } from 'commander';
import { addAlignCommands } from './align.js';
import { addCheckCommands } from './check.js';
import { addConsistencyCommands } from './consistency.js';
import { addExperimentCommands } from './experiment.js';
import { addFeatureCommands } from './features.js';
import { addFormatCommands } from './formats.js';
import { addGenreCommands } from './genre.js';
import { addLanguageModelCommands } from './lm.js';
import { addNeuralCommands } from './neural.js';
import { addProjectCommands } from './project.js';
import { addScoreCommands } from './score.js';
import { addSelftrainCommands } from './selftrain.js';
import { addServeCommand } from './serve.js';
import { addTranslateCommands } from './translate.js';

/** In the order of `--help`. A command imports its library code only when it runs, which keeps start-up short. */
export function addCommands(program: Command): void {
  addProjectCommands(program);
  addTranslateCommands(program);
  addServeCommand(program);
  addExperimentCommands(program);
  addSelftrainCommands(program);
  addGenreCommands(program);
  addFeatureCommands(program);
  addCheckCommands(program);
  addConsistencyCommands(program);
  addScoreCommands(program);
  addFormatCommands(program);
  addAlignCommands(program);
  addLanguageModelCommands(program);
  addNeuralCommands(program);
}
