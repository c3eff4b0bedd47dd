import { PARTICLES } from '../german/verbs.js';
import { wordSet } from '../language.js';
import type { Morphology } from './morphology.js';
import type { TypedWord } from './words.js';

/** Languages that write a compound as one word. */
const COMPOUNDING = wordSet('af da de et fi hu is lb nb nl nn no sv');
const SHORTEST_PART = 3;
const LONGEST_COMPOUND = 64;
const KATAKANA = /^[\p{sc=Katakana}ー]+$/u;

/** These make another word, often the opposite. */
const PREFIX = new RegExp(
  `^(?:${PARTICLES}|ver|ent|zer|miss|über|unter|wider|anti|non|des|dis|ont|mis|epä)$|(?:^|.{4})(?:un|de|ent|nicht)$`,
);
const SUFFIX = /^(?:e?s|e?n)?(?:los|loos|løs|lös|ung|lich|isch|bar|haft|heit|keit|schaft|er(?:in|innen|ei)?(?=[ns]?$))/;

const NEGATING_PREFIX = /^(?:un|in|im|il|ir|de|dé|dés|des|dis|ent|non|nicht|miss|nie|не|ne|o|u|on)$/;
const NEGATING_CHARACTER = /^[不非无無未]$/;
const NEGATION = /^(?:not|no|non|never|cannot|'t|without|nicht|kein(?:e[mnrs]?)?|pas|ne|n'|não|не|nie|niet)$/;
const NEGATION_REACH = 4;

/** Whether a word such as `not` stands shortly before the word at `index`. */
export const followsNegation = (words: TypedWord[], index: number): boolean =>
  words.slice(Math.max(0, index - NEGATION_REACH), index).some(({ folded }) => NEGATION.test(folded));

/** Whether the word at `index` has a negating prefix that is a token of its own: `不可见`, `non-free`. */
export function hasDetachedPrefix(words: TypedWord[], index: number): boolean {
  const before = words[index - 1];
  if (before === undefined) return false;
  return before.folded === 'non' || (before.end === words[index].start && NEGATING_CHARACTER.test(before.folded));
}

/** Whether `word` is a form of `base` behind a negating prefix: `ungültige` of `gültig`. */
export const isOppositeOf = (word: string, base: string, morphology: Morphology): boolean =>
  [1, 2, 3, 4, 5].some((cut) => NEGATING_PREFIX.test(word.slice(0, cut)) && morphology.isForm(word.slice(cut), base));

/** Whether `word` is a compound with `base` as one of its parts. */
export function isCompoundOf(word: string, base: string, morphology: Morphology): boolean {
  if (word.length < base.length + 2 || word.length > LONGEST_COMPOUND) return false;
  if (KATAKANA.test(base)) return base.length >= SHORTEST_PART && word.includes(base) && word !== `アン${base}`;
  if (!COMPOUNDING.has(morphology.language) || base.length < SHORTEST_PART) return false;
  // A short word is often part of another by chance, as `Rat` is of `Vorrat`.
  const shortestRest = base.length === SHORTEST_PART ? SHORTEST_PART + 1 : SHORTEST_PART;
  // `Schule` and `suchen` lose their endings before another part.
  const modifier = base.replace(/(?<=....)(?:en?|(?<=e[lr])n)$/, '');
  for (let cut = 0; cut <= word.length - SHORTEST_PART; cut = Math.max(cut + 1, shortestRest)) {
    if (word[cut] !== base[0] && !/[äöüg]/.test(word[cut])) continue;
    if (cut > 0 && PREFIX.test(word.slice(0, cut))) continue;
    if (cut > 0 && morphology.isForm(word.slice(cut), base)) return true;
    const rest = word.slice(cut + modifier.length);
    const isFirst = word.startsWith(modifier, cut) && (cut === 0 || base.length > SHORTEST_PART);
    if (isFirst && rest.length >= shortestRest && !SUFFIX.test(rest)) return true;
  }
  return false;
}
