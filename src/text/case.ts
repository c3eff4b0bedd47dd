const DOTLESS_I_LANGUAGE = /^(?:tr|az)(?:$|[-_])/i;

/** Lower case by the text's language, never the host's. The length may change. */
export function lowerCase(text: string, language: string): string {
  return DOTLESS_I_LANGUAGE.test(language) ? text.toLocaleLowerCase('tr') : text.toLowerCase();
}

export function upperCase(text: string, language: string): string {
  return DOTLESS_I_LANGUAGE.test(language) ? text.toLocaleUpperCase('tr') : text.toUpperCase();
}

export function capitalize(word: string, language: string): string {
  const firstLength = (word.codePointAt(0) ?? 0) > 0xffff ? 2 : 1;
  return upperCase(word.slice(0, firstLength), language) + word.slice(firstLength);
}

/** `mixed` is a word such as `iPhone` or `McCoy`; a lone capital is `capitalized`. */
export type CaseShape = 'caseless' | 'lower' | 'capitalized' | 'upper' | 'mixed';

export function caseShape(word: string): CaseShape {
  const lower = word.toLowerCase();
  if (word === lower) return word === word.toUpperCase() ? 'caseless' : 'lower';
  const rest = word.slice(1);
  if (rest === rest.toLowerCase()) return 'capitalized';
  return word === word.toUpperCase() ? 'upper' : 'mixed';
}
