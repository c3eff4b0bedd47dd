import { isRequested, languageMatch } from '../languages.js';
import { isBlank, trimSpaces } from '../spacing.js';
import type { LanguagePair } from '../types.js';
import { type Layout, layoutOf } from './columns.js';

const MAX_TITLE_ROWS = 20;

export const filledCells = (cells: string[]): number => cells.filter((cell) => !isBlank(cell)).length;

/** How surely a row is a header: 2 if it cannot be data, 1 if it is likely a header, else 0. */
function headerStrength({ texts, ...labels }: Layout, cells: string[], languages: LanguagePair): number {
  const has = (role: string): boolean => texts.some((column) => column.role === role);
  const known = texts.length + Object.keys(labels).length;
  if (has('source') && has('target')) return 2;
  // "Text, text" and "content, Inhalt" are entries of a glossary.
  const mayBeEntry = languages.to !== undefined && known === 1;
  if (has('only')) return mayBeEntry && filledCells(cells) > 1 ? 0 : 1;
  const tags = texts.flatMap(({ language }) => language ?? []);
  const distinct = tags.filter((tag, at) => tags.findIndex((other) => languageMatch(other, tag) === 3) === at);
  if (distinct.filter((tag) => isRequested(tag, languages)).length > 1) return 2;
  const isOneLanguage = tags.length === 1 && (known > 1 || filledCells(cells) === 1);
  return distinct.length > 1 || isOneLanguage ? 1 : 0;
}

/** The header among the first rows, none of them empty. Rows above it are titles. */
export function findHeader(rows: string[][], languages: LanguagePair): { at: number; layout: Layout } | undefined {
  const candidates = rows.slice(0, MAX_TITLE_ROWS).map((cells, at) => {
    const layout = layoutOf(cells.map(trimSpaces), languages);
    const isUnderTitles = rows.slice(0, at).every((above) => filledCells(above) < filledCells(cells));
    const strength = headerStrength(layout, cells, languages);
    return { at, layout, strength: strength === 2 || isUnderTitles ? strength : 0, width: filledCells(cells) };
  });
  const likely = candidates.filter(({ strength }) => strength > 0);
  const widest = rows.slice(0, MAX_TITLE_ROWS).reduce((most, cells) => Math.max(most, filledCells(cells)), 0);
  // A lone word above a wider table is its title, whatever it says.
  return likely.find(({ strength }) => strength === 2) ?? likely.find(({ width }) => width > 1 || widest === 1);
}
