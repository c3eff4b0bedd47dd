import { join } from 'node:path';
import { NEURAL_CHECKS } from '../backends/neural/checks.js';
import { interpolatedModel, modelOfSubset } from '../backends/phrase/domains.js';
import type { NamedWeights } from '../backends/phrase/features/layout.js';
import { sideData } from '../backends/phrase/load-system.js';
import type { MethodOptions, Recipe } from '../backends/phrase/methods.js';
import { metricTokenizer } from '../backends/phrase/tuning/metric-words.js';
import { TUNE_CHECKS, type TuneOptions } from '../backends/phrase/tuning/tune.js';
import { checkOptions, FILE, listOf, NAME, PATH, PATHS, required, wholeNumber } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { DEFAULT_SEED } from '../core/options.js';
import { writeOutput } from '../core/write.js';
import { withEngine } from '../engine/engine.js';
import { projectSystem } from '../engine/system.js';
import { type ModelOptions, makeSystem } from '../engine/systems/adapt.js';
import type { MixtureFit } from '../models/language/mix.js';
import { type Project, withProject } from '../project/database/project.js';
import type { StoredSystem } from '../project/database/systems.js';
import { readDevSet } from '../project/dev/held-out.js';
import { type DevSet, type ParallelSet, passagesOf } from '../project/dev/sets.js';
import { checkTestSet, readTestSets, type TestSetSummary } from '../project/dev/test-sets.js';
import { devSetsFor } from '../project/dev/tuning-text.js';
import { cachedModel } from '../project/training/cache.js';
import { digestOf } from '../project/training/plan.js';
import { trainOpenProject } from '../project/training/train.js';
import type { ScoreResult } from '../quality/scoring/score.js';
import { compareSystems, type SystemComparison } from './compare.js';
import { guardInputs, type SetOutput, translateSet } from './harness.js';
import { parseVariants, type Variant } from './method-list.js';
import { translateWith } from './neural/conditions.js';

export interface ExperimentOptions extends MethodOptions, TuneOptions, ModelOptions {
  /** Corpora to tune on. Defaults to the documents that the project has held out. */
  dev?: string[];
  test: string[];
  /** Such as `all`, `document`, `steered`, `neural`, `vsm:topic+genre:target` or `two-lms:news`. Defaults to baseline, vsm and document. */
  methods?: string[];
  lowercase?: boolean;
  /** How many test sets to resample for significance. Defaults to 1000; 0 tests nothing. */
  samples?: number;
  /** A folder for each system's translation of each set. */
  translations?: string;
  /** An HTML page to write. */
  report?: string;
}

export interface ExperimentSystem extends SystemComparison {
  name: string;
  method: string;
  weights: NamedWeights;
  /** Its weights are those of an earlier run. */
  reused: boolean;
  /** For `interpolated-lm`: the in-domain model's weight and the perplexity curve. */
  interpolation?: MixtureFit;
}

export interface ExperimentResult {
  systems: ExperimentSystem[];
  /** The system that the others are tested against: `baseline`, or else the first. */
  baseline: string;
  testSets: TestSetSummary[];
  signatures: ScoreResult['signatures'];
}

interface Run extends Omit<ExperimentSystem, keyof SystemComparison> {
  outputs: SetOutput[];
}

const SYSTEM_FORMAT = { kind: 'experiment system', version: 1 };
const OUTPUT_FORMAT = { kind: 'experiment output', version: 2 };

function outputOf(
  project: Project,
  system: StoredSystem<Recipe>,
  set: ParallelSet,
  { threads, reporter }: ExperimentOptions,
): Promise<SetOutput> {
  const name = `experiment-output-${digestOf([system, set.lines, set.marks])}`;
  return cachedModel(project, { name, format: OUTPUT_FORMAT }, async () => {
    const loaded = await projectSystem(project, system, { threads, reporter });
    return withEngine(loaded, (engine) => translateSet(engine, set, { threads, reporter }));
  });
}

