import { type CommonOptions, silentReporter } from '../core/options.js';
import { defineTask } from '../parallel/task.js';
import { type Project, withProject } from '../store/project.js';
import { classLanguageModel, documentMixture } from './adaptation.js';
import { baseText } from './batch-text.js';
import { documentFeatures } from './document-features.js';
import { backgroundLanguageModel } from './language-model.js';
import { phraseIndex } from './phrase-index.js';
import { adoptPlan, type TrainingPlan } from './plan.js';

/** The steps that a thread of their own can take, by what progress calls them. Each leaves its models in the cache. */
export const STEPS = {
  'Preparing the source text': (project, options) => baseText(project, 'source', options),
  'Preparing the target text': (project, options) => baseText(project, 'target', options),
  'Indexing phrases': phraseIndex,
  'Estimating the language model': backgroundLanguageModel,
  'Estimating the language models': documentMixture,
  'Clustering words': classLanguageModel,
  'Learning topics': (project, options) => documentFeatures(project, 'source', options),
} satisfies Record<string, (project: Project, options: CommonOptions) => Promise<unknown>>;

export type Step = keyof typeof STEPS;

export interface StepContext {
  folder: string;
  plan: TrainingPlan;
  threads: number;
}

/** Returns the step's warnings. */
export default defineTask<StepContext, Step, string[]>('step', ({ folder, plan, threads }) => (step) => {
  return withProject(folder, {}, async (project) => {
    const warnings: string[] = [];
    adoptPlan(project, plan);
    await STEPS[step](project, { threads, reporter: { ...silentReporter, warn: (text) => warnings.push(text) } });
    return warnings;
  });
});
