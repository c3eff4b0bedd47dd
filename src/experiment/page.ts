import { fixed, html, renderPage, type Section, table } from '../core/pages/page.js';
import { barPlot, linePlot } from '../core/pages/plots.js';
import type { ExperimentResult, ExperimentSystem } from './experiment.js';
import type { ExperimentTables } from './tables.js';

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

export function renderExperimentPage(
  { systems, baseline, signatures }: ExperimentResult,
  { groups, bleu, details, testSets, legend }: ExperimentTables,
): string {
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
      {
        title: 'All measures',
        note: 'Consistency is the share of the phrases repeated within a document that keep one translation.',
        body: table(details.header, details.rows),
      },
      ...systems.map(curveSection),
      {
        title: 'Test sets',
        note: 'Lines that a system has seen before raise its scores.',
        body: table(testSets.header, testSets.rows),
      },
      { title: 'Signatures', body: table(['Metric', 'Signature'], Object.entries(signatures)) },
    ],
  });
}
