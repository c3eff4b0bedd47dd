import type { Recipe } from '../backends/phrase/methods.js';
import { checkLists, checkOptions, NAME, wholeNumber } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { collect } from '../core/read.js';
import type { MarkedLines } from '../formats/marks.js';
import { isMosesConfig } from '../moses/config.js';
import { withProject } from '../project/database/project.js';
import { getSystem } from '../project/database/systems.js';
import { type Batches, Engine, type LineTranslation, type TranslatedPassage, type TranslateOptions } from './engine.js';
import { Memory } from './recall/memory.js';
import { phraseSystem, projectSystem, type System } from './system.js';

export interface OpenSystemOptions extends CommonOptions {
  /** Defaults to the project's default system. */
  system?: string;
  /** Hypotheses kept at each step of the search. Defaults to 10, or 2 for a steered system; more is slower and a little better. */
  beam?: number;
}

async function readSystem(path: string, options: OpenSystemOptions): Promise<System> {
  if (await isMosesConfig(path)) {
    if ((options.system ?? options.beam) !== undefined)
      throw new UsageError('--system and --beam go with a project, not with a moses.ini');
    return phraseSystem(await (await import('../moses/system.js')).loadMosesSystem(path, options));
  }
  return withProject(path, {}, async (project) => {
    const stored = getSystem<Recipe>(project, options.system);
    return { ...(await projectSystem(project, stored, options)), memory: await Memory.open(project, options) };
  });
}

/** Starts an engine on a project's system, or on the one that a `moses.ini` describes. */
export async function openSystem(path: string, options: OpenSystemOptions = {}): Promise<Engine> {
  checkOptions(options, { system: NAME, beam: wholeNumber(1, 1000) });
  const read = (): Promise<System> => readSystem(path, options);
  return new Engine(await read(), options, read);
}

/** Stops an engine's threads and frees its models. One that is left open does not keep the process alive. */
export const closeSystem = (system: Engine): Promise<void> => system.close();

/** Translates a stream of lines in order, in flat memory. Each document, or window of unmarked lines, is adapted to. */
export function translateStream(
  system: Engine,
  batches: Batches,
  options: TranslateOptions = {},
): AsyncGenerator<TranslatedPassage[]> {
  return system.translate(batches, options);
}

/** Translates lines held in memory: one result for each. */
export async function translateLines(
  system: Engine,
  lines: string[],
  options: TranslateOptions & Pick<MarkedLines, 'marks'> = {},
): Promise<LineTranslation[]> {
  checkLists({ lines });
  const { marks } = options;
  if (marks && marks.length !== lines.length)
    throw new UsageError(`there are ${marks.length} document marks for ${lines.length} lines`);
  return (await collect(system.translate([{ lines, marks }], options))).flatMap(({ translations }) => translations);
}
