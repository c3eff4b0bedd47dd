import { join } from 'node:path';
import type { Engine, TranslateOptions } from '../engine/engine.js';
import { translateLines } from '../engine/translate.js';
import { corpusFiles } from '../formats/corpus.js';
import { refuseOverwrite } from '../formats/overwrite.js';
import { DATABASE_FILE, type Project } from '../project/database/project.js';
import type { ParallelSet } from '../project/dev/sets.js';
import type { UsedPhrase } from '../quality/consistency/segmentations.js';

/** A system's translation of one set. */
export interface SetOutput {
  lines: string[];
  /** Where the backend translates by phrases. */
  phrases?: UsedPhrase[][];
  /** With `nBest`. */
  candidates?: string[][];
}

export async function translateSet(
  engine: Engine,
  { name, lines, marks }: ParallelSet,
  { threads, reporter, nBest }: TranslateOptions,
): Promise<SetOutput> {
  const named = reporter && { ...reporter, warn: (message: string) => reporter.warn(`${name}: ${message}`) };
  const translations = await translateLines(engine, lines, { threads, reporter: named, nBest, marks, details: true });
  const hasPhrases = translations.some(({ details }) => details?.phrases.length);
  return {
    lines: translations.map(({ text }) => text),
    ...(hasPhrases && { phrases: translations.map(({ details }) => details?.phrases ?? []) }),
    ...(nBest && { candidates: translations.map(({ candidates = [] }) => candidates.map(({ text }) => text)) }),
  };
}

/** Refuses to write the report, or the other `outputs`, over the project or a set. */
export async function guardInputs(
  project: Project,
  { dev = [], test, report }: { dev?: string[]; test: string[]; report?: string },
  outputs: string[] = [],
): Promise<void> {
  const { source: from, target: to } = project.languages;
  const inputs = [join(project.folder, DATABASE_FILE)];
  for (const path of [...dev, ...test]) inputs.push(...(await corpusFiles(path, { from, to })));
  await refuseOverwrite([report ?? '-', ...outputs], inputs);
}
