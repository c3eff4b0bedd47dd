import type { Command } from 'commander';
import { addAlignCommands } from './align.js';
import { addConsistencyCommands } from './consistency.js';
import { addFeatureCommands } from './features.js';
import { addFormatCommands } from './formats.js';
import { addGenreCommands } from './genre.js';
import { addLanguageModelCommands } from './lm.js';
import { addNeuralCommands } from './neural.js';
import { addProjectCommands } from './project.js';
import { addScoreCommands } from './score.js';
import { addSelftrainCommands } from './selftrain.js';
import { addStudyCommands } from './study.js';
import { addTranslateCommands } from './translate.js';

/** In the order of `--help`. Each group imports its library code only when a command runs, to keep start-up short. */
export const COMMAND_GROUPS: ((program: Command) => void)[] = [
  addProjectCommands,
  addTranslateCommands,
  addStudyCommands,
  addSelftrainCommands,
  addGenreCommands,
  addFeatureCommands,
  addConsistencyCommands,
  addScoreCommands,
  addFormatCommands,
  addAlignCommands,
  addLanguageModelCommands,
  addNeuralCommands,
];
