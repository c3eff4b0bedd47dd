import { html, renderPage, table } from '../../core/pages/page.js';
import { linePlot } from '../../core/pages/plots.js';
import type { Fault } from './filter.js';
import type { SelftrainSummary } from './summary.js';

const REASONS: Record<Fault, string> = {
  short: 'Too short',
  long: 'Too long',
  table: 'Table row',
  list: 'List',
  duplicate: 'Duplicate',
  known: 'In the training or dev text',
  unknownWords: 'Full of unknown words',
  faulty: 'Translated with an error',
};

export function renderSelftrainPage(
  { lines, start, rounds }: SelftrainSummary,
  trials: { header: string[]; rows: string[][] },
  verdict: string,
): string {
  const without = { words: 0, bleu: Math.max(start.bleu, start.retunedBleu) };
  const names = rounds.map((_, round) => `Round ${round + 1}`);
  const points = rounds.flatMap(({ amounts }, round) =>
    [without, ...amounts].map(({ words, bleu }) => ({ x: words, y: bleu, series: names[round] })),
  );
  const plot = linePlot(points, { title: 'Dev BLEU against words added', x: 'Source words added', y: 'BLEU' });
  return renderPage({
    title: 'Lightly-supervised training',
    sections: [
      { title: 'Result', note: verdict, body: html`${plot}${table(trials.header, trials.rows)}` },
      {
        title: 'Lines left out',
        note: `Of ${lines.toLocaleString('en')} lines. The rest were ranked by their score for each word.`,
        body: table(
          ['Reason', ...names],
          Object.entries(REASONS).map(([fault, reason]) => [
            reason,
            ...rounds.map(({ dropped }) => dropped[fault as Fault]),
          ]),
        ),
      },
    ],
  });
}
