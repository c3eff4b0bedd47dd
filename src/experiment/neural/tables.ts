import { signed } from '../../core/numbers.js';
import type { ResultTable } from '../tables.js';
import type { NeuralExperiment } from './experiment.js';

function scoreTable({ systems, domains }: NeuralExperiment): ResultTable {
  return {
    title: 'Test scores',
    note: 'The 1- to 4-gram precisions and the brevity penalty show whether a gain comes from words or from length.',
    header: ['set', 'condition', '1', '2', '3', '4', 'brevity', 'BLEU', 'gain', 'p', 'METEOR'],
    rows: domains.flatMap((domain, at) =>
      systems.map(({ name, sets }) => {
        const { precisions, brevityPenalty, bleu = 0, meteor = 0, test } = sets[at];
        const gain = name === 'baseline' ? ['', ''] : [signed(test.gain), test.p.toFixed(3)];
        const parts = [...precisions.map((precision) => precision.toFixed(1)), brevityPenalty.toFixed(3)];
        return [domain.name, name, ...parts, bleu.toFixed(2), ...gain, meteor.toFixed(3)];
      }),
    ),
  };
}

function sizeTable({ domains }: NeuralExperiment): ResultTable {
  return {
    title: 'Shortlist sizes on dev data',
    note: 'The chosen size is the one whose gain in BLEU, less its 95% margin, is highest.',
    header: ['set', 'size', 'on dev', 'coverage', 'gain', 'margin', 'chosen'],
    rows: domains.flatMap(({ name, trials, size: chosen }) =>
      trials.map(({ size, dev }) => [
        name,
        String(size),
        dev.size.toFixed(0),
        `${(100 * dev.coverage).toFixed(2)}%`,
        signed(dev.gain),
        dev.margin.toFixed(2),
        size === chosen ? 'yes' : '',
      ]),
    ),
  };
}

function overlapTable({ overlap }: NeuralExperiment): ResultTable {
  return {
    title: 'Vocabulary overlap',
    note: 'Words that occur more than once in the references of both sets.',
    header: ['set', ...overlap.map(({ name }) => name)],
    rows: overlap.map(({ name, shared }) => [name, ...shared.map(String)]),
  };
}

function recommendationTable({ systems: [, ...others], domains }: NeuralExperiment): ResultTable {
  return {
    title: 'Recommendation',
    note: 'Gains in BLEU on dev data. A condition is recommended only if its gain is significant.',
    header: ['set', ...others.flatMap(({ name }) => [name, 'p']), 'recommended'],
    rows: domains.map(({ name, recommended }, at) => [
      name,
      ...others.flatMap(({ sets }) => [signed(sets[at].dev.gain), sets[at].dev.p.toFixed(3)]),
      recommended,
    ]),
  };
}

/** The results as text, for the terminal and the report alike. */
export const experimentTables = (result: NeuralExperiment): ResultTable[] =>
  [scoreTable, sizeTable, overlapTable, recommendationTable].map((tableOf) => tableOf(result));
