import { isRequested, languageMatch, SAME_TAG } from '../languages.js';
import { isBlank, trimSpaces } from '../spacing.js';
import type { LanguagePair } from '../types.js';
import { type Layout, layoutOf, wordyColumns } from './columns.js';

const MAX_TITLE_ROWS = 20;
const MAX_BARE_TITLE_ROWS = 3;

export const filledCells = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;

const knownTitles = ({ texts, ...labels }: Layout): number => texts.length + Object.keys(labels).length;

/** How surely a row is a header: 2 if it cannot be data, 1 if it is likely a header, else 0. */
function headerStrength(layout: Layout, cells: string[], languages: LanguagePair): number {
  const { texts } = layout;
  const has = (role: string): boolean => texts.some((column) => column.role === role);
  const known = knownTitles(layout);
  if (has('source') && has('target')) return 2;
  // "Text, text" and "content, Inhalt" are entries of a glossary.
  const mayBeEntry = languages.to !== undefined && known === 1;
  if (has('only')) return mayBeEntry && filledCells(cells) > 1 ? 0 : 1;
  const tags = texts.flatMap(({ language }) => language ?? []);
  const distinct = tags.filter((tag, at) => tags.findIndex((other) => languageMatch(other, tag) === SAME_TAG) === at);
  if (distinct.filter((tag) => isRequested(tag, languages)).length > 1) return 2;
  const isOneLanguage = tags.length === 1 && (known > 1 || filledCells(cells) === 1);
  return distinct.length > 1 || isOneLanguage ? 1 : 0;
}

/** Lone cells above a table with no header are its title, unless they may be among its untranslated rows. */
export function titleRowCount(rows: string[][]): number {
  const count = Math.max(
    0,
    rows.findIndex((cells) => filledCells(cells) > 1),
  );
  const top = rows.slice(0, count);
  if (count > MAX_BARE_TITLE_ROWS || top.some(([cell]) => isBlank(cell))) return 0;
  return top.every(({ length }) => length === 1) || rows.slice(count).every((cells) => filledCells(cells) > 1)
    ? count
    : 0;
}

/** The header among the first rows, none of them empty. Rows above it are titles. */
export function findHeader(rows: string[][], languages: LanguagePair): { at: number; layout: Layout } | undefined {
  const top = rows.slice(0, MAX_TITLE_ROWS);
  const layouts = top.map((cells) => layoutOf(cells.map(trimSpaces), languages));
  const strengths = top.map((cells, at) => headerStrength(layouts[at], cells, languages));
  const first = top.findIndex((cells) => filledCells(cells) > 1);
  if (strengths[first] < 2 && !strengths.includes(2) && (languages.to !== undefined || strengths[first] === 0)) {
    const texts = wordyColumns(top[first].map(trimSpaces), languages);
    if (texts.length > Math.max(1, layouts[first].texts.length))
      return { at: first, layout: { ...layouts[first], texts } };
  }
  const candidates = top.map((cells, at) => {
    const [strength, width] = [strengths[at], filledCells(cells)];
    // A title may hold a separator, but only a certain header is trusted below a row as wide as itself.
    const titleWidth = strength === 2 ? Math.max(2, width - 1) : width - 1;
    const isUnderTitles = top.slice(0, at).every((above) => filledCells(above) <= titleWidth);
    // Rows that each state their languages, as in `de,en,Haus,house`, all look like headers.
    const statesLanguages =
      knownTitles(layouts[at]) < width && layouts[at].texts.every(({ role }) => !role) && strengths[at + 1] === 2;
    return { at, layout: layouts[at], strength: isUnderTitles && !statesLanguages ? strength : 0, width };
  });
  const likely = candidates.filter(({ strength }) => strength > 0);
  const widest = top.reduce((most, cells) => Math.max(most, filledCells(cells)), 0);
  // A lone word above a wider table is its title, whatever it says.
  return likely.find(({ strength }) => strength === 2) ?? likely.find(({ width }) => width > 1 || widest === 1);
}
