import type { Backend } from '../backends/backend.js';
import type { NeuralSystem } from '../backends/neural/backend.js';
import type { PhraseSystem } from '../backends/phrase/system.js';
import type { Side } from '../project/database/project.js';
import type { Preparation } from '../text/preparation.js';
import type { Memory } from './recall/memory.js';

/** What a backend is started from. */
export type BackendSetup = { kind: 'phrase'; system: PhraseSystem } | { kind: 'neural'; system: NeuralSystem };

/** All that an engine runs on. */
export interface System {
  backend: BackendSetup;
  /** The language of each side, and how its text is split into words. */
  sides: Record<Side, Preparation>;
  /** The folder of its project. */
  project?: string;
  memory?: Memory;
}

export async function startBackend({ kind, system }: BackendSetup): Promise<Backend> {
  if (kind === 'neural') return (await import('../backends/neural/backend.js')).startNeuralBackend(system);
  return new (await import('../backends/phrase/backend.js')).PhraseBackend(system);
}

export const phraseSystem = (system: PhraseSystem, project?: string): System => ({
  backend: { kind: 'phrase', system },
  sides: { source: system.source.preparation, target: system.target.preparation },
  project,
});
