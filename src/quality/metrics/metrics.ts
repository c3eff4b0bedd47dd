import { bleuMetric } from './bleu-metric.js';
import { chrfMetric } from './chrf.js';
import { meteorMetric } from './meteor.js';
import type { Metric } from './metric.js';
import type { MetricName } from './metric-names.js';
import { nistMetric } from './nist.js';
import { terMetric } from './ter.js';

export const METRICS: Record<MetricName, Metric> = {
  bleu: bleuMetric,
  chrf: chrfMetric(0),
  'chrf++': chrfMetric(2),
  ter: terMetric,
  nist: nistMetric,
  meteor: meteorMetric,
};
