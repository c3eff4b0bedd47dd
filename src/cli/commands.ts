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

/**
 * The names that each group adds, in the order of `--help`. To keep start-up short, only the group of the command
 * that runs is set up, and it imports its library code only then.
 */
export const COMMAND_GROUPS: [names: string[], add: (program: Command) => void][] = [
  [['import', 'train', 'info', 'export-corpus', 'remove-corpus'], addProjectCommands],
  [['build', 'adapt', 'translate', 'export'], addTranslateCommands],
  [['demo', 'experiment', 'select', 'adapt-table'], addStudyCommands],
  [['selftrain', 'worker'], addSelftrainCommands],
  [['tag', 'learn-genres'], addGenreCommands],
  [['features', 'topics'], addFeatureCommands],
  [['consistency'], addConsistencyCommands],
  [['score', 'rerank'], addScoreCommands],
  [['convert'], addFormatCommands],
  [['align'], addAlignCommands],
  [['lm'], addLanguageModelCommands],
  [['shortlist', 'neural'], addNeuralCommands],
];

/** Adds the group that has the command `name`, or every group if there is no such command. */
export function addCommandsFor(program: Command, name?: string): void {
  const own = COMMAND_GROUPS.filter(([names]) => name !== undefined && names.includes(name));
  for (const [, add] of own.length > 0 ? own : COMMAND_GROUPS) add(program);
}
