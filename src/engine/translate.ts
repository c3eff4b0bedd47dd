import { loadSystem, warnOfUntrainedText } from '../backends/phrase/load-system.js';
import type { Recipe } from '../backends/phrase/methods.js';
import { DEFAULT_BEAM, type LoadedSystem, searchOfWidth } from '../backends/phrase/system.js';
import { UsageError } from '../core/errors.js';
import { type CommonOptions, type QueueOptions, silentReporter } from '../core/options.js';
import { peek } from '../core/peek.js';
import { openPoolFor } from '../core/queue/choice.js';
import { collect } from '../core/read.js';
import { mapInOrder, threadCount } from '../core/threads/pool.js';
import type { MarkedLines } from '../formats/marks.js';
import { LONGEST_LINE, type Passage, shardPassages, WINDOW_NOTE } from '../formats/passages.js';
import { isMosesConfig } from '../moses/config.js';
import { withProject } from '../project/database/project.js';
import { getSystem } from '../project/database/systems.js';
import translateTask, { type LineTranslation, type TranslationRequest } from './translate.task.js';

export interface OpenSystemOptions extends CommonOptions {
  /** Defaults to the project's default system. */
  system?: string;
  /** Hypotheses kept at each step of the search. Defaults to 10; more is slower and a little better. */
  beam?: number;
}

export interface TranslateOptions extends CommonOptions, QueueOptions, TranslationRequest {}

export interface TranslatedPassage extends Passage {
  translations: LineTranslation[];
}

/** Loads a project's system, or the one that a `moses.ini` describes. */
export async function openSystem(path: string, options: OpenSystemOptions = {}): Promise<LoadedSystem> {
  if (await isMosesConfig(path)) {
    if ((options.system ?? options.beam) !== undefined)
      throw new UsageError('--system and --beam go with a project, not with a moses.ini');
    return (await import('../moses/system.js')).loadMosesSystem(path, options);
  }
  return withProject(path, {}, async (project) => {
    const system = getSystem<Recipe>(project, options.system);
    warnOfUntrainedText(project, options);
    return { ...(await loadSystem(project, system, options)), search: searchOfWidth(options.beam ?? DEFAULT_BEAM) };
  });
}

/** A thread compiles the decoder for itself, which it repays only over a few shards. */
const SHARDS_PER_THREAD = 2;

/** Translates a stream of lines in order, in flat memory. Each document, or window of unmarked lines, is adapted to. */
export async function* translateStream(
  system: LoadedSystem,
  batches: AsyncIterable<MarkedLines> | Iterable<MarkedLines>,
  { nBest, rerank, details, terms, threads, queue, reporter = silentReporter }: TranslateOptions = {},
): AsyncGenerator<TranslatedPassage[]> {
  // Threads beyond the processors would add memory and nothing else.
  const most = Math.min(threadCount(threads), threadCount());
  const { head, all } = await peek(shardPassages(batches), most * SHARDS_PER_THREAD, () => 1);
  const context = { system, request: { nBest, rerank, details, terms } };
  const useful = Math.floor(head.length / SHARDS_PER_THREAD);
  const pool = await openPoolFor(translateTask, context, { threads: useful, queue, reporter });
  const stage = reporter.stage('Translating lines');
  const withSources = {
    ...pool,
    get size(): number {
      return pool.size;
    },
    run: async (shard: Passage[]) =>
      (await pool.run(shard)).map((translations, at) => ({ ...shard[at], translations })),
  };
  let windows = 0;
  let linesDone = 0;
  try {
    for await (const passages of mapInOrder(withSources, all)) {
      for (const { lines, mark } of passages) {
        if (!mark) windows++;
        for (const line of lines) {
          linesDone++;
          if (line.length > LONGEST_LINE)
            reporter.warn(`line ${linesDone} has over ${LONGEST_LINE} characters, so it was translated in pieces`);
        }
        stage.advance(lines.length);
      }
      yield passages;
    }
  } finally {
    await pool.close();
  }
  stage.done();
  if (windows > 1 && system.genreAxes) reporter.note(WINDOW_NOTE);
}

/** Translates lines held in memory: one result for each. */
export async function translateLines(
  system: LoadedSystem,
  lines: string[],
  options: TranslateOptions & Pick<MarkedLines, 'marks'> = {},
): Promise<LineTranslation[]> {
  const { marks } = options;
  if (marks && marks.length !== lines.length)
    throw new UsageError(`there are ${marks.length} document marks for ${lines.length} lines`);
  return (await collect(translateStream(system, [{ lines, marks }], options))).flatMap(
    ({ translations }) => translations,
  );
}
