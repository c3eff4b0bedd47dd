// Tokens that hold punctuation yet stay whole. Each function returns the token's end, or 0 if none starts there.
// A pattern that can fail looks a bounded way ahead, which keeps the scan linear.
import { asciiAt, classAt, EMOJI, isAlphanumericAt, MARK, nextCharacter, runEnd, SPACE, SYMBOL } from './characters.js';

const ZERO_WIDTH_JOINER = 0x200d;

const anyOf = (...patterns: RegExp[]): RegExp => new RegExp(patterns.map(({ source }) => source).join('|'), 'y');

const PLACEHOLDER = anyOf(
  /%[A-Z][A-Z_]{2,40}%?/,
  /%(?:\d{1,2}\$|\(\w{1,40}\))?[-+#']?(?:\d{1,3}|\*)?(?:\.(?:\d{1,3}|\*))?(?:hh?|ll?|z)?[a-zA-Z@]/,
  /%\d{1,2}|%%/,
  /\{\{[\w.:|$#/-]{1,60}\}\}/,
  /[$%#]?\{[\w.:,!$#<>-]{0,60}\}/,
  /\$\(\w{1,40}\)|\$[A-Za-z_]\w{1,40}\$?/,
  /#[A-Za-z][\w-]{0,40}#/,
  /<\/?[A-Za-z][\w:-]{0,40}\/?>/,
  /&(?:[a-zA-Z]{2,8}|#\d{1,7}|#x[\da-fA-F]{1,6});/,
  /\\[nt]/,
);
const SPACED_EMOTICON = anyOf(
  /[>O]?[:;=]['’]?[-^o]?(?:\){1,9}|\({1,9}|D{1,9}|[\][PpOoSs3*|/\\$@])/,
  /<\/?3{1,9}|[xX]D{1,9}|[8BxX]-[)D]|\\o\/|¯\\_\(ツ\)_\/¯/,
  /\^[_.-]{0,9}\^|-[_.]{1,9}-|>[_.]<|[oO0]_[oO0]|o\.O|O\.o|T_T|;_;|\*[_-]\*/,
);
/** The faces that are still plain when typed against a word, unlike `C:/` or `f(x;)`. */
const ATTACHED_EMOTICON = /:'?-?(?:\){1,9}|\({1,9}|D{1,9}|[Pp])|;-?\){1,9}|<3|\^_?\^/y;
const MAIL_ADDRESS = /[\w.+%\u00c0-\u024f-]{1,64}@[\w\u00c0-\u024f-]{1,63}(?:\.[\w\u00c0-\u024f-]{1,63}){1,8}/y;
const WEB_ADDRESS_START = /[a-z][a-z\d+]{1,11}:\/\/|www\.(?=\w)|mailto:(?=\w)/iy;
const DOMAIN =
  /(?:[a-z\d-]{1,63}\.){1,5}(?:com|org|net|edu|gov|info|io|co|me|tv|ly|be|eu|de|at|ch|uk|fr|ru|cn|jp)(?![\w\u00c0-\u024f-]|\.\w)/y;
const ADDRESS_BODY = /[^\0- \x7f-\xa0<>"«»\u1680\u2000-\u206f\u3000-\u303f\uff00-\uff0f\uff1f\ud800-\udfff]*/y;

export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : 0;
}

export const placeholderEnd = (text: string, start: number): number => matchEnd(PLACEHOLDER, text, start);

export function emoticonEnd(text: string, start: number): number {
  const isSpaced = start === 0 || classAt(text, start - 1) === SPACE;
  const end = matchEnd(isSpaced ? SPACED_EMOTICON : ATTACHED_EMOTICON, text, start);
  return end > 0 && !isAlphanumericAt(text, end) && placeholderEnd(text, end) === 0 ? end : 0;
}

/** A web or mail address, without the punctuation of the sentence around it. */
export function addressEnd(text: string, start: number): number {
  const mailEnd = matchEnd(MAIL_ADDRESS, text, start);
  if (mailEnd > 0) return mailEnd;
  let headEnd = matchEnd(WEB_ADDRESS_START, text, start);
  if (headEnd === 0) {
    headEnd = matchEnd(DOMAIN, text, start);
    if (headEnd === 0 || asciiAt(text, headEnd) !== '/') return headEnd;
  }
  let end = matchEnd(ADDRESS_BODY, text, headEnd);
  const hasBracket = text.slice(headEnd, end).includes('(');
  while (end > headEnd && (hasBracket ? ".,;:!?'*]}،؟" : ".,;:!?'*]}،؟)").includes(text[end - 1])) end--;
  return end;
}

const isFlagLetter = (text: string, at: number): boolean =>
  text.charCodeAt(at) === 0xd83c && text.charCodeAt(at + 1) >= 0xdde6 && text.charCodeAt(at + 1) <= 0xddff;
const isSkinTone = (text: string, at: number): boolean =>
  text.charCodeAt(at) === 0xd83c && text.charCodeAt(at + 1) >= 0xdffb && text.charCodeAt(at + 1) <= 0xdfff;

/** The end of the emoji at `start`: a flag, or pictures with their skin tones and the joiners between them. */
export function emojiEnd(text: string, start: number): number {
  if (isFlagLetter(text, start) && isFlagLetter(text, start + 2)) return start + 4;
  let end = start;
  for (;;) {
    end = runEnd(text, nextCharacter(text, end), MARK);
    const next = classAt(text, end);
    const isJoined = text.charCodeAt(end - 1) === ZERO_WIDTH_JOINER && (next === EMOJI || next === SYMBOL);
    if (!isJoined && !isSkinTone(text, end)) return end;
  }
}
