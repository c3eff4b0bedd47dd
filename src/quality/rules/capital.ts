import { type Rule, warning } from './rule.js';

/** A translation does not begin in lower case where its source begins with a capitalised word. */
export const capital: Rule = {
  kind: 'capital',
  check(source, target) {
    // A word alone may be a month or a language, which only some languages capitalise.
    if (!/^\p{Lu}\p{Ll}+ /u.test(source.text)) return [];
    // Georgian has one case in practice, and a name such as `iPhone` keeps its own.
    const [word] = /^(?!\p{sc=Georgian})\p{Ll}+(?!\p{L})/u.exec(target.text) ?? [];
    return word && !source.text.includes(word, 1) ? [warning('only the source begins with a capital', word)] : [];
  },
};
