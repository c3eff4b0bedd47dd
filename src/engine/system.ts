import type { Backend } from '../backends/backend.js';
import type { ChatEndpoint } from '../backends/chat/endpoint.js';
import type { ChatSystem } from '../backends/chat/system.js';
import type { NeuralSystem } from '../backends/neural/backend.js';
import type { SteeredSystem, SteeringRecipe } from '../backends/neural/steering/system.js';
import { loadSystem } from '../backends/phrase/load-system.js';
import type { Recipe } from '../backends/phrase/methods.js';
import { type PhraseSystem, searchOfWidth } from '../backends/phrase/system.js';
import type { CommonOptions } from '../core/options.js';
import type { Project, Side } from '../project/database/project.js';
import type { StoredSystem } from '../project/database/systems.js';
import type { Preparation } from '../text/preparation.js';
import type { Memory } from './recall/memory.js';

/** What a backend is started from. */
export type BackendSetup =
  | { kind: 'phrase'; system: PhraseSystem }
  | { kind: 'neural'; system: NeuralSystem }
  | { kind: 'steered'; system: SteeredSystem; phrase: PhraseSystem }
  | { kind: 'chat'; system: ChatSystem; phrase: PhraseSystem };

export interface SteeredRecipe extends Recipe {
  steering?: SteeringRecipe;
  chat?: ChatEndpoint;
}

/** All that an engine runs on. */
export interface System {
  backend: BackendSetup;
  /** The language of each side, and how its text is split into words. */
  sides: Record<Side, Preparation>;
  /** The folder of its project. */
  project?: string;
  memory?: Memory;
}

export async function startBackend(setup: BackendSetup, options: CommonOptions): Promise<Backend> {
  if (setup.kind === 'neural') return (await import('../backends/neural/backend.js')).startNeuralBackend(setup.system);
  const { PhraseBackend } = await import('../backends/phrase/backend.js');
  if (setup.kind === 'phrase') return new PhraseBackend(setup.system);
  if (setup.kind === 'chat') {
    const { ChatBackend } = await import('../backends/chat/backend.js');
    return new ChatBackend(setup.system, new PhraseBackend(setup.phrase), options);
  }
  const { startSteeredBackend } = await import('../backends/neural/steering/backend.js');
  return startSteeredBackend(setup.system, new PhraseBackend(setup.phrase), options);
}

export const phraseSystem = (system: PhraseSystem, project?: string): System => ({
  backend: { kind: 'phrase', system },
  sides: { source: system.source.preparation, target: system.target.preparation },
  project,
});

/** Loads one of a project's systems. `beam` is that of the search that writes the translation. */
export async function projectSystem(
  project: Project,
  stored: StoredSystem<SteeredRecipe>,
  options: CommonOptions & { beam?: number },
): Promise<System> {
  const [phrase, { steering, chat }, { beam }] = [await loadSystem(project, stored, options), stored.recipe, options];
  if (chat) {
    const system = await (await import('../backends/chat/system.js')).loadChatSystem(project, chat, options);
    return { ...phraseSystem(phrase, project.folder), backend: { kind: 'chat', system, phrase } };
  }
  if (!steering)
    return phraseSystem(beam ? { ...phrase, search: searchOfWidth(beam, phrase) } : phrase, project.folder);
  const { loadSteeredSystem } = await import('../backends/neural/steering/system.js');
  const system = await loadSteeredSystem(project, { ...steering, beam: beam ?? steering.beam }, options);
  return { ...phraseSystem(phrase, project.folder), backend: { kind: 'steered', system, phrase } };
}
