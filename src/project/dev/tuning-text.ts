import { type CommonOptions, silentReporter } from '../../core/options.js';
import type { Project } from '../database/project.js';
import { withoutHeldOutText } from '../training/plan.js';
import { checkLanguages, describeOverlap, linesOf, seenLines, type TuningSet } from './checks.js';
import { holdOutDevSet, holdOutDocuments } from './held-out.js';
import { heldOutSet, readDevSets } from './sets.js';

/** Weights that are tuned on fewer lines fit their accidents. */
const LEAST_UNSEEN_LINES = 50;

export interface TuningText {
  sets: TuningSet[];
  /** How many of their lines the models that are tuned have seen. */
  seenLines: number;
}

export const isSeen = ({ overlap }: TuningSet): boolean => overlap === 'seen';

function withoutLines(set: TuningSet, unwanted: Set<string>): TuningSet {
  const shards = set.shards.map((passages) =>
    passages
      .map(({ lines, references, ...passage }) => ({
        ...passage,
        lines: lines.filter((line) => !unwanted.has(line)),
        references: references.filter((_, at) => !unwanted.has(lines[at])),
      }))
      .filter(({ lines }) => lines.length > 0),
  );
  return { ...set, shards: shards.filter(({ length }) => length > 0) };
}

/** The set, or its unseen lines if most are in the training text. It is marked `seen` if too few of those are left. */
function usablePart(project: Project, set: TuningSet, { reporter = silentReporter }: CommonOptions): TuningSet {
  const seen = seenLines(project, set);
  const finding = describeOverlap(set, seen.length);
  if (seen.length <= linesOf(set, 'source').length / 2) {
    if (seen.length > 0) reporter.note(finding);
    return set;
  }
  const unseen = withoutLines(set, new Set(seen));
  const isEnough = linesOf(unseen, 'source').length >= (set.overlap === 'held-out' ? 1 : LEAST_UNSEEN_LINES);
  reporter.warn(`${finding}, so ${isEnough ? 'only the others are' : 'it is not'} tuned on`);
  return isEnough ? unseen : { ...set, overlap: 'seen' };
}

/**
 * The named dev sets, or else the project's held-out documents. Tuning on text that the models know would teach them
 * to trust long phrases blindly, so a set from the training text gives way to documents like it, which are held out.
 */
export async function devSetsFor(
  project: Project,
  paths: string[] | undefined,
  options: CommonOptions,
): Promise<TuningText> {
  const { source: from, target: to } = project.languages;
  const given = await readDevSets(paths ?? [], { ...options, from, to, tokenized: project.tokenized });
  checkLanguages(project, given);
  const parts = given.map((set) => usablePart(project, set, options));
  const known = parts.filter(isSeen).flatMap((set) => linesOf(set, 'source'));
  if (given.length === 0 || (known.length > 0 && holdOutDocuments(project, known, options))) {
    const set = await heldOutSet(project.folder, holdOutDevSet(project, options));
    parts.push(usablePart(project, { ...set, overlap: 'held-out' }, options));
  }
  const usable = parts.filter((set) => !isSeen(set));
  if (usable.length === 0)
    options.reporter?.warn('no unseen text is left to tune on, so the weights stay as they start');
  const sets = usable.length > 0 ? usable : parts;
  return { sets, seenLines: sets.reduce((sum, set) => sum + seenLines(project, set).length, 0) };
}

/** The project with the models that may be tuned and scored on these sets. */
export const projectForTuning = (project: Project, sets: TuningSet[]): Project =>
  sets.some(({ overlap }) => overlap === 'held-out') ? withoutHeldOutText(project) : project;
