// Menu labels mark their access key with an underscore: `_File`, `Sp_eichern`.
import { lowerCase } from './case.js';
import type { Lexicon } from './lexicon.js';

const MARKED_WORD = /^(\p{L}*)_(\p{L}+)$/u;
const SHORTEST_NAME_PART = 3;

/** `word` without its access key mark. Identifiers such as `file_name` stay as they are. */
export function withoutMnemonic(word: string, lexicon: Lexicon, language: string): string {
  const match = word.includes('_') ? MARKED_WORD.exec(word) : null;
  if (!match) return word;
  const [, before, after] = match;
  const isKnown = (part: string): boolean => lexicon.frequency(lowerCase(part, language)) > 0;
  const isIdentifier =
    word === word.toLowerCase() && [before, after].every((part) => part.length >= SHORTEST_NAME_PART && isKnown(part));
  return !isIdentifier && isKnown(before + after) ? before + after : word;
}

/** Gives a translation the access key of its source: on the same letter if it has one, else on its first. */
export function restoreMnemonic(tokens: string[], roles: readonly string[], sourceTokens: readonly string[]): void {
  const marked = sourceTokens.filter((token) => token.includes('_'));
  const key = marked.length === 1 ? MARKED_WORD.exec(marked[0])?.[2][0].toLowerCase() : undefined;
  if (key === undefined || tokens.some((token) => token.includes('_'))) return;
  const keyAt = (token: string): number => token.split('').findIndex((letter) => letter.toLowerCase() === key);
  const withKey = tokens.findIndex((token, at) => roles[at] === 'word' && keyAt(token) >= 0);
  const at = withKey >= 0 ? withKey : roles.indexOf('word');
  if (at < 0) return;
  const cut = Math.max(0, keyAt(tokens[at]));
  tokens[at] = `${tokens[at].slice(0, cut)}_${tokens[at].slice(cut)}`;
}
