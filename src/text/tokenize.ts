import {
  alphanumericEnd,
  asciiAt,
  classAt,
  DIGIT,
  EMOJI,
  IDEOGRAPH,
  INVISIBLE,
  isAlphanumericAt,
  KATAKANA,
  LETTER,
  MARK,
  nextCharacter,
  runEnd,
  SPACE,
  SYMBOL,
  UNSPACED,
} from './characters.js';
import { normalizeWord } from './normalize.js';
import { type TokenRules, tokenRulesFor } from './token-rules.js';
import { addressEnd, emojiEnd, emoticonEnd, matchEnd, placeholderEnd } from './whole-tokens.js';
import { isApostrophe, isEncliticAt, wordEnd } from './word-end.js';

/** An `address` is also an @mention or a #tag, an `emoticon` also an emoji, a `placeholder` also an inline tag. */
export type TokenKind = 'word' | 'number' | 'punctuation' | 'symbol' | 'emoticon' | 'address' | 'placeholder';
export type TokenVisitor = (start: number, end: number, kind: TokenKind) => void;

const EMOJI_SELECTOR = 0xfe0f;
const KEYCAP = 0x20e3;
/** Intl.Segmenter slows down quadratically, so it gets long runs in pieces. */
const SEGMENTED_AT_ONCE = 500;
const HANDLE = /[@#][\p{L}\p{M}\p{N}_]+(?:@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8})?/uy;
const SHORT_YEAR = /['’]\d\ds?(?![\w'’])/y;

let segmenter: Intl.Segmenter | undefined;

/** Calls `visit` with each token's offsets in `text`. With `keepsHyphens` off, `well-known` is three tokens. */
export function scanTokens(text: string, language: string, visit: TokenVisitor, keepsHyphens: boolean = true): void {
  const rules = tokenRulesFor(language);
  const { length } = text;
  let at = 0;
  while (at < length) {
    const first = text.charCodeAt(at);
    if (first === 0x20) {
      at++;
      continue;
    }
    const firstClass = classAt(text, at);
    if (firstClass > DIGIT) {
      at = scanOther(text, at, firstClass, rules, keepsHyphens, visit);
      continue;
    }
    const end = alphanumericEnd(text, at);
    // Most tokens are plain words before a space. `x` and `X` may start a face.
    if (firstClass === LETTER && (first | 0x20) !== 0x78 && (end === length || text.charCodeAt(end) === 0x20)) {
      visit(at, end, 'word');
      at = end;
    } else at = scanWord(text, at, end, rules, keepsHyphens, visit);
  }
}

function emit(visit: TokenVisitor, start: number, end: number, kind: TokenKind): number {
  visit(start, end, kind);
  return end;
}

function scanWord(
  text: string,
  start: number,
  firstEnd: number,
  rules: TokenRules,
  keepsHyphens: boolean,
  visit: TokenVisitor,
): number {
  if (text.charCodeAt(firstEnd - 1) === KEYCAP) return emit(visit, start, firstEnd, 'emoticon');
  const faceEnd = 'xXoOT8B0'.includes(asciiAt(text, start)) ? emoticonEnd(text, start) : 0;
  if (faceEnd > 0) return emit(visit, start, faceEnd, 'emoticon');
  if (classAt(text, firstEnd) !== SPACE && classAt(text, firstEnd + 1) !== SPACE) {
    const end = addressEnd(text, start);
    if (end > 0) return emit(visit, start, end, 'address');
  }
  const end = wordEnd(text, start, firstEnd, rules, keepsHyphens);
  return emit(visit, start, end, isNumber(text, start, end) ? 'number' : 'word');
}

/** Numbers start with a digit and may end in a unit or suffix (`5km`, `3rd`), unlike `5-year-old`. */
function isNumber(text: string, start: number, end: number): boolean {
  if (classAt(text, start) !== DIGIT) return false;
  for (let at = start + 1; at < end; at++)
    if (asciiAt(text, at - 1) === '-' && classAt(text, at) === LETTER) return false;
  return true;
}

