import { join } from 'node:path';
import type { Recipe } from '../../backends/phrase/methods.js';
import { checkLists, checkOptions, FILE, listOf, NAME, PATHS, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { writeOutput } from '../../core/write.js';
import type { SteeredRecipe } from '../../engine/system.js';
import { adaptOpenProject } from '../../engine/systems/adapt.js';
import { corpusFiles } from '../../formats/corpus.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { DATABASE_FILE, type Project, SELFTRAIN_INPUT_FILE, withProject } from '../../project/database/project.js';
import { defaultSystemName, getSystem, listSystems } from '../../project/database/systems.js';
import { readDevSet } from '../../project/dev/held-out.js';
import { passagesOf } from '../../project/dev/sets.js';
import { devSetsFor } from '../../project/dev/tuning-text.js';
import { trainOpenProject } from '../../project/training/train.js';
import { Job } from './job.js';
import { DEFAULT_NAME, type SelftrainOptions } from './options.js';
import { SourceText } from './source-text.js';
import type { SelftrainSummary } from './summary.js';
import { type System, Trials } from './trials.js';

/** A self-trained system stands for the one it came from, so that running a job again gives the same result. */
function startingSystem(project: Project, { system, name = DEFAULT_NAME }: SelftrainOptions): System {
  const named = getSystem<Recipe>(project, system);
  const start = named.recipe.automatic ? getSystem<Recipe>(project, named.recipe.automatic.origin) : named;
  if (listSystems<Recipe>(project).some((other) => other.name === name && !other.recipe.automatic)) {
    throw new UsageError(`the system "${name}" was not made by selftrain; choose another --name`);
  }
  // The pupil is always a phrase system.
  const { steering, chat, ...recipe }: SteeredRecipe = start.recipe;
  return steering || chat ? { ...start, method: 'document', recipe } : start;
}

async function guardInputs(
  project: Project,
  paths: string[],
  { report, docs, dev = [] }: SelftrainOptions,
): Promise<void> {
  const { source: from, target: to } = project.languages;
  const inputs = [join(project.folder, DATABASE_FILE), docs ?? '-', ...paths];
  for (const path of dev) inputs.push(...(await corpusFiles(path, { from, to })));
  await refuseOverwrite([report ?? '-'], inputs);
}

async function selftrainOn(project: Project, paths: string[], options: SelftrainOptions): Promise<SelftrainSummary> {
  const { threads, seed, reporter, tuningRounds } = options;
  const tuning = { threads, seed, reporter, rounds: tuningRounds };
  // Holding documents out now would change the training under the project's systems.
  if (!options.dev?.length && readDevSet(project).length === 0) {
    throw new UsageError('the project has no held-out documents; name a dev set with --dev');
  }
  await guardInputs(project, paths, options);
  const hasSystem = options.system !== undefined || defaultSystemName(project) !== undefined;
  const given = hasSystem ? startingSystem(project, options) : undefined;
  const teacher = options.teacher === undefined ? undefined : getSystem<Recipe>(project, options.teacher);
  const dev = await devSetsFor(project, options.dev, options);
  const text = new SourceText(join(project.folder, SELFTRAIN_INPUT_FILE));
  const job = new Job(project, text, new Trials(project, dev.sets, tuning), options);
  try {
    const devLines = passagesOf(dev.sets).flatMap(({ lines }) => lines);
    await text.read(project, paths, devLines, options);
    await (given ? trainOpenProject(project, { threads, reporter }) : adaptOpenProject(project, dev, tuning));
    return await job.run(given ?? startingSystem(project, options), teacher);
  } finally {
    job.close();
    text.close();
  }
}

/**
 * Lightly-supervised training (Schwenk 2008): translates source-language text and trains on the best of it. The
 * project gains a system only at the very end, and only if that is better on the dev text. Run again, it resumes.
 */
export async function selftrainProject(
  folder: string,
  files: string[],
  options: SelftrainOptions = {},
): Promise<SelftrainSummary> {
  checkLists({ files });
  checkOptions(options, {
    dev: PATHS,
    name: NAME,
    teacher: NAME,
    words: listOf(wholeNumber(1)),
    rounds: wholeNumber(1, 100),
    tuningRounds: wholeNumber(1, 100),
    report: FILE,
  });
  const { docs, report, queue } = options;
  if (options.teacher !== undefined && (options.rounds ?? 1) > 1)
    throw new UsageError('a teacher says the same in every round, so --rounds does not go with it');
  if (docs !== undefined && files.length > 1) throw new UsageError('--docs describes the lines of one text file');
  if (queue !== undefined) {
    const { connectToQueue } = await import('../../core/queue/server.js');
    (await connectToQueue(queue, silentReporter)).client.disconnect();
  }
  const paths = files.length > 0 ? files : ['-'];
  const summary = await withProject(folder, { write: true }, (project) => selftrainOn(project, paths, options));
  if (report !== undefined) {
    const { renderSelftrainPage } = await import('./page.js');
    const { trialTable, verdictOf } = await import('./summary.js');
    await writeOutput(report, [renderSelftrainPage(summary, trialTable(summary), verdictOf(summary))]);
  }
  return summary;
}
