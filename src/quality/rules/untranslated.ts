import { remembered } from '../../core/collections.js';
import { primaryLanguage, scriptOf, UNDETERMINED_LANGUAGE } from '../../text/language.js';
import { type Rule, warning, wordingOf } from './rule.js';

/** Not an acronym, nor a name such as `PostScript`, `x86` or `notes.txt`. */
const ORDINARY_WORD = /(?<![\p{L}\p{N}_]|\w[./])(?:\p{L}[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}{6,})(?![\p{L}\p{N}_]|[./]\w)/gu;
/** Fewer words than this in another script may be a name. */
const LONGEST_NAME = 3;
/** Writing systems that are no single script of Unicode. */
const MIXED_SCRIPTS: Partial<Record<string, string[]>> = {
  Jpan: ['Han', 'Hira', 'Kana'],
  Kore: ['Hang', 'Han'],
  Hans: ['Han'],
  Hant: ['Han'],
};

const lettersOf = remembered((language): RegExp | undefined => {
  const script = primaryLanguage(language) === UNDETERMINED_LANGUAGE ? undefined : scriptOf(language);
  if (script === undefined) return undefined;
  return new RegExp((MIXED_SCRIPTS[script] ?? [script]).map((name) => `\\p{sc=${name}}`).join('|'), 'u');
});

/** The translation is no copy of the source, and is in the script of its language. */
export const untranslated: Rule = {
  kind: 'untranslated',
  check(source, target, { from, to }) {
    const isCopy = source.text === target.text;
    if (!isCopy && (lettersOf(to)?.test(target.text) ?? true)) return [];
    if (primaryLanguage(from) === primaryLanguage(to)) return [];
    const words = wordingOf(target).match(ORDINARY_WORD)?.length ?? 0;
    if (isCopy) return words > 0 ? [warning('the translation is the same as the source')] : [];
    return words > LONGEST_NAME ? [warning(`the translation is not in the script of ${to}`)] : [];
  },
};
