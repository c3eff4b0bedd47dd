import { InputError } from '../../core/errors.js';
import { peek } from '../../core/peek.js';
import { charactersIn, withMacLineEnds } from '../batches.js';
import { extensionOf, type Input } from '../input.js';
import { isBlank, trimSpaces } from '../spacing.js';
import type { ReaderOptions, Unit } from '../types.js';
import { unitOf } from './columns.js';
import { findHeader } from './header.js';
import { SAMPLE_LENGTH, sampleRows } from './quoting.js';
import { readRows } from './rows.js';
import { readTable, SAMPLE_ROWS, twoColumns, usualWidth } from './table.js';

const BARS = '|||';
const SEPARATORS = ['\t', ',', ';', '|'];

async function* readBars(
  batches: AsyncIterable<string[]>,
  file: string,
  options: ReaderOptions,
): AsyncGenerator<Unit[]> {
  const layout = twoColumns([0, 1], file, options);
  let line = 0;
  for await (const lines of batches) {
    const units: Unit[] = [];
    for (const text of lines) {
      line++;
      if (isBlank(text)) continue;
      const sides = text.split(/(?<![^ \t])\|\|\|(?![^ \t])/, 3);
      if (sides.length < 2)
        throw new InputError('no " ||| ", with its spaces, between source and target', { file, line });
      if (sides.length > 2) {
        throw new InputError('more than one " ||| "; a corpus has one, between source and target', { file, line });
      }
      units.push(unitOf(layout, (at) => trimSpaces(sides[at]), line));
    }
    yield units;
  }
}

function chooseSeparator({ path: file, format }: Input, lines: string[], options: ReaderOptions): string {
  const share = (separator: string): number => lines.filter((line) => line.includes(separator)).length / lines.length;
  const prefersTabs = format === 'table' || share('\t') === 1;
  if (share(BARS) >= 0.5 && extensionOf(file) !== 'csv' && (share(BARS) > share('\t') || !prefersTabs)) return BARS;

  if (share('\t') === 1) return '\t';

  const sample = `${lines.join('\n').slice(0, SAMPLE_LENGTH)}\n`;
  const candidates = SEPARATORS.filter((separator) => share(separator) > 0).map((separator) => {
    const rows = sampleRows(sample, separator);
    const width = usualWidth(rows);
    const agreement = width < 2 ? 0 : rows.filter(({ length }) => length === width).length / rows.length;
    const header = findHeader(rows, options);
    const strayQuotes = rows.flat().filter((cell) => /^"|"$/.test(cell)).length;
    return { separator, agreement, strayQuotes, hasHeader: header !== undefined && rows[header.at].length > 1 };
  });
  const headed = candidates.find(({ hasHeader }) => hasHeader);
  if (headed) return headed.separator;
  // Tabs are rare in running text, unlike commas.
  if (share('\t') >= 0.5 || (candidates[0]?.separator === '\t' && candidates[0].agreement > 0.5)) return '\t';
  if (format !== 'table') {
    const advice = 'for one file per language, give the stem: NAME for NAME.de and NAME.en';
    throw new InputError(`not a corpus in a known format: no tabs or " ||| " divide its lines; ${advice}`, { file });
  }
  const named = extensionOf(file) === 'csv' ? ',' : '\t';
  if (findHeader(sampleRows(lines[0], named), options)) return named;
  const [best, next] = candidates.sort((a, b) => b.agreement - a.agreement || a.strayQuotes - b.strayQuotes);
  if (!best?.agreement) return named;
  if (best.agreement === next?.agreement && best.strayQuotes === next.strayQuotes) {
    const problem = `cannot tell whether "${best.separator}" or "${next.separator}" divides the columns`;
    throw new InputError(`${problem}; add a first row that names them`, { file });
  }
  return best.separator;
}

/** Pairs divided by `|||`, or a table with any usual separator. */
export async function* readDelimited(input: Input, options: ReaderOptions): AsyncGenerator<Unit[]> {
  const { head, all } = await peek(withMacLineEnds(input.lines, /[\t,;|]/), SAMPLE_LENGTH, charactersIn);
  // Excel's way to state the separator.
  const stated = /^"?sep=([\t,;|])"?$/i.exec(head[0]?.[0] ?? '')?.[1];
  if (stated) head[0][0] = '';
  const lines = head
    .flat()
    .filter((line) => !isBlank(line))
    .slice(0, SAMPLE_ROWS);
  const separator = stated ?? (lines.length === 0 ? '\t' : chooseSeparator(input, lines, options));
  if (separator === BARS) yield* readBars(all, input.path, options);
  else yield* readTable(readRows(all, separator, input.path), input.path, options);
}
