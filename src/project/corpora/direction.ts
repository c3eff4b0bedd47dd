import { InputError } from '../../core/errors.js';
import type { Project, Side } from '../database/project.js';
import type { SegmentRow } from '../database/segment-row.js';
import { sampleWords, wordsOf } from '../database/word-sample.js';

const CHECKED_PAIRS = 200;
/** Fewer words in the wrong column may be names or loans. */
const LEAST_MISPLACED_WORDS = 3;

type Batches = AsyncIterable<SegmentRow[]>;

/** Passes corpora on, but refuses one in which each side has the words of the project's other side. */
export function directionGuard(project: Project): (batches: Batches, file: string) => Batches {
  const { languages, db } = project;
  const size = db.prepare<[], number>('SELECT coalesce(max(id), 0) FROM segments').pluck();
  let known = { size: 0, source: new Set<string>(), target: new Set<string>() };

  function isMisplaced(rows: SegmentRow[], side: Side, other: Side): boolean {
    const words = wordsOf(
      rows.map((row) => row[side]),
      languages[side],
    );
    const onlyOn = (one: Side, not: Side): number =>
      words.filter((word) => known[one].has(word) && !known[not].has(word)).length;
    return onlyOn(other, side) >= LEAST_MISPLACED_WORDS + 2 * onlyOn(side, other);
  }

  return async function* (batches, file) {
    // Sampling anew for each of many files would take quadratic time.
    if ((size.get() as number) > 2 * known.size) {
      const { source, target } = sampleWords(project);
      known = { size: size.get() as number, source: new Set(source), target: new Set(target) };
    }
    const first: SegmentRow[] = [];
    for await (const rows of batches) {
      first.push(...rows.slice(0, CHECKED_PAIRS - first.length));
      yield rows;
    }
    if (isMisplaced(first, 'source', 'target') && isMisplaced(first, 'target', 'source')) {
      const { source, target } = languages;
      throw new InputError(
        `its sides are swapped: beside the project's "${source}" to "${target}" text it reads as "${target}" to "${source}"; swap them, or name the languages in a header row`,
        { file },
      );
    }
  };
}
