import { sumBy } from '../../core/numbers.js';
import {
  type Content,
  columns,
  fixed,
  type Html,
  html,
  note,
  percent,
  renderPage,
  type Section,
  searchableList,
  table,
  userParagraph,
  userText,
} from '../../core/pages/page.js';
import { barPlot, scatterPlot } from '../../core/pages/plots.js';
import { decisionControl, decisionsSection } from '../review/controls.js';
import type { Review } from '../review/review.js';
import { BaseForms } from '../terms/base-form.js';
import type { Languages } from '../terms/same-term.js';
import { choicesOn } from './decisions.js';
import { describeLines, remarkOn } from './describe.js';
import { excerptOf } from './excerpt.js';
import type { ConsistencyResult, Rendering, SystemConsistency, TextRange, TranslatedText } from './types.js';

/** These keep the page of a large job small enough to open. The JSON has everything. */
const SHOWN_FINDINGS = 5000;
const SHOWN_RENDERINGS = 20;
const SHOWN_OCCURRENCES = 3;
const SHOWN_LINES = 30;
const SHOWN_DOCUMENTS = 500;
const CONTEXT_LENGTH = 110;

function inContext(line: string, range?: TextRange): Html {
  const { before, marked, after } = excerptOf(line, CONTEXT_LENGTH, range);
  return userParagraph([before, marked !== '' && html`<mark>${marked}</mark>`, after]);
}

const shortened = (text: string): Html => userText(excerptOf(text, 30).after || '(no counterpart)');

function renderingBlock(
  { text, lines, occurrences }: Rendering,
  { source, files }: TranslatedText,
  target: readonly string[],
): Html {
  const where = describeLines(lines, SHOWN_LINES, files);
  const examples = occurrences
    .slice(0, SHOWN_OCCURRENCES)
    .map((at) => columns(inContext(source[at.line - 1], at.source), inContext(target[at.line - 1], at.target)));
  return html`${note(html`<b>${shortened(text)}</b> × ${occurrences.length} · ${where}`)} ${examples}`;
}

export function findingsSection(
  { systems }: ConsistencyResult,
  text: TranslatedText,
  { from, to }: Languages,
): Section {
  const bases = {
    source: new BaseForms(text.source, from),
    target: new BaseForms(
      text.systems.flatMap(({ lines }) => lines),
      to,
    ),
  };
  const all = systems.flatMap(({ name, findings }, index) =>
    findings.map((finding) => ({ finding, name, lines: text.systems[index].lines })),
  );
  all.sort((first, second) => second.finding.priority - first.finding.priority);
  const items = all.slice(0, SHOWN_FINDINGS).map(({ finding, name, lines }) => {
    const { kind, source, document, renderings } = finding;
    const facts: Content[] = [
      userText(remarkOn(finding) || kind),
      html` · ${userText(document)}`,
      systems.length > 1 && html` · ${userText(name)}`,
    ];
    const blocks = renderings.slice(0, SHOWN_RENDERINGS).map((rendering) => renderingBlock(rendering, text, lines));
    const hidden = renderings.length - blocks.length;
    const control = decisionControl(...choicesOn(finding, { source: text.source, target: lines }, bases));
    return html`<h3>${shortened(source)} <small>${facts}</small></h3> ${blocks} ${hidden > 0 && note(`And ${hidden} more renderings.`)} ${control}`;
  });
  if (all.length === 0) return { title: 'Findings', body: note('None.') };
  const cut = all.length > SHOWN_FINDINGS ? ` These are the first ${SHOWN_FINDINGS} of ${all.length}.` : '';
  return {
    title: 'Findings',
    note: `The surest and most important come first; those near the end are doubtful.${cut}`,
    body: searchableList(items, 'Search words, documents or systems'),
  };
}

function systemsSection(systems: SystemConsistency[]): Section {
  const hasQuality = systems[0].chrf !== undefined;
  const rows = systems.map((system) => [
    system.name,
    ...[system.consistency, system.hhi, system.ltcr].map(percent),
    system.items,
    system.findings.length,
    ...(hasQuality ? [fixed(system.bleu), fixed(system.chrf)] : []),
  ]);
  const header = ['Translation', 'Consistency', 'HHI', 'LTCR', 'Repeated terms', 'Findings'];
  const points = systems.flatMap(({ name, consistency, chrf }) =>
    consistency === null || chrf === undefined ? [] : [{ x: chrf, y: 100 * consistency, label: name }],
  );
  return {
    title: 'Scores',
    note: 'Consistency is the share of repeated terms that have one rendering throughout their document. A poor translation can be consistent, so read it beside quality.',
    body: [
      table(hasQuality ? [...header, 'BLEU', 'chrF'] : header, rows),
      points.length > 1 && scatterPlot(points, { title: 'Quality and consistency', x: 'chrF', y: 'Consistency (%)' }),
    ],
  };
}

function genresSection(systems: SystemConsistency[]): Section | false {
  const bars = systems.flatMap(({ name, genres }) =>
    genres.map((genre) => ({ label: genre.name, series: name, value: genre.consistency && 100 * genre.consistency })),
  );
  return (
    systems[0].genres.length > 1 && {
      title: 'Genres',
      body: barPlot(bars, { title: 'Consistency by genre', x: 'Consistency (%)' }),
    }
  );
}

function documentsSection(systems: SystemConsistency[]): Section | false {
  const { documents } = systems[0];
  const inconsistentIn = (index: number): number =>
    sumBy(systems, (system) => system.documents[index].items * (1 - (system.documents[index].consistency ?? 1)));
  const order = [...documents.keys()].sort((first, second) => inconsistentIn(second) - inconsistentIn(first));
  const rows = order
    .slice(0, SHOWN_DOCUMENTS)
    .map((index) => [documents[index].name, ...systems.map((system) => percent(system.documents[index].consistency))]);
  const cut =
    documents.length > SHOWN_DOCUMENTS ? ` These are the first ${SHOWN_DOCUMENTS} of ${documents.length}.` : '';
  return (
    documents.length > 1 && {
      title: 'Documents',
      note: `Consistency, starting with the documents that have most to review. A dash means that nothing is repeated.${cut}`,
      body: table(['Document', ...systems.map(({ name }) => name)], rows),
    }
  );
}

export function consistencyPage(result: ConsistencyResult, text: TranslatedText, review: Review): string {
  const { from, to } = review.languages;
  const { systems } = result;
  return renderPage({
    title: 'Translation consistency',
    subtitle: `${from} to ${to}, ${text.source.length} lines`,
    sections: [
      systemsSection(systems),
      genresSection(systems),
      findingsSection(result, text, review.languages),
      decisionsSection(review),
      documentsSection(systems),
    ],
  });
}
