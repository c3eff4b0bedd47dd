// What the two rules for arguments share.
import { remembered } from '../../core/collections.js';
import type { Grammar } from '../../text/segments/grammars.js';
import { COUNTS, pluralRulesOf } from '../../text/segments/plurals.js';
import type { Segment } from '../../text/segments/segment.js';
import type { RuleContext } from './rule.js';

const PRINTF_GRAMMARS: readonly Grammar[] = ['c', 'python', 'java-printf'];
/** As in `msgfmt`, a form that serves this many counts has to show the number. */
const MANY_COUNTS = 5;

/** The printf grammar that a string is declared to follow, if any. */
export const printfGrammarOf = ({ syntax }: Segment): Grammar | undefined =>
  syntax.find((grammar) => PRINTF_GRAMMARS.includes(grammar));

const categoriesOfCounts = remembered((language) => {
  const rules = pluralRulesOf(language);
  return COUNTS.map((count) => rules?.select(count) ?? (count === 1 ? 'one' : 'other'));
});

/** Whether this is a plural form that may say "one" or "two" for its number. */
export function mayOmitCount({ plural }: Segment, { to }: RuleContext): boolean {
  if (plural === undefined) return false;
  const categories = categoriesOfCounts(to);
  const served = categories.filter((category) => category === categories[plural.count]).length;
  return plural.form === 'zero' || (served > 0 && served < MANY_COUNTS);
}
