import { type Rule, warning, wordingOf } from './rule.js';

const ANY_MARK = /[()（）[\]【】「」『』《》"“”„«»]/;
const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0;
const surplus =
  (opening: RegExp, closing: RegExp) =>
  (text: string): number =>
    count(text, opening) - count(text, closing);

/** What is left over once the marks are paired. Quotation marks open in one language as they close in another. */
const PAIRS: [name: string, marks: string, leftOver: (text: string) => number][] = [
  ['bracket', '()（）', surplus(/[(（]/g, /[)）]/g)],
  ['square bracket', '[]【】', surplus(/[[【]/g, /[\]】]/g)],
  ['quotation mark', '"“”„«»「」『』《》', (text) => count(text, /["“”„«»「」『』《》]/g) % 2],
];

/** Brackets and quotation marks come in pairs, unless those of the source do not. */
export const pairedMarks: Rule = {
  kind: 'unpaired',
  check(source, target) {
    if (!ANY_MARK.test(target.text)) return [];
    const [given, taken] = [wordingOf(source), wordingOf(target)];
    return PAIRS.filter(([, , leftOver]) => leftOver(taken) !== 0 && leftOver(taken) !== leftOver(given)).map(
      ([name, marks]) => warning(`a ${name} lacks its partner`, ...marks),
    );
  },
};
