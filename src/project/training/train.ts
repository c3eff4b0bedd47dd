import { type Checks, checkOptions, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { vocabularySize } from '../../core/vocabulary.js';
import { MAX_TOPICS } from '../../genre/topics/learn.js';
import { MAX_ORDER } from '../../models/language/ngram-data.js';
import { closeLearningCorpus } from '../corpora/learn.js';
import { counted } from '../database/add-corpus.js';
import { type Project, type ProjectSettings, withProject } from '../database/project.js';
import { batchText } from './batch-text.js';
import { keepOnlyScopes, removeTemporaryFiles } from './cache.js';
import { corpusLayout, trainingCorpus } from './corpus.js';
import { documentFeatures } from './document-features.js';
import { backgroundLanguageModel } from './language-model.js';
import { batchLinks, needsAligner, projectAligner, trainingLinks } from './links.js';
import { memoryIndex } from './memory-index.js';
import { phraseIndex } from './phrase-index.js';
import { adoptPlan, intactScopes, nextTraining, planOf, trainingPlan, withoutHeldOutText } from './plan.js';
import { recordTraining } from './record.js';
import type { Step } from './step.task.js';
import { type StartSteps, withStepsAhead } from './steps.js';

const SETTING_NAMES = ['seed', 'topics', 'order', 'splitCompounds', 'reorderClauses'] as const;
// Word alignment comes between these two lists, and uses every thread. The longest steps go first.
const TEXT_STEPS: Step[] = ['source-text', 'target-text', 'language-model', 'source-signals'];
const MODEL_STEPS: Step[] = ['phrase-index', 'source-topics'];
const SYSTEM_STEPS: Step[] = ['document-mixture', 'class-language-model'];

export interface TrainOptions extends CommonOptions, ProjectSettings {
  /** Learns every model again from all the text, even if little was added. */
  full?: boolean;
}

export const TRAIN_CHECKS: Checks<TrainOptions> = {
  topics: wholeNumber(1, MAX_TOPICS),
  order: wholeNumber(1, MAX_ORDER),
};

export interface TrainSummary {
  documents: number;
  segments: number;
  sourceWords: number;
  targetWords: number;
  sourceVocabulary: number;
  targetVocabulary: number;
  /** Of the segments, those of later imports, which were handled by models learnt from the others. */
  addedSegments: number;
  settings: Required<ProjectSettings>;
}

/** Translating needs only the joined models. Adding text needs these, so a training also restores any that are lost. */
async function buildBatches(project: Project, options: CommonOptions): Promise<void> {
  const { parallel, monolingual } = trainingPlan(project);
  for (const batch of parallel) await batchText(project, batch, 'source', options);
  for (const batch of [...parallel, ...monolingual]) await batchText(project, batch, 'target', options);
  if (parallel.some(needsAligner)) await projectAligner(project, options);
  for (const batch of parallel) await batchLinks(project, batch, options);
}

/** Makes the next training the one that this connection follows, and returns the settings that were asked for. */
function planTraining(project: Project, options: TrainOptions): ProjectSettings {
  const given = SETTING_NAMES.filter((name) => options[name] !== undefined).map((name) => [name, options[name]]);
  const asked: ProjectSettings = { ...project.settings, ...Object.fromEntries(given) };
  closeLearningCorpus(project);
  const plan = planOf(nextTraining(project, asked, options.full ?? false));
  const { settings } = plan.training;
  if ((options.splitCompounds && !settings.splitCompounds) || (options.reorderClauses && !settings.reorderClauses)) {
    throw new UsageError('text that is tokenised or has supplied alignments cannot be split or reordered');
  }
  adoptPlan(project, plan);
  removeTemporaryFiles(project);
  return asked;
}

async function train(
  project: Project,
  asked: ProjectSettings,
  startSteps: StartSteps,
  options: CommonOptions,
): Promise<TrainSummary> {
  const plan = trainingPlan(project);
  const { settings, added } = plan.training;
  await startSteps();
  const { documents, segmentOfSentence } = await corpusLayout(project);
  await buildBatches(project, options);
  const { source, target } = await trainingCorpus(project, options);
  await trainingLinks(project, options);
  await startSteps();
  await documentFeatures(project, 'source', options);
  await backgroundLanguageModel(project, options);
  await memoryIndex(project, options);
  await phraseIndex(project, options);

  await recordTraining(project, asked, options);
  keepOnlyScopes(project, [trainingPlan(withoutHeldOutText(project)).scope, ...intactScopes(project)]);

  const segments = segmentOfSentence.length;
  const addedSegments = added.reduce(
    (sum, part) => sum + (part.kind === 'monolingual' || part.heldOut ? 0 : part.segments),
    0,
  );
  const reuse = addedSegments > 0 ? `; ${counted(addedSegments, 'added pair')} reused the earlier models` : '';
  options.reporter?.note(`Trained on ${counted(segments, 'pair')} in ${counted(documents.count, 'document')}${reuse}`);
  return {
    documents: documents.count,
    segments,
    sourceWords: source.sentences.values.length,
    targetWords: target.sentences.values.length,
    sourceVocabulary: vocabularySize(source.vocabulary),
    targetVocabulary: vocabularySize(target.vocabulary),
    addedSegments,
    settings,
  };
}

/** `trainProject` on a project that is open for writing. When nothing has changed, it only checks the caches. */
export async function trainOpenProject(project: Project, options: TrainOptions = {}): Promise<TrainSummary> {
  const asked = planTraining(project, options);
  return withStepsAhead(project, [TEXT_STEPS, MODEL_STEPS], options, (start) => train(project, asked, start, options));
}

/** Trains, then runs `addDefaultSystem`, whose own models have been under way since the words were aligned. */
export async function trainForSystem<System>(
  project: Project,
  options: TrainOptions,
  addDefaultSystem: () => Promise<System>,
): Promise<{ training: TrainSummary; system: System }> {
  const asked = planTraining(project, options);
  return withStepsAhead(project, [TEXT_STEPS, [...MODEL_STEPS, ...SYSTEM_STEPS]], options, async (start) => ({
    training: await train(project, asked, start, options),
    system: await addDefaultSystem(),
  }));
}

/** Builds a project's models. Steps whose caches are fresh are passed over, so an interrupted run resumes. */
export async function trainProject(folder: string, options: TrainOptions = {}): Promise<TrainSummary> {
  checkOptions(options, TRAIN_CHECKS);
  return withProject(folder, { write: true }, (project) => trainOpenProject(project, options));
}
