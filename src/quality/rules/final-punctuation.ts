import { primaryLanguage, wordSet } from '../../text/language.js';
import type { Segment } from '../../text/segments/segment.js';
import { type Rule, warning, wordingOf } from './rule.js';

const MARKS: [name: string, pattern: RegExp][] = [
  ['an ellipsis', /(?:…|⋯|\.\.\.|。。。)$/],
  ['a full stop', /[.。．।۔։።]$/],
  ['a question mark', /[?？؟՞\u037e]$/],
  ['an exclamation mark', /[!！]$/],
  ['a colon', /[:：]$/],
  ['a comma or semicolon', /[,，、،;；؛]$/],
];
/** What may stand after the final mark in one language and before it in another. */
const CLOSING = /[\s\uFFFC"'”“’»«」』)）\]]/;
const WITHOUT_FULL_STOP = wordSet('th lo');

function finalMark(segment: Segment, language: string): string | undefined {
  const text = wordingOf(segment);
  // An argument is a word, and any other code is not.
  const endsInArgument = segment.codes.at(-1)?.kind === 'argument';
  let end = text.length;
  while (end > 0 && CLOSING.test(text[end - 1]) && !(endsInArgument && text[end - 1] === '\uFFFC')) end--;
  const ending = text.slice(Math.max(0, end - 3), end);
  if (!/\p{P}$|⋯$/u.test(ending)) return undefined;
  const meant = primaryLanguage(language) === 'el' ? ending.replace(/;$/, '?') : ending;
  return MARKS.find(([, pattern]) => pattern.test(meant))?.[0];
}

/** Both sides end in the same kind of mark, as their scripts write it. */
export const finalPunctuation: Rule = {
  kind: 'punctuation',
  check(source, target, { from, to }) {
    const [given, taken] = [finalMark(source, from), finalMark(target, to)];
    if (given === taken || WITHOUT_FULL_STOP.has(primaryLanguage(to))) return [];
    if (given && taken) return [warning(`the source ends with ${given}, and the translation with ${taken}`)];
    return [warning(`only the ${given ? 'source' : 'translation'} ends with ${given ?? taken}`)];
  },
};
