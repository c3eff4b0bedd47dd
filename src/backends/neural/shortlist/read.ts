import { InputError, type Place, UsageError } from '../../../core/errors.js';
import { parseDecimal } from '../../../core/numbers.js';
import { readLineBatches } from '../../../core/read.js';
import { splitTokenized } from '../../../text/tokenize.js';
import { EMPTY_WORD, END_PIECE, type Entry, MARIAN_LIMIT, type Shortlist } from './shortlist.js';

/** The three numbers of Marian's `--shortlist`. */
export interface MarianLimits {
  /** Allows the target ids below this. Defaults to 100, or to 0 for a list that names its frequent pieces. */
  first?: number;
  /** Entries kept for each source piece. Defaults to 100. */
  best?: number;
  /** Entries must be likelier than this. Defaults to 0. */
  threshold?: number;
}

type Rows = Map<string, Entry[]>;

const LAYOUT = 'write "target source probability" as Marian does, or "source TAB targets" as CTranslate2 does';

const isMarianRow = (fields: string[]): boolean => fields.length === 3 && !Number.isNaN(parseDecimal(fields[2]));

const likeliest = (entries: Entry[], count: number): Entry[] =>
  entries.sort((one, other) => other.probability - one.probability).slice(0, count);

function addMarianRow(rows: Rows, line: string, limits: Required<MarianLimits>, place: Place): void {
  const fields = splitTokenized(line);
  if (fields.length !== 3) throw new InputError(`expected 3 fields, but found ${fields.length}; ${LAYOUT}`, place);
  const [piece, source] = fields;
  const probability = parseDecimal(fields[2]);
  if (!(probability >= 0)) throw new InputError(`"${fields[2].slice(0, 40)}" is not a probability; ${LAYOUT}`, place);
  if (piece === EMPTY_WORD || source === EMPTY_WORD || probability <= limits.threshold) return;
  const entries = rows.get(source) ?? [];
  entries.push({ piece, probability });
  // Pruning on the way keeps memory flat on an unpruned table.
  const isOverfull = source !== END_PIECE && entries.length > 2 * limits.best;
  rows.set(source, isOverfull ? likeliest(entries, limits.best) : entries);
}

function addMapRow(rows: Rows, line: string, place: Place): void {
  const tab = line.indexOf('\t');
  if (tab < 0) throw new InputError(`expected a tab after the source; ${LAYOUT}`, place);
  const entries = splitTokenized(line.slice(tab)).map((piece) => ({ piece, probability: 1 }));
  rows.set(splitTokenized(line.slice(0, tab)).join(' '), entries);
}

/** Reads either format, which the first line tells apart. Both are UTF-8, whatever the text to translate is. */
export async function readShortlist(file: string, options: MarianLimits = {}): Promise<Shortlist> {
  const { first, best = MARIAN_LIMIT, threshold = 0 } = options;
  const limits = { first: first ?? 0, best, threshold };
  const rows: Rows = new Map();
  let isMarian: boolean | undefined;
  let line = 0;
  for await (const batch of readLineBatches(file)) {
    for (const text of batch) {
      line++;
      if (/^[ \t]*$/.test(text)) continue;
      if (text.includes('\r'))
        throw new InputError('lines end in a lone CR; save the file with LF or CRLF', { file, line });
      // A row of a map has one tab, where a table has none or two.
      isMarian ??= !text.includes('\t') || (text.split('\t').length > 2 && isMarianRow(splitTokenized(text)));
      if (isMarian) addMarianRow(rows, text, limits, { file, line });
      else addMapRow(rows, text, { file, line });
    }
  }
  if (rows.size === 0)
    throw new InputError('the shortlist has no entries; make one with "genrewise shortlist"', { file });
  const always = isMarian ? END_PIECE : '';
  const frequent = rows.get(always) ?? [];
  rows.delete(always);
  if (!isMarian) {
    if ((options.best ?? options.threshold) !== undefined) {
      throw new UsageError(`${file} has no probabilities, so --best and --threshold do not apply`);
    }
    return { frequent, rows, first: limits.first };
  }
  for (const [source, entries] of rows) rows.set(source, likeliest(entries, best));
  return { frequent, rows, first: first ?? (frequent.length > 0 ? 0 : MARIAN_LIMIT) };
}
