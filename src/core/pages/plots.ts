import * as Plot from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { SERIES_COLORS } from './assets.js';
import { Html, html, userText } from './html.js';

export interface Bar {
  label: string;
  /** A bar with no value is left out. */
  value: number | null | undefined;
  /** Bars that share a label are grouped, and coloured by series. */
  series?: string;
}

export interface Point {
  x: number;
  y: number;
  series?: string;
  /** Written beside the point when there are few, and shown on hover. */
  label?: string;
}

export interface PlotLabels {
  title: string;
  /** The horizontal axis, which in a bar plot holds the values. */
  x?: string;
  y?: string;
}

const WIDTH = 760;
const FONT_SIZE = 12;
const LONGEST_LABEL = 28;
const MOST_LABELLED_POINTS = 30;

const distinct = (names: string[]): string[] => [...new Set(names)];
const seriesOf = (datum: { series?: string }): string => datum.series ?? '';
const colorAt = (index: number): string => SERIES_COLORS[index % SERIES_COLORS.length];
const rounded = (value: number): string => String(Number(value.toPrecision(Math.abs(value) < 1 ? 3 : 4)));
const tooltip = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join(', ');

function shortened(label: string): string {
  const characters = [...label];
  return characters.length > LONGEST_LABEL ? `${characters.slice(0, LONGEST_LABEL - 1).join('')}…` : label;
}

/** Room for the longest label; there is no browser to measure it in. */
const marginFor = (labels: string[]): number =>
  16 + 0.62 * FONT_SIZE * labels.reduce((longest, label) => Math.max(longest, shortened(label).length), 0);

function figure(title: string, data: readonly { series?: string }[], options: Plot.PlotOptions): Html {
  if (data.length === 0) return html``;
  const series = distinct(data.map(seriesOf));
  const svg = Plot.plot({
    document: parseHTML('<!doctype html><html></html>').document,
    width: WIDTH,
    marginBottom: 42,
    color: { type: 'categorical', domain: series, range: series.map((_, index) => colorAt(index)) },
    ...options,
  });
  // The page's policy forbids the style sheet that Plot embeds.
  svg.querySelector('style').remove();
  svg.setAttribute('font-size', String(FONT_SIZE));
  const keys = series.map(
    (name, index) =>
      html`<span><svg width="10" height="10"><rect width="10" height="10" rx="2" fill="${colorAt(index)}"/></svg>${userText(name)}</span>`,
  );
  const legend = series.length > 1 && html`<div class="legend">${keys}</div>`;
  return html`<figure><figcaption>${userText(title)}</figcaption>${legend}${new Html(svg.outerHTML)}</figure>`;
}

/** Horizontal bars in the order given. */
export function barPlot(bars: readonly Bar[], { title, x }: PlotLabels): Html {
  const data = bars.filter((bar): bar is Bar & { value: number } => Number.isFinite(bar.value));
  const labels = distinct(data.map((bar) => bar.label));
  const series = distinct(data.map(seriesOf));
  const place = { x: 'value', y: seriesOf, fy: 'label' };
  const valueLabels = { ...place, text: (bar: { value: number }): string => rounded(bar.value), fontSize: 11 };
  return figure(title, data, {
    height: 52 + labels.length * (series.length * 14 + 12),
    marginTop: 8,
    marginLeft: marginFor(labels),
    marginRight: 48,
    x: { label: x ?? null, grid: true, nice: true, zero: true },
    y: { axis: null, domain: series, padding: 0.08 },
    fy: { label: null, domain: labels, tickFormat: shortened, padding: 12 / (series.length * 14 + 12) },
    marks: [
      Plot.barX(data, { ...place, fill: seriesOf, title: (bar) => tooltip(bar.label, bar.series, rounded(bar.value)) }),
      Plot.text(data, { ...valueLabels, x: (bar) => Math.max(bar.value, 0), textAnchor: 'start', dx: 4 }),
      Plot.ruleX([0]),
    ],
  });
}

function pointPlot(points: readonly Point[], labels: PlotLabels, isJoined: boolean): Html {
  const data = points.filter((point) => Number.isFinite(point.x) && Number.isFinite(point.y));
  const labelled = data.length <= MOST_LABELLED_POINTS ? data.filter((point) => point.label !== undefined) : [];
  const place = { x: 'x', y: 'y' };
  const title = (point: Point): string => tooltip(point.label, point.series, rounded(point.x), rounded(point.y));
  return figure(labels.title, data, {
    height: 380,
    marginTop: 30,
    marginLeft: 56,
    marginRight: marginFor(labelled.map((point) => point.label as string)),
    inset: 10,
    grid: true,
    x: { label: labels.x ?? null, nice: true },
    y: { label: labels.y ?? null, nice: true },
    marks: [
      isJoined ? Plot.line(data, { ...place, stroke: seriesOf, strokeWidth: 2 }) : null,
      Plot.dot(data, { ...place, fill: seriesOf, fillOpacity: 0.8, r: data.length > 200 ? 2.5 : 4, title }),
      Plot.text(labelled, { ...place, text: (point) => shortened(point.label), textAnchor: 'start', dx: 8 }),
    ],
  });
}

/** A line per series, through its points in the order given. */
export const linePlot = (points: readonly Point[], labels: PlotLabels): Html => pointPlot(points, labels, true);

export const scatterPlot = (points: readonly Point[], labels: PlotLabels): Html => pointPlot(points, labels, false);
