import { type CommonOptions, silentReporter } from '../../core/options.js';
import { defineTask } from '../../core/threads/task.js';
import { type Project, withProject } from '../database/project.js';
import { classLanguageModel, documentMixture } from './adaptation.js';
import { type HeldModels, modelMemory } from './cache.js';
import { corpusSide } from './corpus.js';
import { signalRecords, topicProportions } from './document-features.js';
import { backgroundLanguageModel } from './language-model.js';
import { phraseIndex } from './phrase-index.js';
import { adoptPlan, type TrainingPlan } from './plan.js';

/** The name of the caches that a step fills, or the start of it. */
export type Step =
  | 'source-text'
  | 'target-text'
  | 'language-model'
  | 'source-signals'
  | 'phrase-index'
  | 'source-topics'
  | 'document-mixture'
  | 'class-language-model';

interface StepWork {
  /** What progress calls it. */
  label: string;
  build: (project: Project, options: CommonOptions) => Promise<unknown>;
  /** A step whose models it reads, and which may still be running. */
  after?: Step;
}

/** The steps that a thread of their own can take. */
export const STEPS: Record<Step, StepWork> = {
  'source-text': {
    label: 'Preparing the source text',
    build: (project, options) => corpusSide(project, 'source', options),
  },
  'target-text': {
    label: 'Preparing the target text',
    build: (project, options) => corpusSide(project, 'target', options),
  },
  'language-model': { label: 'Estimating the language model', build: backgroundLanguageModel, after: 'target-text' },
  'source-signals': { label: 'Counting genre signals', build: (project) => signalRecords(project, 'source') },
  'phrase-index': { label: 'Indexing phrases', build: phraseIndex },
  'source-topics': {
    label: 'Learning topics',
    build: (project, options) => topicProportions(project, 'source', options),
  },
  'document-mixture': {
    label: 'Building language models for document clusters',
    build: documentMixture,
    after: 'language-model',
  },
  'class-language-model': { label: 'Clustering words', build: classLanguageModel },
};

export interface StepContext {
  folder: string;
  plan: TrainingPlan;
  threads: number;
  /** Whether to hand back the models that a step makes. They are saved in any case. */
  returnsModels: boolean;
}

export interface StepShard {
  step: Step;
  /** These need not be read from the disk. */
  models: HeldModels;
}

export interface StepResult {
  warnings: string[];
  models: HeldModels;
}

export default defineTask<StepContext, StepShard, StepResult>('step', ({ folder, plan, threads, returnsModels }) => {
  return ({ step, models }) =>
    withProject(folder, {}, async (project) => {
      const warnings: string[] = [];
      const held = new Map(models);
      // This connection only reads, but it works for the one that holds the lock.
      Object.assign(modelMemory(project), { held, mustSave: true });
      adoptPlan(project, plan);
      await STEPS[step].build(project, {
        threads,
        reporter: { ...silentReporter, warn: (text) => warnings.push(text) },
      });
      return { warnings, models: new Map([...held].filter(([key]) => returnsModels && !models.has(key))) };
    });
});
