import { type ChatEndpoint, chatEndpointOf } from '../../backends/chat/endpoint.js';
import type { NeuralSystem } from '../../backends/neural/backend.js';
import { NEURAL_CHECKS } from '../../backends/neural/checks.js';
import { interpolatedModel } from '../../backends/phrase/domains.js';
import { FeatureLayout, type NamedWeights } from '../../backends/phrase/features/layout.js';
import { loadModels, sideData } from '../../backends/phrase/load-system.js';
import {
  DEFAULT_METHOD,
  METHOD_NAMES,
  type MethodName,
  type MethodOptions,
  needsSample,
  type Recipe,
  recipeOf,
} from '../../backends/phrase/methods.js';
import { initialParameters, nameParameters } from '../../backends/phrase/parameters.js';
import type { SystemModels } from '../../backends/phrase/system.js';
import candidatesTask from '../../backends/phrase/tuning/candidates.task.js';
import { CandidateList } from '../../backends/phrase/tuning/pool.js';
import { TUNE_CHECKS, type TuneOptions, tune } from '../../backends/phrase/tuning/tune.js';
import { checkOptions, NAME, oneOf, PATHS } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { mapInOrder, openPool, threadCount } from '../../core/threads/pool.js';
import { genreContext } from '../../genre/vsm/genre-axes.js';
import { learnGenreAxes } from '../../genre/vsm/learn-genre-axes.js';
import type { MixtureFit } from '../../models/language/mix.js';
import { SourceReader } from '../../models/source-line.js';
import { type Project, withProject } from '../../project/database/project.js';
import {
  defaultSystemName,
  getSystem,
  listSystems,
  type StoredSystem,
  saveSystem,
} from '../../project/database/systems.js';
import { type DevPassage, type DevSet, passagesOf } from '../../project/dev/sets.js';
import { devSetsFor, isSeen, projectForTuning, type TuningText } from '../../project/dev/tuning-text.js';
import { trainOpenProject } from '../../project/training/train.js';

export type SystemMethod = MethodName | 'steered' | 'chat';
export const SYSTEM_METHODS: SystemMethod[] = [...METHOD_NAMES, 'steered', 'chat'];

/** A steered or chat system holds a phrase system. */
export const phraseMethodOf = (method: SystemMethod): MethodName =>
  method === 'steered' || method === 'chat' ? DEFAULT_METHOD : method;

/** For the method `steered`. */
export type ModelOptions = Partial<Pick<NeuralSystem, 'model' | 'dtype' | 'prefix' | 'beam' | 'lengthPenalty'>>;

export interface SystemOptions extends MethodOptions, TuneOptions, ModelOptions, Partial<ChatEndpoint> {
  /** Defaults to `document`, with an `endpoint` to `chat`, or else with a `model` to `steered`. */
  method?: SystemMethod;
  /** Defaults to the method's. A system of the same name is replaced. */
  name?: string;
}

export interface AdaptOptions extends SystemOptions {
  /** Corpora to tune on, which count equally. With none, documents are held out while tuning. */
  dev?: string[];
  /** Makes this the system that is used when none is named. A system called `document` is that anyway. */
  default?: boolean;
}

export interface AdaptSummary {
  name: string;
  method: string;
  weights: NamedWeights;
  devLines: number;
  /** Of those, the lines whose source is also in the training text. */
  devLinesInTraining: number;
  /** For `interpolated-lm`: the in-domain model's weight and the perplexity curve. */
  interpolation?: MixtureFit;
}

const methodOf = ({ method, model, endpoint }: SystemOptions): SystemMethod =>
  method ?? (endpoint !== undefined ? 'chat' : model === undefined ? DEFAULT_METHOD : 'steered');

/** Refuses a bad request before any work is done. */
export function checkAdaptOptions(options: AdaptOptions): void {
  checkOptions(options, { ...TUNE_CHECKS, method: oneOf(SYSTEM_METHODS), name: NAME, dev: PATHS });
  const method = methodOf(options);
  const recipe = recipeOf(phraseMethodOf(method), options);
  const { model, dtype, prefix, beam, lengthPenalty } = options;
  if (method === 'chat') chatEndpointOf(options);
  else if ((options.endpoint ?? options.timeout) !== undefined)
    throw new UsageError('--endpoint and --timeout go with the method chat');
  if (method === 'steered') checkOptions({ model, dtype, beam, lengthPenalty }, NEURAL_CHECKS);
  else if (((method === 'chat' ? undefined : model) ?? dtype ?? prefix ?? beam ?? lengthPenalty) !== undefined) {
    throw new UsageError('--model, --dtype, --prefix, --beam and --length-penalty go with the method steered');
  }
  if (options.inDomain !== recipe.inDomain) throw new UsageError(`--in-domain has no meaning for the method ${method}`);
  if (!recipe.vectors && (options.vectors ?? options.side ?? options.similarity) !== undefined) {
    throw new UsageError('--vectors, --side and --similarity go with the method vsm');
  }
}

