import { groupBy } from '../core/collections.js';
import type { ParallelSet } from '../project/dev/sets.js';
import { measureConsistency } from '../quality/consistency/measure.js';
import { measureSegmentations } from '../quality/consistency/segmentations.js';
import type { ConsistencyMeasures } from '../quality/consistency/types.js';
import type { MetricName } from '../quality/metrics/metric-names.js';
import { type ScoreResult, type Scores, scoreNamedTexts } from '../quality/scoring/score.js';
import type { SetOutput } from './harness.js';
import { meanOf, type Part, pValues, type SignificanceOptions, wholePart } from './significance.js';

export interface NamedOutput extends SetOutput {
  name: string;
}

export interface ExperimentScores {
  bleu: number;
  chrf: number;
  nist: number;
  lengthRatio: number;
  /** The share of a document's repeated source phrases that keep one translation; null if none repeats. */
  consistency: number | null;
  /** The chance of so large a BLEU difference from the baseline if the two were equally good. The baseline has none. */
  p?: number;
}

export interface NamedScores extends ExperimentScores {
  name: string;
}

export interface SystemComparison {
  sets: (NamedScores & { genres?: NamedScores[] })[];
  /** Every set counts equally. */
  mean: ExperimentScores;
}

export interface CompareOptions extends SignificanceOptions {
  from: string;
}

/** By the decoder's own phrases where every system has them, and otherwise by aligning the translations. */
async function consistencyOf(
  systems: NamedOutput[],
  { lines: source, marks }: ParallelSet,
  { from, to, threads }: CompareOptions,
): Promise<ConsistencyMeasures[]> {
  if (systems.every(({ phrases }) => phrases))
    return systems.map(({ phrases = [] }) => measureSegmentations(phrases, { from, to, marks }));
  return (await measureConsistency({ source, marks, systems }, { from, to, threads })).systems;
}

/** Scores the outputs of any systems on one set. */
export async function scoreSet(
  systems: NamedOutput[],
  set: ParallelSet,
  metrics: MetricName[],
  options: CompareOptions,
): Promise<ScoreResult & { consistency: ConsistencyMeasures[]; whole: Part }> {
  const { to: language, tokenizer, lowercase, threads, reporter } = options;
  const settings = { metrics, marks: set.marks, language, tokenizer, lowercase, threads, reporter };
  return {
    ...(await scoreNamedTexts(systems, set.references, settings)),
    consistency: await consistencyOf(systems, set, options),
    whole: await wholePart(
      systems.map(({ lines }) => lines),
      set,
      options,
    ),
  };
}

function figuresOf(scores: Scores, consistency: number | null, p: number | undefined): ExperimentScores {
  const { bleu, chrf, nist, lengthRatio } = scores as Required<Scores>;
  return { bleu, chrf, nist, lengthRatio, consistency, p };
}

function meanScores(sets: ExperimentScores[], p: number | undefined): ExperimentScores {
  const [bleu, chrf, nist, lengthRatio] = (['bleu', 'chrf', 'nist', 'lengthRatio'] as const).map((key) =>
    meanOf(sets.map((set) => set[key])),
  );
  const measured = sets.flatMap(({ consistency }) => consistency ?? []);
  return { bleu, chrf, nist, lengthRatio, consistency: measured.length > 0 ? meanOf(measured) : null, p };
}

/** Scores each system's output on each set, and tests it against that of the first system. */
export async function compareSystems(
  systems: { name: string; outputs: SetOutput[] }[],
  sets: ParallelSet[],
  options: CompareOptions,
): Promise<{ comparisons: SystemComparison[]; signatures: ScoreResult['signatures'] }> {
  const rows: SystemComparison['sets'][] = systems.map(() => []);
  const parts: Part[] = [];
  let signatures: ScoreResult['signatures'] = {};
  for (const [at, set] of sets.entries()) {
    const { marks } = set;
    const named = systems.map(({ name, outputs }) => ({ name, ...outputs[at] }));
    const { whole, ...scored } = await scoreSet(named, set, ['bleu', 'chrf', 'nist'], options);
    signatures = scored.signatures;
    parts.push(whole);
    const wholeP = pValues([whole], options);
    // The scorer, too, lists genres in order of first appearance.
    const genreLines = [...groupBy(whole.lines, (line) => marks?.[line].genre ?? '').values()];
    const genreP = genreLines.map((lines) =>
      genreLines.length === 1 ? wholeP : pValues([{ ...whole, lines }], options),
    );
    scored.systems.forEach((scores, system) => {
      const measures = scored.consistency[system];
      const genres = scores.genres?.map((genre, number) => {
        const consistency = measures.genres.find(({ name }) => name === genre.name)?.consistency ?? null;
        return { name: genre.name, ...figuresOf(genre, consistency, genreP[number][system]) };
      });
      rows[system].push({ name: set.name, ...figuresOf(scores, measures.consistency, wholeP[system]), genres });
    });
  }
  const meanP = pValues(parts, options);
  return { comparisons: rows.map((own, system) => ({ sets: own, mean: meanScores(own, meanP[system]) })), signatures };
}
