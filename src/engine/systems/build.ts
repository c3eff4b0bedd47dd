import { checkOptions } from '../../core/checks.js';
import { checkImportOptions, type ImportOptions, importFiles } from '../../project/corpora/import.js';
import { inTransaction } from '../../project/database/database.js';
import { withProject } from '../../project/database/project.js';
import { devSetsFor } from '../../project/dev/tuning-text.js';
import {
  TRAIN_CHECKS,
  type TrainOptions,
  type TrainSummary,
  trainForSystem,
  trainOpenProject,
} from '../../project/training/train.js';
import { type AdaptOptions, type AdaptSummary, addSystem, checkAdaptOptions } from './adapt.js';

export interface BuildOptions extends ImportOptions, TrainOptions, AdaptOptions {}

export interface BuildSummary {
  training: TrainSummary;
  system: AdaptSummary;
}

/** Imports, trains, adapts and tunes. Run again after an interruption, it resumes at the step it was in. */
export async function buildProject(
  folder: string,
  corpora: string[],
  options: BuildOptions = {},
): Promise<BuildSummary> {
  checkImportOptions(corpora, options);
  checkOptions(options, TRAIN_CHECKS);
  checkAdaptOptions(options);
  // An unusable dev set undoes the import too. Once both are accepted the project is closed, so a kill cannot lose them.
  const dev = await withProject(folder, { create: true }, (project) =>
    inTransaction(project.db, async () => {
      await importFiles(project, corpora, options);
      return devSetsFor(project, options.dev, options);
    }),
  );
  return withProject(folder, { write: true }, async (project) => {
    const add = async (): Promise<AdaptSummary> => {
      // The phrase system is tuned anyway, and is of use by itself.
      if (options.model !== undefined)
        await addSystem(project, dev, { ...options, method: 'document', name: undefined });
      const tuning = options.model === undefined ? {} : { rounds: undefined, optimizer: undefined };
      return addSystem(project, dev, { ...options, ...tuning, default: true });
    };
    if (options.method === undefined) return trainForSystem(project, options, add);
    return { training: await trainOpenProject(project, options), system: await add() };
  });
}
