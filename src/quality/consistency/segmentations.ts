import { checkLists, checkOptions, NAME, required } from '../../core/checks.js';
import { groupBy } from '../../core/collections.js';
import type { DocumentMark } from '../../formats/types.js';
import { lowerCase } from '../../text/case.js';
import { unescapeMoses } from '../../text/moses-escape.js';
import { stopWordsFor } from '../../text/stem.js';
import { splitTokenized } from '../../text/tokenize.js';
import { documentsOf, measuresOf } from './measures.js';
import type { ConsistencyMeasures } from './types.js';

/** A phrase pair that a decoder used, as space-separated tokens. */
export interface UsedPhrase {
  source: string;
  target: string;
}

/** A phrase without its case, punctuation and stop words. */
function contentKey(language: string): (phrase: string) => string {
  const stopWords = stopWordsFor(language);
  return (phrase) =>
    splitTokenized(lowerCase(unescapeMoses(phrase), language))
      .filter((token) => /\p{L}/u.test(token) && !stopWords.has(token))
      .join(' ');
}

/** Consistency of a decoder's own phrases, which needs no alignment. `lines` holds the phrases used for each line. */
export function measureSegmentations(
  lines: readonly (readonly UsedPhrase[])[],
  { from, to, marks }: { from: string; to: string; marks?: readonly DocumentMark[] },
): ConsistencyMeasures {
  checkLists({ lines });
  checkOptions({ from, to }, { from: required(NAME), to: required(NAME) });
  const [sourceKey, targetKey] = [contentKey(from), contentKey(to)];
  const documents = documentsOf(lines.length, marks);
  const items = documents.map((document) => {
    const phrases = document.lines.flatMap((line) => lines[line]);
    const bySource = groupBy(phrases, ({ source }) => sourceKey(source));
    bySource.delete('');
    return [...bySource.values()].map((uses) =>
      [...groupBy(uses, ({ target }) => targetKey(target)).values()].map(({ length }) => length),
    );
  });
  return measuresOf(documents, items);
}
