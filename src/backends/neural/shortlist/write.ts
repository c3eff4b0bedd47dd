import { EMPTY_WORD, END_PIECE, type Entry, type Shortlist } from './shortlist.js';

/** Nine decimals, never all zero. Printing an integer is several times as fast as printing a fraction. */
function formatProbability(probability: number): string {
  const billionths = Math.max(1, Math.round(probability * 1e9));
  return billionths >= 1e9 ? '1' : `0.${String(billionths).padStart(9, '0')}`;
}

function marianRow(source: string, entries: Entry[]): string {
  let lines = '';
  for (const { piece, probability } of entries) {
    if (piece !== EMPTY_WORD) lines += `${piece} ${source} ${formatProbability(probability)}\n`;
  }
  return lines;
}

function* marianLines({ frequent, rows }: Shortlist): Generator<string> {
  yield marianRow(END_PIECE, frequent);
  for (const [source, entries] of rows) {
    if (source === EMPTY_WORD || source === END_PIECE) continue;
    // Marian sizes its table by the highest source id in the file, and reads past its end for a higher one.
    yield marianRow(source, entries) || marianRow(source, [{ piece: END_PIECE, probability: 1 }]);
  }
}

function* vocabularyMapLines({ frequent, rows }: Shortlist): Generator<string> {
  const lineOf = (key: string, entries: Entry[]): string => `${key}\t${entries.map(({ piece }) => piece).join(' ')}\n`;
  yield lineOf('', frequent);
  for (const [source, entries] of rows) if (entries.length > 0) yield lineOf(source, entries);
}

const WRITERS = { marian: marianLines, ctranslate2: vocabularyMapLines };
const CHUNK_CHARACTERS = 2 ** 16;

export type ShortlistFormat = keyof typeof WRITERS;
export const SHORTLIST_FORMATS = Object.keys(WRITERS);

export function* formatShortlist(list: Shortlist, format: ShortlistFormat): Generator<string> {
  let chunk = '';
  for (const lines of WRITERS[format](list)) {
    chunk += lines;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  yield chunk;
}
