import { sumBy } from '../../core/numbers.js';
import {
  fixed,
  html,
  keyFigures,
  percent,
  renderPage,
  type Section,
  searchableList,
  table,
  userParagraph,
  userText,
} from '../../core/pages/page.js';
import { barPlot, scatterPlot } from '../../core/pages/plots.js';
import type { SignalName } from '../signals/signals.js';
import type { GenreShare, GenreSignals, SampledDocument } from './census.js';
import type { StyleGroup } from './discover.js';
import type { MapPoint } from './document-map.js';

export interface GenreReport {
  tagger: string;
  shares: GenreShare[];
  signals: GenreSignals[];
  sample: SampledDocument[];
  map: MapPoint[];
  groups?: StyleGroup[];
}

const SIGNAL_TITLES: Record<SignalName, string> = {
  exclamation: 'Exclamation marks',
  question: 'Question marks',
  repeatedPunctuation: 'Repeated punctuation',
  emoticon: 'Emoticons',
  number: 'Numbers',
  firstPerson: 'First person',
  secondPerson: 'Second person',
};

const whole = (count: number): string => count.toLocaleString('en');

function mixSection(shares: GenreShare[], total: number): Section {
  const unknown = shares.find(({ genre }) => genre === 'unknown')?.documents ?? 0;
  return {
    title: 'Genre mix',
    body: [
      keyFigures([
        { label: 'Documents', value: whole(total) },
        { label: 'Genres found', value: shares.length - Math.sign(unknown) },
        { label: 'Not judged', value: whole(unknown) },
      ]),
      barPlot(
        shares.map(({ genre, documents }) => ({ label: genre, value: Math.round((1000 * documents) / total) / 10 })),
        { title: 'Share of documents', x: '%' },
      ),
      table(
        ['Genre', 'Documents', 'Share', 'Mean confidence'],
        shares.map(({ genre, documents, meanConfidence }) => [
          genre,
          whole(documents),
          percent(documents / total),
          fixed(genre === 'unknown' ? null : meanConfidence),
        ]),
      ),
    ],
  };
}

function groupSection(groups: StyleGroup[]): Section {
  return {
    title: 'Groups',
    note: 'What sets each group apart from the corpus as a whole.',
    body: table(
      ['Group', 'Style', 'Favoured words', 'Typical documents'],
      groups.map(({ genre, traits, words, examples }) => [
        genre,
        traits.join(', '),
        words.join(' '),
        examples.join(', '),
      ]),
    ),
  };
}

function signalSection(signals: GenreSignals[]): Section {
  const names = Object.keys(SIGNAL_TITLES) as SignalName[];
  const perThousand = (rate: number | null): string => fixed(rate === null ? null : 1000 * rate, 1);
  return {
    title: 'Signals by genre',
    note: 'Per 1,000 tokens. A dash means that the language is not known or has no pronoun list.',
    body: table(
      ['Genre', 'Tokens', ...Object.values(SIGNAL_TITLES)],
      signals.map(({ genre, tokens, rates }) => [
        genre,
        whole(tokens),
        ...names.map((name) => perThousand(rates[name])),
      ]),
    ),
  };
}

function mapSection({ map, shares }: GenreReport, scope: string): Section {
  const points = shares.flatMap(({ genre }) => map.filter((point) => point.genre === genre));
  return {
    title: 'Map of the documents',
    note: `${scope} Each genre pulls documents to its own side: clear cases lie at the rim, mixed ones between. Point at a dot for its id.`,
    body: scatterPlot(
      points.map(({ id, genre, x, y }) => ({ x, y, series: genre, label: id })),
      { title: 'Documents by their genre scores' },
    ),
  };
}

function documentSection(sample: SampledDocument[], scope: string): Section {
  const items = sample
    .toSorted((first, second) => (first.confidence || 2) - (second.confidence || 2))
    .map(
      ({ id, genre, confidence, excerpt }) =>
        html`<strong>${userText(genre)}</strong> ${fixed(confidence)} · ${userText(id)} ${userParagraph(excerpt)}`,
    );
  return {
    title: 'Documents',
    note: `${scope} The least certain come first, and those not judged last.`,
    body: searchableList(items, 'Search by genre, id or words'),
  };
}

export function renderGenrePage(report: GenreReport): string {
  const { tagger, shares, signals, sample, map, groups } = report;
  const total = sumBy(shares, ({ documents }) => documents);
  const scope = sample.length < total ? `A random sample of ${whole(sample.length)} documents.` : '';
  return renderPage({
    title: 'Genres of the corpus',
    subtitle: html`Tagged with ${userText(tagger)}`,
    sections: [
      mixSection(shares, total),
      groups && groupSection(groups),
      total > 0 && signalSection(signals),
      map.length > 0 && mapSection(report, scope),
      total > 0 && documentSection(sample, scope),
    ],
  });
}
