import { BEGIN, END, UNKNOWN } from './ngram-data.js';

export const MARKER_SYMBOLS: ReadonlyMap<string, number> = new Map([
  ['<unk>', UNKNOWN],
  ['<s>', BEGIN],
  ['</s>', END],
]);

/** SRILM and KenLM also take this spelling for the unknown word. */
export const UPPER_CASE_UNKNOWN = '<UNK>';

/** A word as an ARPA file can hold it: never a marker, and with nothing that would split it. */
export function escapeArpaWord(word: string): string {
  if (MARKER_SYMBOLS.has(word) || word === UPPER_CASE_UNKNOWN) return `&lt;${word.slice(1, -1)}&gt;`;
  return word.replace(/[\0\t\n\r ]/g, (separator) => `&#${separator.charCodeAt(0)};`);
}
