import {
  columns,
  type Html,
  html,
  renderPage,
  type Section,
  searchableList,
  table,
  userParagraph,
  userText,
} from '../../core/pages/page.js';
import { barPlot } from '../../core/pages/plots.js';
import { METRIC_LABELS, type MetricName } from '../metrics/metric-names.js';
import type { ScoreResult, Scores } from './score.js';
import type { NamedLines } from './score-checks.js';
import { bootstrapTable, formatScore, groupTable, SIGNIFICANCE_LEVEL, summaryTable } from './score-tables.js';

export interface ScoredTexts {
  systems: NamedLines[];
  references: NamedLines[];
  marks?: readonly { id: string; genre?: string }[];
}

// These keep the page of a large test set quick to open.
const MOST_TRANSLATIONS = 10_000;
const MOST_DOCUMENTS = 2000;
const MOST_PLOTTED_GENRES = 12;

/** File names without the dotted parts that all of them start or end with, such as `test.` and `.de`. */
function distinctiveNames(names: string[]): string[] {
  const parts = names.map((name) => name.split(/(?<=[./])/));
  const isShared = (at: number): boolean => parts.every((own) => own.length > 1 && own.at(at) === parts[0].at(at));
  if (names.length === 1) return names;
  while (isShared(0)) for (const own of parts) own.shift();
  while (isShared(-1)) for (const own of parts) own.pop();
  return parts.map((own) => own.join('').replace(/[./]$/, ''));
}

const axisOf = (metric: MetricName): string =>
  `${METRIC_LABELS[metric]}${metric === 'ter' ? ' (lower is better)' : ''}`;

const shownOf = (shown: number, total: number): string =>
  shown < total ? ` The page holds ${shown} of ${total}.` : '';

function summarySection(result: ScoreResult): Section {
  const { systems, metrics } = result;
  const { header, rows } = summaryTable(result);
  const isBest = (row: number, column: number): boolean => {
    const metric = metrics[column - 1];
    const merit = (scores: Scores): number => (metric === 'ter' ? -1 : 1) * (scores[metric] as number);
    return metric !== undefined && systems.length > 1 && systems.every((other) => merit(other) <= merit(systems[row]));
  };
  const cells = rows.map((cells, row) =>
    cells.map((cell, column) => (isBest(row, column) ? html`<b>${cell}</b>` : cell)),
  );
  const bars = systems.map((system) => ({ label: system.name, value: system[metrics[0]] }));
  return {
    title: 'Systems',
    note: metrics.includes('bleu')
      ? 'BP is the brevity penalty, and P1 to P4 are the n-gram precisions of BLEU.'
      : undefined,
    body: [
      table(header, cells),
      systems.length > 1 && barPlot(bars, { title: 'Whole test set', x: axisOf(metrics[0]) }),
    ],
  };
}

function genreSection(result: ScoreResult): Section | undefined {
  const { systems, metrics } = result;
  const { genres } = systems[0];
  if (!genres) return undefined;
  const blockOf = (metric: MetricName): Html => {
    const bars = systems.flatMap(({ name, genres = [] }) =>
      genres.map((genre) => ({ label: genre.name, series: name, value: genre[metric] })),
    );
    const rows = genres.map(({ name, segmentCount }, index) => [
      name,
      segmentCount,
      ...systems.map((system) => formatScore(metric, system.genres?.[index][metric])),
    ]);
    const isPlotted = metric === metrics[0] && genres.length <= MOST_PLOTTED_GENRES;
    return html`${isPlotted && barPlot(bars, { title: `${METRIC_LABELS[metric]} by genre`, x: axisOf(metric) })}
<h3>${axisOf(metric)}</h3>${table(['Genre', 'Segments', ...systems.map(({ name }) => name)], rows)}`;
  };
  return { title: 'Genres', body: metrics.map(blockOf) };
}

function bootstrapSection(result: ScoreResult): Section | false {
  const { header, rows } = bootstrapTable(result);
  const note = `Each system is compared with the first on the same resampled test sets, at p < ${SIGNIFICANCE_LEVEL}.`;
  return rows.length > 0 && { title: 'Paired bootstrap', note, body: table(header, rows) };
}

function documentSection(result: ScoreResult): Section | undefined {
  const { documents } = result.systems[0];
  if (!documents) return undefined;
  const { header, rows } = groupTable(result, 'documents');
  const count = result.systems.length;
  const items = documents.slice(0, MOST_DOCUMENTS).map(({ name, segmentCount }, index) => {
    const own = rows.slice(index * count, (index + 1) * count).map((row) => row.slice(2));
    return html`<details><summary>${userText(name)} <small>segments: ${segmentCount}</small></summary>${table(header.slice(2), own)}</details>`;
  });
  const note = `Open a document for its scores.${shownOf(items.length, documents.length)}`;
  return { title: 'Documents', note, body: searchableList(items, 'Search documents') };
}

function segmentSection({ systems, metrics }: ScoreResult, texts: ScoredTexts): Section {
  const [metric] = metrics;
  const lines = texts.references[0].lines.map((_, line) => {
    const scores = systems.map(({ segments = [] }) => segments[line]);
    const sum = scores.reduce((total, own) => total + (own[metric] as number), 0);
    return { line, scores, merit: metric === 'ter' ? -sum : sum };
  });
  const shown = lines
    .sort((first, second) => first.merit - second.merit)
    .slice(0, Math.ceil(MOST_TRANSLATIONS / systems.length));
  const items = shown.map(({ line, scores }) => {
    const mark = texts.marks?.[line];
    const references = texts.references.map(
      ({ name, lines }) => html`<small>Reference ${userText(name)}</small> ${userParagraph(lines[line])} `,
    );
    const translations = systems.map(({ name }, system) => {
      const figures = metrics.map((own) => ` · ${METRIC_LABELS[own]} ${formatScore(own, scores[system][own])}`);
      return html`<small>${userText(name)}${figures}</small> ${userParagraph(texts.systems[system].lines[line])} `;
    });
    const place = mark && html`<small>${userText(mark.genre)} ${userText(mark.id)}</small>`;
    return html`<h3>Line ${line + 1} ${place}</h3> ${columns(references, translations)}`;
  });
  const note = `Worst first, by the mean ${METRIC_LABELS[metric]} of the systems.${shownOf(items.length, lines.length)}`;
  return { title: 'Segments', note, body: searchableList(items, 'Search text, document or genre') };
}

/** `scored` must hold the scores of every segment. */
export function renderScorePage(scored: ScoreResult, texts: ScoredTexts): string {
  const names = distinctiveNames(scored.systems.map(({ name }) => name));
  const result = { ...scored, systems: scored.systems.map((system, index) => ({ ...system, name: names[index] })) };
  const signatures = result.metrics.map((metric) => [
    METRIC_LABELS[metric],
    html`<code>${result.signatures[metric]}</code>`,
  ]);
  const references = texts.references.map(({ name }, index) => html`${index > 0 && ', '}${userText(name)}`);
  return renderPage({
    title: 'Translation quality',
    subtitle: html`Segments: ${texts.references[0].lines.length} · Scored against ${references}`,
    sections: [
      summarySection(result),
      bootstrapSection(result),
      genreSection(result),
      {
        title: 'Signatures',
        note: 'Scores are comparable only under the same signature.',
        body: table(['Metric', 'Signature'], signatures),
      },
      documentSection(result),
      segmentSection(result, texts),
    ],
  });
}
