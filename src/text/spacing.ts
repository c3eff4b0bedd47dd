import { classAt, IDEOGRAPH, KATAKANA, UNSPACED } from './characters.js';
import { primaryLanguage, wordSet } from './language.js';
import { tokenRulesFor } from './token-rules.js';
import { scanTokens, type TokenKind } from './tokenize.js';
import { isApostrophe, isEncliticAt } from './word-end.js';

// Spacing depends on the roles of two neighbours. A mark's role is the mark itself; other roles are named here.
export const OPENING = 'opening';
export const CLOSING = 'closing';
/** A quotation mark that opens or closes according to its place. */
export const QUOTE = 'quote';
export const JOINER = 'joiner';

const ATTACHED_LEFT = wordSet(`${CLOSING} ${JOINER} enclitic endTag / \\ . , ; : ! ? % ‰ ° ) ] } ... … ، ؛ ؟ । ™ ® '`);
const ATTACHED_RIGHT = wordSet(`${OPENING} ${JOINER} elided startTag / \\ ( [ { ¿ ¡`);
const NUMBER_PREFIXES = wordSet('$ £ ¥ ₹ # ~ + ±');
const FRENCH_SPACED = wordSet('; : ! ? %');
const QUOTES = wordSet(`" ' “ ” „ ‘ ’ ‚ « » ‹ ›`);
const FULL_WIDTH_MARK = /^[\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f]/;

/** The token that stands for `mark` typed with no space on either side, such as `@-@`. */
export const joinerFor = (mark: string): string => `@${mark}@`;
export const withoutJoiner = (token: string): string => /^@([^\w@]{1,3})@$/.exec(token)?.[1] ?? token;

/** The kind of a token met out of context. */
export function kindOf(token: string, language: string): TokenKind {
  let first: TokenKind | undefined;
  scanTokens(token, language, (_start, _end, kind) => {
    first ??= kind;
  });
  return first ?? 'symbol';
}

export function spacingRole(token: string, kind: TokenKind, language: string): string {
  if (withoutJoiner(token) !== token) return JOINER;
  if (QUOTES.has(token)) return QUOTE;
  if (FULL_WIDTH_MARK.test(token)) return JOINER;
  if (kind === 'punctuation' || kind === 'symbol') return token.startsWith('..') ? '...' : token;
  if (kind === 'placeholder' && /^<.*[^/]>$/.test(token)) return token[1] === '/' ? 'endTag' : 'startTag';
  if (kind !== 'word') return kind;
  if (isApostrophe(token[0]) && isEncliticAt(token, 0, tokenRulesFor(language))) return 'enclitic';
  if (isApostrophe(token[token.length - 1])) return 'elided';
  const script = classAt(token, 0);
  return script === IDEOGRAPH || script === KATAKANA || script === UNSPACED ? 'unspaced' : 'word';
}

const SENTENCE_MARKS = wordSet('. , ; ! ? ) ] …');

/** Decides for each quotation mark of a line whether it opens or closes, in place in `roles`. */
export function resolveQuotes(tokens: readonly string[], roles: string[], language: string): void {
  const opensWithRightGuillemet = /^(?:de|da|cs|sk|sl|hr|hu|pl)$/.test(primaryLanguage(language));
  let isDoubleOpen = false;
  let isSingleOpen = false;
  let singlesLeft = tokens.filter((token) => token === "'").length;
  for (let at = 0; at < roles.length; at++) {
    if (roles[at] !== QUOTE) continue;
    const mark = tokens[at];
    const isSingle = `'‘’‚`.includes(mark);
    const canOpen = at + 1 < roles.length && !SENTENCE_MARKS.has(roles[at + 1]);
    const isUnpaired = mark === "'" && singlesLeft-- % 2 === 1;
    let opens: boolean;
    if ('„‚'.includes(mark)) opens = true;
    else if ('”’'.includes(mark)) opens = false;
    else if ('«‹»›'.includes(mark)) opens = '»›'.includes(mark) === opensWithRightGuillemet;
    else if (at === 0 || roles[at - 1] === '(' || (roles[at - 1] === ':' && canOpen)) opens = true;
    // An unpaired apostrophe after `s` marks a possessive.
    else if (isUnpaired && !isSingleOpen && /(?:s|in)$/.test(tokens[at - 1])) opens = false;
    else opens = canOpen && !(isSingle ? isSingleOpen : isDoubleOpen);
    roles[at] = opens ? OPENING : CLOSING;
    if (isSingle) isSingleOpen = opens;
    else if (!'«‹»›'.includes(mark)) isDoubleOpen = opens;
  }
}

/** Whether custom puts no space between tokens with these roles. */
export function attachesByRule(left: string, right: string, language: string): boolean {
  if (FRENCH_SPACED.has(right) && primaryLanguage(language) === 'fr') return false;
  if (ATTACHED_LEFT.has(right) || ATTACHED_RIGHT.has(left)) return true;
  if (right === 'number' && (NUMBER_PREFIXES.has(left) || (left === '€' && primaryLanguage(language) === 'en')))
    return true;
  return (left === 'unspaced' && right === 'unspaced') || (left === right && /^[^\w–—-]$/u.test(left));
}

/** The spacing roles of a line of tokens. */
export function spacingRoles(tokens: readonly string[], language: string): string[] {
  const roles = tokens.map((token) => spacingRole(token, kindOf(token, language), language));
  resolveQuotes(tokens, roles, language);
  return roles;
}
