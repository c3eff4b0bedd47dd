import { renderPage, table } from '../../core/pages/page.js';
import { barPlot } from '../../core/pages/plots.js';
import type { NeuralExperiment } from './experiment.js';
import type { ResultTable } from './tables.js';

export function renderNeuralPage({ model, systems }: NeuralExperiment, tables: ResultTable[]): string {
  const bars = systems.flatMap(({ name, sets }) =>
    sets.map((set) => ({ label: set.name, series: name, value: set.bleu })),
  );
  return renderPage({
    title: 'Shortlists and re-ranking',
    subtitle: model,
    sections: [
      { title: 'BLEU', body: barPlot(bars, { title: 'BLEU of each condition on each test set', x: 'BLEU' }) },
      ...tables.map(({ title, note, header, rows }) => ({ title, note, body: table(header, rows) })),
    ],
  });
}
