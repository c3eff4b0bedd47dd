import { isBlank, trimSpaces } from '../spacing.js';

/** Characters that decide the separator, the quoting and the header. */
export const SAMPLE_LENGTH = 2 ** 18;

/** Splits a sample the forgiving way, only to compare separators and find the header. */
export function sampleRows(sample: string, separator: string): string[][] {
  const cell = new RegExp(` *"((?:[^"]|"")*)" *(?=[${separator}\n]|$)|[^${separator}\n]*`, 'y');
  const rows: string[][] = [[]];
  for (; cell.lastIndex < sample.length; cell.lastIndex++) {
    const [plain, quoted] = cell.exec(sample) as RegExpExecArray;
    rows[rows.length - 1].push(trimSpaces(quoted ?? plain));
    if (sample[cell.lastIndex] === '\n') rows.push([]);
  }
  return rows.filter((cells) => cells.some((text) => text !== ''));
}

const sampleOf = (lines: string[]): string => `${lines.join('\n')}\n`.slice(0, 4 * SAMPLE_LENGTH);

/** Whether quotes in tab-separated lines are a spreadsheet's wrapping. In the TSV of MT tools they are text. */
export function isQuotedTsv(lines: string[]): boolean {
  const sample = sampleOf(lines);
  const [wrapped, bare]: string[][] = [[], []];
  for (const match of sample.matchAll(/"((?:[^"]|"")*)"(?=[\t\n])|[^\t\n]+/g)) {
    // The sample may end within a wrapped cell.
    const isCut = sample.length >= SAMPLE_LENGTH && /^"(?:[^"]|"")*$/.test(sample.slice(match.index));
    if (isCut) break;
    if (match[1] !== undefined) wrapped.push(match[1]);
    else if (match[0].includes('"')) return false;
    else bare.push(match[0]);
  }
  if (wrapped.length === 0) return false;
  const widths = new Set(lines.filter((line) => !isBlank(line)).map((line) => line.split('\t').length));
  const needsWrapping = (text: string): boolean => text.includes('""') || (widths.size > 1 && /[\t\n]/.test(text));
  const hasComma = (text: string): boolean => text.includes(',');
  const isOnlyHeaderBare = wrapped.length > 3 && bare.length <= lines[0].split('\t').length;
  const wrapsAllText = isOnlyHeaderBare || bare.every((text) => !/\p{L}/u.test(text));
  // Excel also wraps cells with commas, though tabs divide them.
  return wrapped.some(needsWrapping) || wrapsAllText || (wrapped.every(hasComma) && !bare.some(hasComma));
}

/** Whether quotes stand within unquoted cells, as in `5" disk`, while every quoted cell is in order. */
export function hasBareQuotes(lines: string[], separator: string): boolean {
  const quotedCell = new RegExp(`(?<=^|[${separator}\n]) *"(?:[^"]|"")*(?:" *(?=[${separator}\n])|$)`, 'g');
  const unquoted = sampleOf(lines)
    .replace(quotedCell, '')
    .split(new RegExp(`[${separator}\n]`));
  return unquoted.some((cell) => cell.includes('"')) && !unquoted.some((cell) => /^ *"/.test(cell));
}
