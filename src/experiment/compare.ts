import { groupBy } from '../core/collections.js';
import { type CommonOptions, DEFAULT_SEED } from '../core/options.js';
import type { TestSet } from '../project/dev/test-sets.js';
import { measureSegmentations, type UsedPhrase } from '../quality/consistency/segmentations.js';
import { METRICS } from '../quality/metrics/metrics.js';
import { collectStatistics } from '../quality/metrics/statistics.js';
import type { TokenizerName } from '../quality/metrics/tokenizers/rules.js';
import { pairedBootstrap } from '../quality/scoring/bootstrap.js';
import { type ScoreResult, type Scores, scoreNamedTexts } from '../quality/scoring/score.js';

/** A system's translation of one test set. */
export interface SetOutput {
  lines: string[];
  phrases: UsedPhrase[][];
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

export interface CompareOptions extends CommonOptions {
  from: string;
  to: string;
  tokenizer: TokenizerName;
  lowercase?: boolean;
  bootstrap: number;
}

/** Some lines, with each system's BLEU statistics for the set they are from. */
interface Part {
  lines: number[];
  statistics: Float64Array[];
}

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The paired bootstrap of the mean BLEU of some parts. Each part has its own columns, so one sum serves them all. */
function pValues(parts: Part[], { bootstrap, seed = DEFAULT_SEED }: CompareOptions): (number | undefined)[] {
  if (bootstrap === 0 || parts[0].statistics.length === 1) return [];
  const { size, score } = METRICS.bleu;
  const rows = parts.flatMap(({ lines }, part) => lines.map((line) => ({ part, line })));
  const systems = parts[0].statistics.map((_, system) => {
    const values = new Float64Array(rows.length * parts.length * size);
    rows.forEach(({ part, line }, row) => {
      const own = parts[part].statistics[system].subarray(line * size, (line + 1) * size);
      values.set(own, (row * parts.length + part) * size);
    });
    return values;
  });
  const meanBleu = (sums: Float64Array): number =>
    meanOf(parts.map((_, part) => score(sums.subarray(part * size, (part + 1) * size))));
  const metric = { ...METRICS.bleu, size: size * parts.length, score: meanBleu };
  return pairedBootstrap(metric, systems, bootstrap, seed).map(({ p }) => p);
}

async function wholePart({ lines, references }: TestSet, outputs: SetOutput[], options: CompareOptions): Promise<Part> {
  const { tokenizer, to, lowercase } = options;
  const statistics = await collectStatistics(
    outputs.map((output) => output.lines),
    {
      metrics: ['bleu'],
      settings: { tokenizer, language: to, letterCase: lowercase ? 'lower' : 'usual' },
      references: references.map((text) => (text.isPartial ? text.lines.map((line) => line || null) : text.lines)),
    },
    options,
  );
  return { lines: [...lines.keys()], statistics: statistics.map((system) => system.get('bleu') as Float64Array) };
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
  sets: TestSet[],
  options: CompareOptions,
): Promise<{ comparisons: SystemComparison[]; signatures: ScoreResult['signatures'] }> {
  const rows: SystemComparison['sets'][] = systems.map(() => []);
  const parts: Part[] = [];
  let signatures: ScoreResult['signatures'] = {};
  for (const [at, set] of sets.entries()) {
    const { marks } = set;
    const outputs = systems.map((system) => system.outputs[at]);
    const scored = await scoreNamedTexts(
      systems.map(({ name }, system) => ({ name, lines: outputs[system].lines })),
      set.references,
      { ...options, language: options.to, metrics: ['bleu', 'chrf', 'nist'], marks, bootstrap: 0 },
    );
    signatures = scored.signatures;
    const whole = await wholePart(set, outputs, options);
    parts.push(whole);
    const wholeP = pValues([whole], options);
    // The scorer, too, lists genres in order of first appearance.
    const genreLines = [...groupBy(whole.lines, (line) => marks?.[line].genre ?? '').values()];
    const genreP = genreLines.map((lines) =>
      genreLines.length === 1 ? wholeP : pValues([{ ...whole, lines }], options),
    );
    scored.systems.forEach((scores, system) => {
      const measures = measureSegmentations(outputs[system].phrases, { ...options, marks });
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
