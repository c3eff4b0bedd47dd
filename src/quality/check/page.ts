import { basename } from 'node:path';
import { describePlace } from '../../core/errors.js';
import {
  columns,
  type Html,
  highlight,
  html,
  keyFigures,
  note,
  renderPage,
  type Section,
  searchableList,
  table,
  userParagraph,
  userText,
} from '../../core/pages/page.js';
import { findingsSection } from '../consistency/page.js';
import { decisionControl, decisionsSection } from '../review/controls.js';
import type { Review } from '../review/review.js';
import { shortened } from '../rules/rule.js';
import type { Consistency } from './consistency.js';
import { dismissalOf } from './findings.js';
import { tallyOf } from './tally.js';
import type { CheckResult, Finding } from './types.js';

/** These keep the page of a large job small enough to open. The JSON has everything. */
const SHOWN_FINDINGS = 5000;
const SHOWN_LENGTH = 2000;
const MARKED_QUOTES = 20;

/** Line breaks and outer spaces are made visible, since some findings are about them. */
function side(whole: string, quoted: string[]): Html {
  const text = shortened(whole, SHOWN_LENGTH)
    .replace(/^ +|(?<! ) +$/g, (spaces) => '␣'.repeat(spaces.length))
    .replaceAll('\n', '↵\n');
  const ranges = quoted.slice(0, MARKED_QUOTES).flatMap((quote) => {
    const pattern = new RegExp(quote.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'), 'gi');
    return [...text.matchAll(pattern)].map(({ index }) => ({ start: index, end: index + quote.length }));
  });
  return userParagraph(highlight(text, ranges));
}

function item(finding: Finding): Html {
  const { kind, line, fileLine, key, message, source, target = '', quoted = [] } = finding;
  const facts = [kind, source !== undefined && `segment ${line}`, fileLine !== line && `line ${fileLine}`, key];
  const heading = html`<h3>${userText(message)} <small>${userText(facts.filter(Boolean).join(' · '))}</small></h3>`;
  if (source === undefined) return heading;
  return html`${heading} ${columns(side(source, quoted), side(target, quoted))} ${decisionControl([dismissalOf(finding)])}`;
}

function listSection(title: string, explanation: string, findings: Finding[]): Section {
  if (findings.length === 0) return { title, body: note('None.') };
  const cut = findings.length > SHOWN_FINDINGS ? ` These are the first ${SHOWN_FINDINGS} of ${findings.length}.` : '';
  const items = findings.slice(0, SHOWN_FINDINGS).map(item);
  return { title, note: explanation + cut, body: searchableList(items, 'Search kinds, messages or text') };
}

export function checkPage(
  { findings, segments, errors, warnings }: CheckResult,
  { file, review, consistency }: { file: string; review: Review; consistency?: Consistency },
): string {
  const { from, to } = review.languages;
  const compared = new Set(consistency?.findings);
  const ruled = (severity: string): Finding[] =>
    findings.filter((finding) => finding.severity === severity && !compared.has(finding));
  const figures = Object.entries({ Segments: segments, Errors: errors, Warnings: warnings });
  return renderPage({
    title: `Check of ${basename(describePlace(file))}`,
    subtitle: `${from} to ${to}`,
    sections: [
      {
        title: 'Summary',
        body: [
          keyFigures(figures.map(([label, value]) => ({ label, value }))),
          findings.length > 0 && table(['Kind', 'Errors', 'Warnings'], tallyOf(findings)),
        ],
      },
      listSection('Errors', 'These state other facts than the source, or break the program.', ruled('error')),
      listSection('Warnings', 'These may be meant.', ruled('warning')),
      consistency && {
        ...findingsSection(consistency.result, consistency.text, review.languages),
        title: 'Consistency',
      },
      decisionsSection(review),
    ],
  });
}
