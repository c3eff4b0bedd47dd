import { join } from 'node:path';
import type { CommonOptions } from '../../core/options.js';
import type { Project } from '../../project/database/project.js';
import { documentMixture } from '../../project/training/adaptation.js';
import { scopeFolder } from '../../project/training/cache.js';
import { trainingCorpus } from '../../project/training/corpus.js';
import { documentSpaces } from '../../project/training/document-spaces.js';
import { trainingPlan } from '../../project/training/plan.js';
import type { ChatEndpoint } from './endpoint.js';
import type { RankingData } from './ranking.js';

/** A chat model with the text that its prompts draw on, as plain data. */
export interface ChatSystem extends ChatEndpoint, RankingData {
  /** The folder of the project. */
  project: string;
  /** Among the project's caches, and erased with them. */
  replyFolder: string;
}

export async function loadChatSystem(
  project: Project,
  server: ChatEndpoint,
  options: CommonOptions,
): Promise<ChatSystem> {
  return {
    ...server,
    project: project.folder,
    replyFolder: join(scopeFolder(project, trainingPlan(project).scope), 'chat-replies'),
    corpus: await trainingCorpus(project, options),
    sentenceIndex: (await documentMixture(project, options)).sourceIndex,
    wordSpace: (await documentSpaces(project, options)).words,
  };
}
