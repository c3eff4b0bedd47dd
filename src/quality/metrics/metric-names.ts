/** Kept apart from the metrics, so that the command can list them without loading any. */
export const METRIC_LABELS = {
  bleu: 'BLEU',
  chrf: 'chrF',
  'chrf++': 'chrF++',
  ter: 'TER',
  nist: 'NIST',
  meteor: 'METEOR (exact, stem)',
} as const;

export type MetricName = keyof typeof METRIC_LABELS;

export const METRIC_NAMES = Object.keys(METRIC_LABELS) as MetricName[];

/** NIST and METEOR have small ranges, so they are shown with more decimals. */
export const metricDecimals = (metric: MetricName): number => (metric === 'nist' || metric === 'meteor' ? 4 : 2);
