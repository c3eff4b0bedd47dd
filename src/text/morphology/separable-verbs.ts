import { PARTICLES } from '../german/verbs.js';
import { isCapitalized, type TypedWord } from './words.js';

const PARTICLE: Readonly<Record<string, RegExp>> = {
  de: new RegExp(`^(?:${PARTICLES})$`),
  nl: /^(?:aan|af|bij|door|in|mee|op|over|terug|toe|uit|voor|weg)$/,
};
const CLAUSE_END = /^(?:[.,;:!?…()]+|und|oder|aber|en|of)$/;
const LONGEST_CLAUSE = 30;

/** The particle that ends the clause of the word at `index`, as `ab` does in `Sie melden sich ab`. */
export function particleFor(words: TypedWord[], index: number, language: string): TypedWord | undefined {
  if (!Object.hasOwn(PARTICLE, language)) return undefined;
  const opensClause = index === 0 || CLAUSE_END.test(words[index - 1].folded);
  if (isCapitalized(words[index].typed) && !opensClause) return undefined;
  const rest = words.slice(index + 1, index + LONGEST_CLAUSE);
  const end = rest.findIndex(({ folded }) => CLAUSE_END.test(folded));
  const last = end < 0 ? rest.at(-1) : rest[end - 1];
  return last && PARTICLE[language].test(last.typed) ? last : undefined;
}
