import { fixed, renderPage, table } from '../../core/pages/page.js';
import { linePlot } from '../../core/pages/plots.js';
import type { MixedLanguageModel } from './commands.js';

export function renderMixturePage({ models, weights, perplexity, curve }: MixedLanguageModel): string {
  // A model alone gives next to nothing to the other's words, so the two ends would flatten the plot.
  const points = curve?.slice(1, -1).map((point) => ({ x: point.weight, y: point.perplexity }));
  return renderPage({
    title: 'Mixed language model',
    sections: [
      {
        title: 'Weights',
        note: perplexity === undefined ? undefined : `Perplexity without unknown words: ${fixed(perplexity, 2)}`,
        body: table(
          ['Model', 'Weight'],
          models.map((model, index) => [model, fixed(weights[index], 4)]),
        ),
      },
      points && {
        title: 'Perplexity curve',
        body: linePlot(points, { title: 'Development perplexity', x: `Weight of ${models[0]}`, y: 'Perplexity' }),
      },
    ],
  });
}
