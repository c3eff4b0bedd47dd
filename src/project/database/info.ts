import type { CorpusKind } from './corpora.js';
import { type Project, type ProjectSettings, withProject } from './project.js';
import { defaultSystemName, listSystems, type StoredSystem } from './systems.js';

export interface CorpusInfo {
  name: string;
  label: string | null;
  kind: CorpusKind;
  documents: number;
  segments: number;
  skipped: number;
  /** Of the segments, those held out to tune on. */
  heldOut: number;
}

export interface ProjectInfo {
  /** Null until parallel text is imported. */
  from: string | null;
  to: string | null;
  tokenized: boolean;
  /** These three count parallel text only. `segments` leaves out the skipped pairs. */
  documents: number;
  segments: number;
  skipped: number;
  corpora: CorpusInfo[];
  /** The provenance labels of the parallel text. */
  labels: { label: string; documents: number; segments: number }[];
  settings: ProjectSettings;
  defaultSystem: string | null;
  systems: Omit<StoredSystem, 'recipe'>[];
}

function describeProject(project: Project): ProjectInfo {
  const { db } = project;
  const corpora = db
    .prepare<[], CorpusInfo>(
      'SELECT name, label, kind, documents, segments, skipped, held_out AS heldOut FROM corpus_overview ORDER BY id',
    )
    .all();
  const parallel = corpora.filter(({ kind }) => kind !== 'monolingual' && kind !== 'analysed');
  const total = (field: 'documents' | 'segments' | 'skipped'): number =>
    parallel.reduce((sum, corpus) => sum + corpus[field], 0);
  const labels = db
    .prepare<[], ProjectInfo['labels'][number]>(
      `SELECT label, sum(part = 1) AS documents, sum(segments) AS segments FROM document_overview
       WHERE kind NOT IN ('monolingual', 'analysed') GROUP BY label ORDER BY label`,
    )
    .all();
  const languages = project.hasLanguages ? project.languages : undefined;
  return {
    from: languages?.source ?? null,
    to: languages?.target ?? null,
    tokenized: project.tokenized,
    documents: total('documents'),
    segments: total('segments'),
    skipped: total('skipped'),
    corpora,
    labels,
    settings: project.settings,
    defaultSystem: defaultSystemName(project) ?? null,
    systems: listSystems(project).map(({ name, method, weights }) => ({ name, method, weights })),
  };
}

/** What a project holds, as of one moment. */
export function projectInfo(folder: string): Promise<ProjectInfo> {
  return withProject(folder, {}, (project) => project.db.transaction(describeProject)(project));
}
