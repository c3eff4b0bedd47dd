import type { SourceLine } from '../../models/source-line.js';
import { type TermFinder, typedOrder, typedTokens } from '../../quality/terms/finder.js';

/** Clause reordering may part the words of a term. This puts them together again, where the first of them stands. */
export function gatherTerms(line: SourceLine, finder: TermFinder): SourceLine {
  const typed = typedOrder(line);
  const groups = line.tokens.map((_, at) => [at]);
  for (const { start, end } of finder.find(typedTokens(line))) {
    const members = typed.slice(start, end);
    for (const at of members) groups[at] = at === members[0] ? members : [];
  }
  const order = groups.flat();
  return {
    text: line.text,
    tokens: order.map((at) => line.tokens[at]),
    spans: order.map((at) => line.spans[at]),
    copies: order.map((at) => line.copies[at]),
    words: Int32Array.from(order, (at) => line.words[at]),
    walls: [...order.keys()].filter((at) => line.walls.includes(order[at])),
  };
}
