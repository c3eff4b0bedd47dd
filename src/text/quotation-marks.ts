import { primaryLanguage, wordSet } from './language.js';

export const DOUBLE_QUOTE = /["“”„«»「」]/g;

const CUSTOMS: [marks: string, languages: ReadonlySet<string>][] = [
  ['„“', wordSet('de cs sk sl bg et lt is')],
  ['„”', wordSet('pl hu ro hr')],
  ['«»', wordSet('fr ru uk be es it el ar fa nb nn ca')],
  ['»«', wordSet('da')],
  ['””', wordSet('fi sv')],
  ['「」', wordSet('ja')],
];
const DEEPEST_NESTING = 4;

/** Phrases from different texts bring different marks. Where those do not pair up, this gives them one style. */
export function withPairedQuotes(tokens: readonly string[], language: string): readonly string[] {
  const isMark = (token: string): boolean => token.length === 1 && token.search(DOUBLE_QUOTE) === 0;
  const marks = tokens.filter(isMark).join('');
  // A quotation may go on in the next line.
  if (marks.length === 0 || marks.length % 2 === 1) return tokens;
  const custom = CUSTOMS.find(([, languages]) => languages.has(primaryLanguage(language)))?.[0] ?? '“”';
  const pair = new RegExp(`${custom}|""|“”${custom === '„“' ? '|»«' : ''}`, 'g');
  let unpaired = marks;
  for (let depth = 0; depth < DEEPEST_NESTING; depth++) unpaired = unpaired.replace(pair, '');
  if (unpaired === '') return tokens;
  const style = marks.includes('"') && custom === '“”' ? '""' : custom;
  let seen = 0;
  return tokens.map((token) => (isMark(token) ? style[seen++ % 2] : token));
}
