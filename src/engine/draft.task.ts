import type { Draft, DraftRequest, SourceSegment } from '../backends/backend.js';
import { defineTask } from '../core/threads/task.js';
import { type BackendSetup, startBackend } from './system.js';

export interface DraftShard {
  documents: SourceSegment[][];
  request: DraftRequest;
}

const YOUNG_MEGABYTES = 3;

function startDrafting(setup: BackendSetup): (shard: DraftShard) => Promise<Draft[][]> {
  const backend = startBackend(setup, { threads: 1 });
  return async ({ documents, request }) => (await backend).draft(documents, request);
}

export default defineTask('draft', startDrafting, YOUNG_MEGABYTES);
