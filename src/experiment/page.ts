import { fixed, html, renderPage, type Section, table } from '../core/pages/page.js';
import { barPlot, linePlot } from '../core/pages/plots.js';
import type { ExperimentResult, ExperimentSystem } from './experiment.js';
import type { NeuralExperiment } from './neural/experiment.js';
import { experimentTables as neuralTables } from './neural/tables.js';
import { experimentTables, type ResultTable } from './tables.js';

const tableSection = ({ title, note, header, rows }: ResultTable): Section => ({
  title,
  note,
  body: table(header, rows),
});

function curveSection({ name, interpolation }: ExperimentSystem): Section | undefined {
  if (!interpolation?.curve) return undefined;
  // A model alone gives next to nothing to the other's words, so the two ends would flatten the plot.
  const points = interpolation.curve.slice(1, -1).map(({ weight, perplexity }) => ({ x: weight, y: perplexity }));
  return {
    title: `Perplexity curve of ${name}`,
    note: `The chosen weight is ${fixed(interpolation.weights[0], 3)}, at a perplexity of ${fixed(interpolation.perplexity, 1)}.`,
    body: linePlot(points, { title: 'Development perplexity', x: 'Weight of the in-domain model', y: 'Perplexity' }),
  };
}

export function renderExperimentPage(result: ExperimentResult): string {
  const { systems, baseline, signatures } = result;
  const { groups, bleu, details, testSets, legend } = experimentTables(result);
  const base = systems.findIndex(({ name }) => name === baseline);
  const gains = systems.flatMap(({ name }, at) =>
    at === base
      ? []
      : groups.map(({ name: series, scores }) => ({ label: name, series, value: scores[at].bleu - scores[base].bleu })),
  );
  return renderPage({
    title: 'Comparison of adaptation methods',
    sections: [
      {
        title: 'BLEU',
        note: legend,
        body: html`${table(bleu.header, bleu.rows)}${barPlot(gains, { title: `Gain over ${baseline}`, x: 'BLEU' })}`,
      },
      tableSection(details),
      ...systems.map(curveSection),
      tableSection(testSets),
      { title: 'Signatures', body: table(['Metric', 'Signature'], Object.entries(signatures)) },
    ],
  });
}

export function renderNeuralPage(result: NeuralExperiment): string {
  const bars = result.systems.flatMap(({ name, sets }) =>
    sets.map((set) => ({ label: set.name, series: name, value: set.bleu })),
  );
  return renderPage({
    title: 'Shortlists and re-ranking',
    subtitle: result.model,
    sections: [
      { title: 'BLEU', body: barPlot(bars, { title: 'BLEU of each condition on each test set', x: 'BLEU' }) },
      ...neuralTables(result).map(tableSection),
    ],
  });
}
