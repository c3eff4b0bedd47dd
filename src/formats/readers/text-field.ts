import type { Place } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import type { ReaderOptions } from '../types.js';
import { isTextTitle, type Layout, layoutOf } from './columns.js';
import { LayoutError } from './rejects.js';

const HOST = /^(?:[\p{L}\p{N}_-]+\.)+\p{L}{2,}$/u;
/** In characters. A shorter field may be a title or a name. */
const LEAST_RIVAL_LENGTH = 80;
export const isProse = (cell: string): boolean => /\S \S|[^\0-\u07ff]/.test(cell);

/** Corrects a layout that was read from `titles` by what the first rows hold, and refuses one that is a bad guess. */
export function confirmLayout(
  layout: Layout,
  titles: string[],
  rows: string[][],
  options: ReaderOptions,
  place: Place,
): Layout {
  const cellsAt = (at: number): string[] => rows.map((cells) => cells[at] ?? '');
  const { texts, genre } = layout;
  if (texts.length === 1 && options.textField === undefined && !isTextTitle(titles[texts[0].at])) {
    const lengthAt = (at: number): number => sumBy(cellsAt(at).filter(isProse), ({ length }) => length);
    const least = Math.max(lengthAt(texts[0].at), LEAST_RIVAL_LENGTH * rows.length);
    const rival = titles.find((_, at) => lengthAt(at) > least);
    if (rival !== undefined) {
      throw new LayoutError(`the text may be "${titles[texts[0].at]}" or "${rival}"; name it with --text-field`, place);
    }
  }
  // In a crawl, `domain` is where a page was found.
  if (genre === undefined || !/^domain$/i.test(titles[genre]) || !cellsAt(genre).some((cell) => HOST.test(cell))) {
    return layout;
  }
  return { ...layout, genre: layoutOf(titles.with(genre, ''), options).genre };
}
