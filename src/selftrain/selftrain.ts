import { join } from 'node:path';
import { adaptOpenProject, checkSystemOptions, devSetsFor } from '../adapt/adapt.js';
import { passagesOf } from '../adapt/dev-sets.js';
import type { Recipe } from '../adapt/methods.js';
import { UsageError } from '../core/errors.js';
import { type QueueOptions, silentReporter } from '../core/options.js';
import { writeOutput } from '../core/write.js';
import { corpusFiles } from '../formats/corpus.js';
import { refuseOverwrite } from '../formats/overwrite.js';
import { readDevSet } from '../store/dev-set.js';
import { DATABASE_FILE, type Project, withProject } from '../store/project.js';
import { defaultSystemName, getSystem, listSystems, type StoredSystem } from '../store/systems.js';
import { scopeFolder } from '../train/cache.js';
import { digestOf, trainingPlan } from '../train/plan.js';
import { trainOpenProject } from '../train/train.js';
import { chanceOfDifference } from './dev-score.js';
import { FAULTS } from './filter.js';
import { type SourceOptions, SourceText } from './source-text.js';
import type { AmountResult, RoundResult, SelftrainSummary } from './summary.js';
import { type Amount, Translations } from './translations.js';
import { type Selection, type Trial, Trials } from './trials.js';

export interface SelftrainOptions extends SourceOptions, QueueOptions {
  /** Corpora to choose and tune on, which count equally. Defaults to the project's held-out documents. */
  dev?: string[];
  /** The system to start from. Defaults to the project's default one. */
  system?: string;
  /** Of the new system. Defaults to `selftrain`. */
  name?: string;
  /** Leaves the human pairs out of the phrase table. */
  automaticOnly?: boolean;
  /** The amounts of source words to try. Defaults to an eighth, a quarter, half and all of the usable text. */
  words?: number[];
  /** The most rounds of translating and training. Defaults to 1. */
  rounds?: number;
  /** Rounds of each tuning. Defaults to 4. */
  tuningRounds?: number;
  /** Stores the best system even if it gains nothing. It then does not become the default. */
  force?: boolean;
  /** Where to write an HTML page. */
  report?: string;
}

type System = StoredSystem<Recipe>;

const DEFAULT_NAME = 'selftrain';
const SHARES = [1 / 8, 1 / 4, 1 / 2, 1];
/** Unless amounts are named, this bounds the index and so the memory. */
const MOST_WORDS = 40_000_000;
/** Two tunings of one system differ by about this much BLEU, so less is no gain. */
const LEAST_GAIN = 0.1;
const INPUT_FILE = 'selftrain-input.tmp';

const bestOf = (trials: Trial[]): Trial => trials.reduce((best, trial) => (trial.bleu > best.bleu ? trial : best));

/** A self-trained system stands for the one it came from, so that running a job again gives the same result. */
function startingSystem(project: Project, { system, name = DEFAULT_NAME }: SelftrainOptions): System {
  const named = getSystem<Recipe>(project, system);
  const start = named.recipe.automatic ? getSystem<Recipe>(project, named.recipe.automatic.origin) : named;
  if (listSystems<Recipe>(project).some((other) => other.name === name && !other.recipe.automatic)) {
    throw new UsageError(`the system "${name}" was not made by selftrain; choose another --name`);
  }
  return start;
}

/** Tunes on a middle amount and ranks the others with those weights. Only the winner needs a tuning of its own. */
async function chooseAmount(
  trials: Trials,
  student: System,
  selections: Selection[],
): Promise<{ best: Trial; results: AmountResult[] }> {
  const middle = await trials.tune(student, selections[selections.length >> 1]);
  const ranked: Trial[] = [];
  for (const selection of selections) {
    ranked.push(selection === middle.selection ? middle : await trials.score(middle.system, selection));
  }
  const winner = bestOf(ranked);
  const best = winner === middle ? middle : bestOf([winner, await trials.tune(student, winner.selection)]);
  ranked[ranked.indexOf(winner)] = best;
  const results = ranked.map((trial, at) => {
    const { pairs, words } = selections[at].amount;
    return {
      pairs,
      words,
      bleu: trial.bleu,
      tuned: trial === middle || trial.system.weights !== middle.system.weights,
    };
  });
  return { best, results };
}

class Job {
  private readonly opened: Translations[] = [];

  constructor(
    private readonly project: Project,
    private readonly text: SourceText,
    private readonly trials: Trials,
    private readonly options: SelftrainOptions,
  ) {}