function scanOther(
  text: string,
  start: number,
  firstClass: number,
  rules: TokenRules,
  keepsHyphens: boolean,
  visit: TokenVisitor,
): number {
  const next = nextCharacter(text, start);
  switch (firstClass) {
    case SPACE:
    case INVISIBLE:
    case MARK:
      return next;
    case EMOJI:
      return emit(visit, start, emojiEnd(text, start), 'emoticon');
    case IDEOGRAPH:
      return emit(visit, start, runEnd(text, next, MARK), 'word');
    case KATAKANA:
      return emit(visit, start, runEnd(text, next, KATAKANA), 'word');
    case UNSPACED:
      return scanUnspaced(text, start, visit);
  }
  const kind = firstClass === SYMBOL ? 'symbol' : 'punctuation';
  if (classAt(text, next) === SPACE) return emit(visit, start, next, kind);
  if (text.charCodeAt(next) === EMOJI_SELECTOR) return emit(visit, start, emojiEnd(text, start), 'emoticon');
  return (
    scanSpecial(text, start, rules, keepsHyphens, visit) ||
    emit(visit, start, runEnd(text, markEnd(text, start), MARK), kind)
  );
}

/** Runs of dots and of hyphens are one mark. */
function markEnd(text: string, start: number): number {
  let end = nextCharacter(text, start);
  const mark = asciiAt(text, start);
  if (mark === '.' || mark === '-') while (asciiAt(text, end) === mark) end++;
  return end;
}

/** Scans a longer token that starts with punctuation or a symbol. Returns 0 if there is none. */
function scanSpecial(
  text: string,
  start: number,
  rules: TokenRules,
  keepsHyphens: boolean,
  visit: TokenVisitor,
): number {
  const first = asciiAt(text, start);
  const before = start === 0 ? SPACE : classAt(text, start - 1);
  const followsWord = before <= MARK;
  // The sign in `50%ige` starts no placeholder.
  const isPercentage = first === '%' && before === DIGIT;
  let end = isPercentage ? 0 : placeholderEnd(text, start);
  if (end > 0) return emit(visit, start, end, 'placeholder');
  end = emoticonEnd(text, start);
  if (end > 0) return emit(visit, start, end, 'emoticon');
  if (!followsWord && (first === '@' || (first === '#' && classAt(text, start + 1) !== DIGIT))) {
    end = matchEnd(HANDLE, text, start);
    return end > 0 ? emit(visit, start, end, 'address') : 0;
  }
  if (isApostrophe(text[start])) {
    end = followsWord ? 0 : matchEnd(SHORT_YEAR, text, start);
    if (end > 0) return emit(visit, start, end, 'number');
    if (!isEncliticAt(text, start, rules)) return 0;
    end = alphanumericEnd(text, start + 1);
    // `'m'` is a quotation.
    return followsWord || !isApostrophe(text[end]) ? emit(visit, start, end, 'word') : 0;
  }
  // `_Open`, `__init__`, `--force`, `-5` and `.txt`
  const bodyStart = first !== '.' && asciiAt(text, start + 1) === first ? start + 2 : start + 1;
  const isPrefix =
    first === '_' || ((first === '-' || first === '.') && (before === SPACE || asciiAt(text, start - 1) === '('));
  if (!isPrefix || !isAlphanumericAt(text, bodyStart)) return 0;
  end = wordEnd(text, start, alphanumericEnd(text, bodyStart), rules, keepsHyphens);
  return emit(visit, start, end, isNumber(text, bodyStart, end) ? 'number' : 'word');
}

/** Finds the words of a run of characters of one class by ICU's dictionaries. */
export function scanUnspaced(text: string, start: number, visit: TokenVisitor): number {
  segmenter ??= new Intl.Segmenter('th', { granularity: 'word' });
  const end = runEnd(text, start, classAt(text, start));
  for (let from = start; from < end; from += SEGMENTED_AT_ONCE) {
    for (const { index, segment } of segmenter.segment(text.slice(from, Math.min(end, from + SEGMENTED_AT_ONCE)))) {
      visit(from + index, from + index + segment.length, 'word');
    }
  }
  return end;
}

/** The tokens of raw text in any script, in NFC. */
export function tokenize(text: string, language: string): string[] {
  const tokens: string[] = [];
  scanTokens(text, language, (start, end) => tokens.push(normalizeWord(text.slice(start, end))));
  return tokens;
}

/** Calls `visit` with the offsets of each token of tokenised text, which only ASCII space and tab divide. */
export function scanTokenized(line: string, visit: (start: number, end: number) => void): void {
  let start = 0;
  for (let at = 0; at <= line.length; at++) {
    const unit = at < line.length ? line.charCodeAt(at) : 0x20;
    if (unit !== 0x20 && unit !== 0x09) continue;
    if (at > start) visit(start, at);
    start = at + 1;
  }
}

export function splitTokenized(line: string): string[] {
  const tokens: string[] = [];
  scanTokenized(line, (start, end) => tokens.push(line.slice(start, end)));
  return tokens;
}
