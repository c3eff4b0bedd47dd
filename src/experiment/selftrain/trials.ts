import { loadSystem } from '../../backends/phrase/load-system.js';
import type { Recipe } from '../../backends/phrase/methods.js';
import type { TuneOptions } from '../../backends/phrase/tuning/tune.js';
import { DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { type System as LoadedSystem, projectSystem } from '../../engine/system.js';
import { tuneRecipe } from '../../engine/systems/adapt.js';
import { importPairs } from '../../project/corpora/import-pairs.js';
import { inTransaction } from '../../project/database/database.js';
import type { Project } from '../../project/database/project.js';
import { listSystems, type StoredSystem, saveSystem } from '../../project/database/systems.js';
import type { DevSet } from '../../project/dev/sets.js';
import { projectForTuning } from '../../project/dev/tuning-text.js';
import { dropUnusedAutomaticCaches } from '../../project/training/automatic.js';
import { cachedModel } from '../../project/training/cache.js';
import { digestOf } from '../../project/training/plan.js';
import { type DevScore, scoreOnDev } from './dev-score.js';
import type { Amount, Translations } from './translations.js';

const OUTCOME_FORMAT = { kind: 'self-training trial', version: 1 };
/** The provenance label of all automatic pairs. */
const LABEL = 'automatic';

export type System = StoredSystem<Recipe>;

/** Automatic pairs that the project does not hold yet. */
export interface Selection {
  translations: Translations;
  /** Tells the translations from all others. */
  key: string;
  amount: Amount;
}

export interface Trial extends DevScore {
  system: System;
  selection?: Selection;
}

/** Tries systems on dev text without changing the project. Each result is cached, so that a killed job resumes. */
export class Trials {
  private readonly devKey: string;

  constructor(
    private readonly project: Project,
    private readonly sets: DevSet[],
    private readonly options: TuneOptions,
  ) {
    this.devKey = digestOf(sets.map(({ shards }) => shards));
  }

  /** Scores a system with the weights it has. */
  score(system: System, selection?: Selection): Promise<Trial> {
    return this.attempt(system, selection, undefined);
  }

  /** Tunes a system's recipe afresh, and scores it. */
  tune(system: System, selection?: Selection): Promise<Trial> {
    const { rounds, seed = DEFAULT_SEED } = this.options;
    return this.attempt({ ...system, weights: {} }, selection, { rounds, seed });
  }

  load({ system, selection }: Pick<Trial, 'system' | 'selection'>): Promise<LoadedSystem> {
    return this.supposing(system, selection, (complete, unseen) => projectSystem(unseen, complete, this.options));
  }

  /** Stores a system with its pairs, all at once, and removes the pairs of the one it replaces. */
  async keep({ system, selection }: Trial, makeDefault: boolean): Promise<void> {
    const { project } = this;
    await inTransaction(project.db, async () => {
      const replaced = listSystems<Recipe>(project).find(({ name }) => name === system.name)?.recipe.automatic?.corpus;
      const others = listSystems<Recipe>(project).filter(({ name }) => name !== system.name);
      if (replaced !== undefined && others.every(({ recipe }) => recipe.automatic?.corpus !== replaced)) {
        project.db.prepare('DELETE FROM corpora WHERE content_hash = ?').run(replaced);
      }
      const complete = await this.withPairs(system, selection);
      // This fills the caches, so that the first translation need not.
      await loadSystem(project, complete, this.options);
      saveSystem(project, complete, { makeDefault });
    });
    dropUnusedAutomaticCaches(project);
  }

  private async attempt(system: System, selection: Selection | undefined, tuning?: TuneOptions): Promise<Trial> {
    const { project, sets, options } = this;
    const key = digestOf([system.recipe, system.weights, selection?.key, selection?.amount, tuning, this.devKey]);
    const { weights, ...score } = await cachedModel(project, { name: `selftrain-${key}`, format: OUTCOME_FORMAT }, () =>
      this.supposing(system, selection, async (complete, unseen) => {
        const weights = tuning ? await tuneRecipe(unseen, complete.recipe, sets, options) : complete.weights;
        const loaded = await loadSystem(unseen, { ...complete, weights }, options);
        return { weights, ...(await scoreOnDev(loaded, sets, options)) };
      }),
    );
    return { ...score, system: { ...system, weights }, selection };
  }

  /** Imports the pairs, and gives the system that names them. */
  private async withPairs(system: System, selection: Selection | undefined): Promise<System> {
    const { automatic } = system.recipe;
    if (!selection || !automatic) return system;
    const { name, duplicateOf } = await importPairs(this.project, selection.translations.pairsOf(selection.amount), {
      name: system.name,
      kind: 'automatic',
      label: LABEL,
      reporter: silentReporter,
    });
    const corpus = this.project.db
      .prepare<[string], string>("SELECT content_hash FROM corpora WHERE name = ? AND kind <> 'analysed'")
      .pluck()
      .get(duplicateOf ?? name) as string;
    return { ...system, recipe: { ...system.recipe, automatic: { ...automatic, corpus } } };
  }

  /** The pairs are in the project only within a transaction that is never committed, so no one else sees them. */
  private async supposing<Result>(
    system: System,
    selection: Selection | undefined,
    work: (complete: System, unseen: Project) => Promise<Result>,
  ): Promise<Result> {
    const { db } = this.project;
    const unseen = projectForTuning(this.project, this.sets);
    db.exec('BEGIN IMMEDIATE');
    try {
      return await work(await this.withPairs(system, selection), unseen);
    } finally {
      if (db.inTransaction) db.exec('ROLLBACK');
      dropUnusedAutomaticCaches(unseen);
    }
  }
}