/** Weights and translations are caches of the training, so a later run finds them and new text drops them. */
async function runVariant(
  project: Project,
  { name, method, recipe, options: own }: Variant,
  sets: { dev: DevSet[]; test: ParallelSet[] },
  options: ExperimentOptions,
): Promise<Run> {
  const { optimizer, rounds, seed = DEFAULT_SEED, reporter, model = '', dtype, prefix, beam, lengthPenalty } = options;
  const neural = { model, dtype, prefix, beam, lengthPenalty };
  if (method === 'neural') {
    const { source: from, target: to } = project.languages;
    const outputs: SetOutput[] = [];
    for (const set of sets.test) outputs.push(await translateWith({ ...options, model, from, to }, set));
    return { name, method, weights: {}, reused: false, outputs };
  }
  const tuning = [optimizer, rounds, seed, ...(method === 'steered' ? [neural] : [])];
  const key = digestOf([recipe, sets.dev.map((set) => passagesOf([set])), ...tuning]);
  let reused = true;
  const system = await cachedModel(project, { name: `experiment-system-${key}`, format: SYSTEM_FORMAT }, () => {
    reused = false;
    reporter?.note(`${name}: tuning`);
    return makeSystem(project, sets.dev, { ...options, ...own, method });
  });
  if (reused) reporter?.note(`${name}: reusing the weights tuned before`);
  const outputs: SetOutput[] = [];
  for (const set of sets.test) outputs.push(await outputOf(project, system, set, options));
  const interpolation =
    method === 'interpolated-lm' ? (await interpolatedModel(project, system.recipe, options)).fit : undefined;
  return { name, method, weights: system.weights, reused, interpolation, outputs };
}

/** Escapes what a file name cannot hold on some system, so that distinct names stay distinct. */
const fileNameOf = (name: string): string => encodeURIComponent(name).replace(/%3A/g, '=').replace(/%2B/g, '+');

const translationPath = (folder: string, system: string, set: string, language: string): string =>
  join(folder, fileNameOf(`${system}.${set}.${language}`));

async function experimentOn(
  project: Project,
  variants: Variant[],
  options: ExperimentOptions,
): Promise<ExperimentResult> {
  const { translations, threads, reporter } = options;
  const { source: from, target: to } = project.languages;
  // Holding documents out now would change the training under the project's own systems.
  if (!options.dev?.length && readDevSet(project).length === 0) {
    throw new UsageError('the project has no held-out documents; name a dev set with --dev');
  }
  const test = await readTestSets(options.test, { ...options, from, to, tokenized: project.tokenized });
  const pathsOf = (system: string): string[] =>
    translations === undefined ? [] : test.map(({ name }) => translationPath(translations, system, name, to));
  await guardInputs(
    project,
    options,
    variants.flatMap(({ name }) => pathsOf(name)),
  );
  const dev = (await devSetsFor(project, options.dev, options)).sets;
  const testSets = test.map((set) => checkTestSet(project, set, dev, options));
  await trainOpenProject(project, { threads, reporter });
  // This refuses an unknown label before anything is tuned.
  for (const { recipe } of variants) {
    if (recipe.inDomain !== undefined) await modelOfSubset(project, recipe, 'in-domain', { threads, reporter });
  }

  const baseline = variants.find(({ method }) => method === 'baseline') ?? variants[0];
  const order = [...new Set([baseline, ...variants])];
  const runs: Run[] = [];
  for (const variant of order) {
    const run = await runVariant(project, variant, { dev, test }, options);
    for (const [at, path] of pathsOf(run.name).entries())
      await writeOutput(path, [`${run.outputs[at].lines.join('\n')}\n`]);
    runs.push(run);
  }
  const tokenizer = metricTokenizer((await sideData(project, 'target', options)).preparation);
  const { comparisons, signatures } = await compareSystems(runs, test, { ...options, from, to, tokenizer });
  const systems = variants.map((variant) => {
    const { outputs: _, name, ...run } = runs[order.indexOf(variant)];
    return { name, ...comparisons[order.indexOf(variant)], ...run };
  });
  return { systems, baseline: baseline.name, testSets, signatures };
}

/** Tunes a system by each method and compares them on test sets. The project's own systems stay as they are. */
export async function runExperiment(folder: string, options: ExperimentOptions): Promise<ExperimentResult> {
  checkOptions(options, {
    ...TUNE_CHECKS,
    dev: PATHS,
    test: required(listOf(PATH)),
    methods: listOf(NAME),
    samples: wholeNumber(0, 100_000),
    translations: PATH,
    report: FILE,
  });
  const variants = parseVariants(options.methods, options);
  if (variants.some(({ method }) => method === 'steered' || method === 'neural') !== (options.model !== undefined)) {
    throw new UsageError('the methods steered and neural need --model, and no other takes it');
  }
  if (options.model !== undefined) checkOptions({ ...options, model: options.model }, NEURAL_CHECKS);
  const result = await withProject(folder, { write: true }, (project) => experimentOn(project, variants, options));
  if (options.report !== undefined) {
    const { renderExperimentPage } = await import('./page.js');
    await writeOutput(options.report, [renderExperimentPage(result)]);
  }
  return result;
}
