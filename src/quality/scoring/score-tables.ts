import { METRIC_LABELS, type MetricName, metricDecimals } from '../metrics/metric-names.js';
import type { ScoreResult, Scores, SystemScores } from './score.js';

/** Figures as text, for the terminal and the page alike. */
export interface TextTable {
  header: string[];
  rows: string[][];
}

export const SIGNIFICANCE_LEVEL = 0.05;

export const formatScore = (metric: MetricName, value: number | undefined): string =>
  value?.toFixed(metricDecimals(metric)) ?? '';

const headerOf = (metrics: MetricName[]): string[] => [...metrics.map((name) => METRIC_LABELS[name]), 'Length ratio'];

const cellsOf = (metrics: MetricName[], scores: Scores): string[] => [
  ...metrics.map((name) => formatScore(name, scores[name])),
  scores.lengthRatio.toFixed(3),
];

export function summaryTable({ systems, metrics }: ScoreResult): TextTable {
  const hasBleu = metrics.includes('bleu');
  const bleuParts = ({ precisions, brevityPenalty }: Scores): string[] =>
    hasBleu ? [brevityPenalty.toFixed(3), ...precisions.map((precision) => precision.toFixed(1))] : [];
  return {
    header: ['System', ...headerOf(metrics), ...(hasBleu ? ['BP', 'P1', 'P2', 'P3', 'P4'] : [])],
    rows: systems.map((system) => [system.name, ...cellsOf(metrics, system), ...bleuParts(system)]),
  };
}

/** Each genre or document in turn, with the systems under one another. */
export function groupTable({ systems, metrics }: ScoreResult, key: 'genres' | 'documents'): TextTable {
  const rows = (systems[0][key] ?? []).flatMap(({ name, segmentCount }, index) =>
    systems.map((system) => [name, String(segmentCount), system.name, ...cellsOf(metrics, (system[key] ?? [])[index])]),
  );
  return { header: [key === 'genres' ? 'Genre' : 'Document', 'Segments', 'System', ...headerOf(metrics)], rows };
}

export function segmentTable({ systems, metrics }: ScoreResult): TextTable {
  const rows = (systems[0].segments ?? []).flatMap((_, index) =>
    systems.map((system) => [String(index + 1), system.name, ...cellsOf(metrics, (system.segments ?? [])[index])]),
  );
  return { header: ['Line', 'System', ...headerOf(metrics)], rows };
}

export function bootstrapTable({ systems, metrics }: ScoreResult): TextTable {
  const rowsOf = (metric: MetricName, system: SystemScores): string[][] => {
    const estimate = system.bootstrap?.[metric];
    if (!estimate) return [];
    const { mean, margin, p } = estimate;
    const difference = p === undefined ? undefined : (system[metric] as number) - (systems[0][metric] as number);
    const figures = [system[metric], mean, margin, difference].map((value) => formatScore(metric, value));
    const isGain = (difference ?? 0) > 0 !== (metric === 'ter');
    const verdict = p === undefined ? 'baseline' : p >= SIGNIFICANCE_LEVEL ? 'no' : isGain ? 'better' : 'worse';
    return [[METRIC_LABELS[metric], system.name, ...figures, p?.toFixed(4) ?? '', verdict]];
  };
  return {
    header: ['Metric', 'System', 'Score', 'Mean', '95% ±', 'Difference', 'p', 'Significant'],
    rows: metrics.flatMap((metric) => systems.flatMap((system) => rowsOf(metric, system))),
  };
}
