import { createHash } from 'node:crypto';
import { SCRIPT, STYLE } from './assets.js';
import { type Content, Html, html, userText } from './html.js';

export { type Content, type Html, highlight, html, userParagraph, userText } from './html.js';

export interface Section {
  title: string;
  /** A line under the title that says how to read the section. */
  note?: Content;
  body: Content;
  /** The program's own code, never a user's text. */
  script?: string;
}

export interface Page {
  title: string;
  subtitle?: Content;
  /** `undefined` and `false` are left out. */
  sections: readonly (Section | undefined | false)[];
}

const LIST_PAGE_SIZE = 50;

const allowed = (source: string): string => `'sha256-${createHash('sha256').update(source).digest('base64')}'`;

export const note = (text: Content): Html => html`<p class="note">${text}</p>`;

/** One offline page. Its policy lets only its own script and style sheet run, so `style` attributes have no effect. */
export function renderPage({ title, subtitle, sections }: Page): string {
  const shown = sections.filter((section): section is Section => Boolean(section));
  const script = SCRIPT + shown.map((section) => section.script ?? '').join('');
  const policy = `default-src 'none'; style-src ${allowed(STYLE)}; script-src ${allowed(script)}; base-uri 'none'; form-action 'none'`;
  const links = shown.map((section, index) => html`<a href="#section-${index + 1}">${userText(section.title)}</a>`);
  const bodies = shown.map(
    (section, index) => html`<section id="section-${index + 1}">
<h2>${userText(section.title)}</h2>${section.note !== undefined && note(section.note)}
${section.body}
</section>
`,
  );
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Html(STYLE)}</style>
</head>
<body>
<header><h1>${userText(title)}</h1>${subtitle !== undefined && note(subtitle)}${shown.length > 1 && html`<nav>${links}</nav>`}</header>
<main>
${bodies}</main>
<script>${new Html(script)}</script>
</body>
</html>
`.markup;
}

/** A number to `digits` decimals, or a dash when there is none. */
export const fixed = (value: number | null | undefined, digits: number = 2): string => value?.toFixed(digits) ?? '–';

/** A share from 0 to 1 as a percentage, or a dash when there is none. */
export const percent = (share: number | null | undefined): string =>
  share === null || share === undefined ? '–' : `${fixed(100 * share, 1)}%`;

const isNumeric = (cell: Content): boolean => /^[-+–\d.,%*±()x ]*$/.test(html`${cell}`.markup.replace(/<[^>]*>/g, ''));

/** Columns of numbers are aligned to the right, and plain strings keep their own writing direction. */
export function table(header: readonly Content[], rows: readonly (readonly Content[])[]): Html {
  const classes = header.map((_, column) => rows.every((row) => isNumeric(row[column])) && html` class="number"`);
  const isolated = (cell: Content, column: number): Content =>
    typeof cell === 'string' && !classes[column] ? userText(cell) : cell;
  const titles = header.map((title, column) => html`<th scope="col"${classes[column]}>${userText(title)}</th>`);
  // The space keeps neighbouring cells apart for the search of a list.
  const lines = rows.map(
    (row) => html`<tr>${row.map((cell, column) => html`<td${classes[column]}>${isolated(cell, column)}</td> `)}</tr>\n`,
  );
  return html`<div class="scroll"><table><thead><tr>${titles}</tr></thead><tbody>\n${lines}</tbody></table></div>`;
}

/** A row of headline figures. */
export function keyFigures(figures: readonly { label: string; value: Content }[]): Html {
  const entries = figures.map(({ label, value }) => html`<div><dt>${label}</dt><dd>${userText(value)}</dd></div>`);
  return html`<dl class="figures">${entries}</dl>`;
}

/** Blocks side by side, such as a source and its translation. They stack on a narrow screen. */
export const columns = (...blocks: Content[]): Html =>
  html`<div class="columns">${blocks.map((block) => html`<div>${block}</div> `)}</div>`;

/** Items under a box that filters them by their text. `label` is the prompt in the box. */
export function searchableList(items: readonly Content[], label: string = 'Search'): Html {
  const entries = items.map((item, index) => html`<li${index >= LIST_PAGE_SIZE && html` hidden`}>${item}</li>\n`);
  return html`<div class="searchable" data-page-size="${LIST_PAGE_SIZE}">
<input type="search" dir="auto" placeholder="${label}" aria-label="${label}"><output></output>
<ol>${entries}</ol>
<button type="button" hidden>Show more</button>
</div>`;
}