async function tuneModels(
  models: SystemModels,
  sets: DevSet[],
  tokensOf: (passage: DevPassage) => string[],
  options: TuneOptions,
): Promise<Float64Array> {
  const { size } = new FeatureLayout(models.shape);
  const lists = sets.flatMap((set, number) =>
    passagesOf([set]).flatMap((passage) => {
      const context = genreContext(models.genreAxes, tokensOf(passage));
      return passage.lines.map(() => new CandidateList(number, context, size));
    }),
  );
  const shards = sets.flatMap((set) => set.shards);
  const pool = await openPool(
    candidatesTask,
    models,
    options.rounds === 0 ? 1 : Math.min(threadCount(options.threads), shards.length),
  );
  try {
    const decode = (parameters: Float64Array) =>
      mapInOrder(
        pool,
        shards.map((passages) => ({ passages, parameters })),
      );
    return await tune(lists, initialParameters(models), decode, options);
  } finally {
    await pool.close();
  }
}

async function passageTokenizer(project: Project, options: CommonOptions): Promise<(passage: DevPassage) => string[]> {
  const { preparer } = new SourceReader(await sideData(project, 'source', options));
  return ({ lines }) => lines.flatMap((line) => preparer.prepare(line).tokens);
}

export async function tuneRecipe(
  project: Project,
  recipe: Recipe,
  sets: DevSet[],
  options: TuneOptions,
): Promise<NamedWeights> {
  const models = await loadModels(projectForTuning(project, sets), recipe, options);
  const tuning = sets.some(isSeen) ? { ...options, rounds: 0 } : options;
  return nameParameters(models, await tuneModels(models, sets, await passageTokenizer(project, options), tuning));
}

/** The project's own `document` system backs the model, unless there is none or its tuning is asked for anew. */
async function makeModelSystem(
  project: Project,
  sets: DevSet[],
  options: SystemOptions & { model: string },
): Promise<StoredSystem<Recipe>> {
  if (project.tokenized)
    throw new UsageError(`${project.folder} holds tokenised text, and a neural model needs raw text`);
  const isRetuned = (options.rounds ?? options.optimizer) !== undefined;
  const stored = listSystems<Recipe>(project).find(
    ({ name, method }) => name === method && name === DEFAULT_METHOD && !isRetuned,
  );
  const makeBase = async () => stored ?? makeSystem(project, sets, { ...options, method: DEFAULT_METHOD });
  if (methodOf(options) === 'chat') {
    const { recipe, weights } = await makeBase();
    const chatRecipe = { ...recipe, chat: chatEndpointOf(options) };
    return { name: options.name ?? 'chat', method: 'chat', recipe: chatRecipe, weights };
  }
  const system = await (await import('./steered.js')).withSteering(project, sets, makeBase, options);
  return { ...system, name: options.name ?? 'steered', method: 'steered' };
}

/** Makes and tunes a system on a trained project, without storing it. */
export async function makeSystem(
  project: Project,
  sets: DevSet[],
  options: SystemOptions,
): Promise<StoredSystem<Recipe>> {
  const method = methodOf(options);
  const { name = method, model } = options;
  if ((method === 'steered' || method === 'chat') && model !== undefined)
    return makeModelSystem(project, sets, { ...options, model });
  const recipe = recipeOf(phraseMethodOf(method), options);
  const passages = passagesOf(sets);
  if (needsSample(recipe))
    recipe.sample = passages.map(({ lines, references }) => ({
      source: lines,
      target: references.map(([first]) => first),
    }));
  if (recipe.perDocument) recipe.genreAxes = learnGenreAxes(passages.map(await passageTokenizer(project, options)));
  return { name, method, recipe, weights: await tuneRecipe(project, recipe, sets, options) };
}

/** Makes, tunes and stores a system on a trained project. */
export async function addSystem(
  project: Project,
  { sets, seenLines }: TuningText,
  options: AdaptOptions,
): Promise<AdaptSummary> {
  const system = await makeSystem(project, sets, options);
  const { name, method, weights, recipe } = system;
  // Tuning may have used models without the held-out text. The first translation should not have to build the real ones.
  await loadModels(project, recipe, options);
  saveSystem(project, system, { makeDefault: options.default || name === DEFAULT_METHOD });
  const role =
    defaultSystemName(project) === name
      ? 'the default'
      : `use it with --system ${name}; the default is "${getSystem(project).name}"`;
  options.reporter?.note(`Saved the system "${name}" (${role})`);
  const devLines = passagesOf(sets).reduce((sum, { lines }) => sum + lines.length, 0);
  const interpolation =
    method === 'interpolated-lm' ? (await interpolatedModel(project, recipe, options)).fit : undefined;
  return { name, method, weights, devLines, devLinesInTraining: seenLines, interpolation };
}

/** Trains what is out of date, then adds a system. */
export async function adaptOpenProject(
  project: Project,
  dev: TuningText,
  options: AdaptOptions,
): Promise<AdaptSummary> {
  // The seed here is that of tuning; training keeps the one it was given.
  await trainOpenProject(project, { threads: options.threads, reporter: options.reporter });
  return addSystem(project, dev, options);
}

/** Makes a system by one of the adaptation methods, tunes it and stores it in the project. */
export async function adaptProject(folder: string, options: AdaptOptions = {}): Promise<AdaptSummary> {
  checkAdaptOptions(options);
  return withProject(folder, { write: true }, async (project) =>
    adaptOpenProject(project, await devSetsFor(project, options.dev, options), options),
  );
}
