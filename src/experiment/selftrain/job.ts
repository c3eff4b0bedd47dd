import { join } from 'node:path';
import type { Recipe } from '../../backends/phrase/methods.js';
import type { Project } from '../../project/database/project.js';
import { defaultSystemName, getSystem } from '../../project/database/systems.js';
import { scopeFolder } from '../../project/training/cache.js';
import { digestOf, trainingPlan } from '../../project/training/plan.js';
import { chanceOfDifference } from './dev-score.js';
import { FAULTS } from './filter.js';
import { DEFAULT_NAME, type SelftrainOptions } from './options.js';
import type { SourceText } from './source-text.js';
import type { AmountResult, RoundResult, SelftrainSummary } from './summary.js';
import { type Amount, Translations } from './translations.js';
import type { Selection, System, Trial, Trials } from './trials.js';

const SHARES = [1 / 8, 1 / 4, 1 / 2, 1];
/** Unless amounts are named, this bounds the index and so the memory. */
const MOST_WORDS = 40_000_000;
/** In BLEU. A smaller gain may be an accident of tuning, and is not worth a larger model. */
const LEAST_GAIN = 0.1;

const bestOf = (trials: Trial[]): Trial => trials.reduce((best, trial) => (trial.bleu > best.bleu ? trial : best));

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
  const retuned = winner === middle ? middle : await trials.tune(student, winner.selection);
  const best = bestOf([winner, retuned]);
  ranked[ranked.indexOf(winner)] = best;
  const results = ranked.map((trial, at) => {
    const { pairs, words } = selections[at].amount;
    return {
      pairs,
      words,
      bleu: trial.bleu,
      tuned: trial === middle || trial === retuned,
    };
  });
  return { best, results };
}

/** The rounds of one run, and the decision at their end. */
export class Job {
  private readonly opened: Translations[] = [];

  constructor(
    private readonly project: Project,
    private readonly text: SourceText,
    private readonly trials: Trials,
    private readonly options: SelftrainOptions,
  ) {}

  async run(start: System, teacher?: System): Promise<SelftrainSummary> {
    const { project, trials, options } = this;
    const { name = DEFAULT_NAME, automaticOnly, rounds: mostRounds = 1, force } = options;
    const tables = automaticOnly ? ['automatic' as const] : start.recipe.tables;
    const student = {
      ...start,
      name,
      recipe: {
        ...start.recipe,
        tables,
        automatic: { corpus: '', origin: start.name, ...(teacher && { isTaught: true }) },
      },
    };

    let round = await this.round({ system: teacher ?? start }, student);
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
    // A steered or chat default is not of a kind with the pupil, which is for speed.
    const isDefault =
      best !== undefined &&
      improved &&
      !['steered', 'chat'].includes(current.method) &&
      best.bleu >= (await trials.score(current)).bleu;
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
