import { type CommonOptions, DEFAULT_SEED } from '../core/options.js';
import type { ParallelSet } from '../project/dev/sets.js';
import { METRICS } from '../quality/metrics/metrics.js';
import { collectStatistics, sumStatistics } from '../quality/metrics/statistics.js';
import { tokenizerFor } from '../quality/metrics/tokenizers/choice.js';
import type { TokenizerName } from '../quality/metrics/tokenizers/rules.js';
import { pairedBootstrap } from '../quality/scoring/bootstrap.js';

export interface SignificanceOptions extends CommonOptions {
  to: string;
  tokenizer?: TokenizerName;
  lowercase?: boolean;
  /** How many test sets to resample. Defaults to 1000. */
  samples?: number;
}

/** Some lines, with each system's BLEU statistics for the set they are from. */
export interface Part {
  lines: number[];
  statistics: Float64Array[];
}

/** How a system's BLEU differs from the baseline's. */
export interface BleuGain {
  gain: number;
  /** Half the width of the gain's 95% confidence interval. */
  margin: number;
  /** The chance of so large a difference between equally good systems. */
  p: number;
}

const DEFAULT_SAMPLES = 1000;
const { size, score } = METRICS.bleu;

export const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

export async function wholePart(systems: string[][], set: ParallelSet, options: SignificanceOptions): Promise<Part> {
  const { to, tokenizer = tokenizerFor(to), lowercase } = options;
  const statistics = await collectStatistics(
    systems,
    {
      metrics: ['bleu'],
      settings: { tokenizer, language: to, letterCase: lowercase ? 'lower' : 'usual' },
      references: set.references.map(({ isPartial, lines }) => (isPartial ? lines.map((line) => line || null) : lines)),
    },
    options,
  );
  return { lines: [...set.lines.keys()], statistics: statistics.map((system) => system.get('bleu') as Float64Array) };
}

/** The paired bootstrap of the mean BLEU of some parts. Each part has its own columns, so one sum serves them all. */
export function pValues(
  parts: Part[],
  { samples = DEFAULT_SAMPLES, seed = DEFAULT_SEED }: Partial<SignificanceOptions>,
): (number | undefined)[] {
  if (samples === 0 || parts[0].statistics.length === 1) return [];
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
  return pairedBootstrap(metric, systems, samples, seed).map(({ p }) => p);
}

/** Each system's gain over the first. */
export function bleuGains(part: Part, options: SignificanceOptions): BleuGain[] {
  const { samples = DEFAULT_SAMPLES, seed = DEFAULT_SEED } = options;
  const { lines, statistics } = part;
  // A metric over both systems' statistics side by side gives the spread of their difference.
  const gainOf = (sums: Float64Array): number => score(sums.subarray(size)) - score(sums);
  const difference = { ...METRICS.bleu, size: 2 * size, score: gainOf };
  return pValues([part], options).map((p = 1, system) => {
    const paired = new Float64Array(2 * size * lines.length);
    for (const [row, line] of lines.entries()) {
      for (const [side, own] of [statistics[0], statistics[system]].entries())
        paired.set(own.subarray(line * size, (line + 1) * size), (2 * row + side) * size);
    }
    const [{ margin }] = pairedBootstrap(difference, [paired], samples, seed);
    return { gain: gainOf(sumStatistics(paired, 2 * size, [...lines.keys()])), margin, p };
  });
}