  async run(start: System): Promise<SelftrainSummary> {
    const { project, trials, options } = this;
    const { name = DEFAULT_NAME, automaticOnly, rounds: mostRounds = 1, force } = options;
    const tables = automaticOnly ? ['automatic' as const] : start.recipe.tables;
    const student = {
      ...start,
      name,
      recipe: { ...start.recipe, tables, automatic: { corpus: '', origin: start.name } },
    };

    let round = await this.round({ system: start }, student);
    // Tuning alone can gain on this dev text, and that is not to the credit of the automatic pairs.
    const [stored, retuned] = [await trials.score(start), await trials.tune(start)];
    const control = bestOf([stored, retuned]);
    const rounds = [round.result];
    let [best, bestRound] = [round.best, 1];
    let toBeat = control;
    while (best && best.bleu >= toBeat.bleu + LEAST_GAIN && rounds.length < mostRounds) {
      toBeat = best;
      round = await this.round(best, student);
      rounds.push(round.result);
      if (round.best && round.best.bleu > best.bleu) [best, bestRound] = [round.best, rounds.length];
    }

    const improved = best !== undefined && best.bleu >= control.bleu + LEAST_GAIN;
    const current = getSystem<Recipe>(project);
    const isDefault = best !== undefined && improved && best.bleu >= (await trials.score(current)).bleu;
    const isKept = best !== undefined && (isDefault || ((improved || force) && current.name !== name));
    if (best && isKept) await trials.keep(best, isDefault);
    const { pairs, words } = best?.selection?.amount ?? { pairs: 0, words: 0 };
    const comparison = best && { gain: best.bleu - control.bleu, p: chanceOfDifference(control, best, options) };
    return {
      lines: this.text.lines,
      start: { name: start.name, bleu: stored.bleu, retunedBleu: retuned.bleu },
      rounds,
      best: best && comparison ? { round: bestRound, pairs, words, bleu: best.bleu, ...comparison } : null,
      improved,
      system: isKept ? name : null,
      defaultSystem: defaultSystemName(project) as string,
    };
  }

  close(): void {
    for (const translations of this.opened) translations.close();
  }

  /** Each round translates the whole text again, and its pairs take the place of the last round's. */
  private async round(
    teacher: Pick<Trial, 'system' | 'selection'>,
    student: System,
  ): Promise<{ best?: Trial; result: RoundResult }> {
    const { project, text, trials, options } = this;
    const { system, selection } = teacher;
    const key = digestOf([text.digest, system.recipe, system.weights, selection?.key, selection?.amount]);
    const folder = scopeFolder(project, trainingPlan(project).scope);
    const translations = new Translations(join(folder, `selftrain-${key}.sqlite`));
    this.opened.push(translations);
    await translations.complete(text, () => trials.load(teacher), options);

    const dropped = { ...text.dropped };
    for (const { fault, lines } of translations.faults()) dropped[fault] += lines;
    const reasons = FAULTS.filter((fault) => dropped[fault] > 0).map((fault) => `${fault} ${dropped[fault]}`);
    options.reporter?.note(`Lines left out, of ${text.lines}: ${reasons.join(', ') || 'none'}`);
    const most = Math.min(translations.words, MOST_WORDS);
    const amounts: Amount[] = translations.amounts(options.words ?? SHARES.map((share) => share * most));
    if (amounts.length === 0) return { result: { dropped, amounts: [], best: null } };
    const selections = amounts.map((amount) => ({ translations, key, amount }));
    const { best, results } = await chooseAmount(trials, student, selections);
    return {
      best,
      result: { dropped, amounts: results, best: results[selections.indexOf(best.selection as Selection)] },
    };
  }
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
  const dev = await devSetsFor(project, options.dev, options);
  const text = new SourceText(join(project.folder, INPUT_FILE));
  const job = new Job(project, text, new Trials(project, dev.sets, tuning), options);
  try {
    const devLines = passagesOf(dev.sets).flatMap(({ lines }) => lines);
    await text.read(project, paths, devLines, options);
    await (given ? trainOpenProject(project, { threads, reporter }) : adaptOpenProject(project, dev, tuning));
    return await job.run(given ?? startingSystem(project, options));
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
  const { name, docs, words, report, queue } = options;
  checkSystemOptions({ name });
  if (docs !== undefined && files.length > 1) throw new UsageError('--docs describes the lines of one text file');
  if (words && !(words.length > 0 && words.every((amount) => amount >= 1))) {
    throw new UsageError('--words takes amounts of at least 1');
  }
  if (report === '-') throw new UsageError('--report needs the name of a file');
  if (queue !== undefined) {
    const { connectToQueue } = await import('../parallel/queue-server.js');
    (await connectToQueue(queue, silentReporter)).client.disconnect();
  }
  const paths = files.length > 0 ? files : ['-'];
  const summary = await withProject(folder, { write: true }, (project) => selftrainOn(project, paths, options));
  if (report !== undefined) {
    const { renderSelftrainPage } = await import('../report/selftrain-page.js');
    const { trialTable, verdictOf } = await import('./summary.js');
    await writeOutput(report, [renderSelftrainPage(summary, trialTable(summary), verdictOf(summary))]);
  }
  return summary;
}
