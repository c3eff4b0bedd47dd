import { stringify } from 'csv-stringify/sync';

/** One line of CSV, with no line end. Text that a spreadsheet would run as a formula gets a leading `'`. */
export function csvRow(cells: readonly (string | number | null | undefined)[]): string {
  // Some spreadsheets split at semicolons and tabs too, and drop the spaces before a formula.
  const guard = (text: string): string => (/^(?:[\t\r]|\s*[-=+@－＝＋＠])/.test(text) ? `'${text}` : text);
  return stringify([cells], { eof: false, quoted_match: /[;\t\r\n]/, cast: { string: guard } });
}

/** One line of TSV, quoted as a spreadsheet would. It is for programs, so every cell stays as it is. */
export function tsvRow(cells: readonly (string | number | null)[]): string {
  return stringify([cells], { eof: false, delimiter: '\t', quoted_match: /[\r\n]/ });
}
