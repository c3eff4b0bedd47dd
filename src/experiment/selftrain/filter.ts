import type { TranslationDetails } from '../../backends/backend.js';
import { MAX_SEGMENT_TOKENS } from '../../project/database/segment-row.js';
import { scanTokens } from '../../text/tokenize.js';

/** Why a line is not trained on. `known` is a line of the training or dev text, and a `faulty` one broke a rule. */
export const FAULTS = ['short', 'long', 'table', 'list', 'duplicate', 'known', 'unknownWords', 'faulty'] as const;
export type Fault = (typeof FAULTS)[number];

const LEAST_WORDS = 2;
const MOST_CHARACTERS = 4000;
/** Of a line's tokens, the most that may be numbers, symbols and addresses. */
const MOST_FIGURES = 0.3;
const COLUMN_GAP = /\S(?: *[\t|│][\t|│ ]*| {3,})(?=\S)/g;
const LEAST_COLUMN_GAPS = 2;
const ITEM_SEPARATOR = /^[,;/•·、，；،؛]$/;
const LEAST_LIST_ITEMS = 5;
/** The items of a list are shorter than this on average, and clauses are longer. */
const WORDS_PER_ITEM = 2.5;
const MOST_COPIED = 0.3;

/** What shows, before translating, that a line is no sentence. */
export function faultOfLine(line: string, language: string): Fault | undefined {
  if (line.length > MOST_CHARACTERS) return 'long';
  let [tokens, words, figures, items] = [0, 0, 0, 1];
  scanTokens(line, language, (start, end, kind) => {
    tokens++;
    if (kind === 'word') words++;
    else if (ITEM_SEPARATOR.test(line.slice(start, end))) items++;
    else if (kind === 'number' || kind === 'symbol' || kind === 'address') figures++;
  });
  if (tokens > MAX_SEGMENT_TOKENS) return 'long';
  if (figures > MOST_FIGURES * tokens || (line.match(COLUMN_GAP)?.length ?? 0) >= LEAST_COLUMN_GAPS) return 'table';
  if (items >= LEAST_LIST_ITEMS && words + figures < WORDS_PER_ITEM * items) return 'list';
  return words < LEAST_WORDS ? 'short' : undefined;
}

export function faultOfTranslation({ sourceTokens, targetTokens, copied }: TranslationDetails): Fault | undefined {
  if (targetTokens.length === 0) return 'short';
  if (Math.max(sourceTokens.length, targetTokens.length) > MAX_SEGMENT_TOKENS) return 'long';
  return copied > MOST_COPIED * sourceTokens.length ? 'unknownWords' : undefined;
}

/** Lines that differ only in case, spacing or digits teach the same, and count as one. */
export const duplicateKey = (line: string): string =>
  line
    .normalize()
    .toLowerCase()
    .replace(/\s+/g, '')
    .replace(/\p{Nd}+/gu, '0');
