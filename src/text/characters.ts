// Character classes. The first four may stand inside a word, so `<= INVISIBLE` tests for that.
export const LETTER = 1;
export const DIGIT = 2;
/** Combining marks, and the joiners that spell Persian and Indic words. */
export const MARK = 3;
/** Direction marks and soft hyphens. */
export const INVISIBLE = 4;
export const SPACE = 5;
const PUNCTUATION = 6;
export const SYMBOL = 7;
export const EMOJI = 8;
/** Chinese characters and hiragana, each a token. */
export const IDEOGRAPH = 9;
export const KATAKANA = 10;
/** Scripts with no spaces whose words take a dictionary to find. */
export const UNSPACED = 11;

// Patterns are compiled on first use: Unicode properties cost a millisecond or so each.
const CLASS_PATTERNS: readonly (readonly [number, string])[] = [
  [SPACE, '[\\p{White_Space}\\p{Cc}\\u200b]'],
  [MARK, '[\\u200c\\u200d\\u{e0020}-\\u{e007f}]'],
  [INVISIBLE, '\\p{Cf}'],
  [DIGIT, '\\p{Nd}'],
  [PUNCTUATION, '\\p{P}'],
  [UNSPACED, '[\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}](?<!\\p{S})'],
  [MARK, '\\p{M}'],
  [IDEOGRAPH, '[\\p{sc=Han}\\p{sc=Hiragana}]'],
  [KATAKANA, '[\\p{sc=Katakana}ーｰﾞﾟ]'],
  [LETTER, '[\\p{L}\\p{Nl}²³]'],
  [EMOJI, '[\\p{Emoji_Presentation}☹☺♡♥❤✌❣]|(?=\\p{Extended_Pictographic})[\\u{1f000}-\\u{1ffff}]'],
];
const compiled: RegExp[] = [];

/** Filled as characters are met; 0 is not yet known. */
const classes = new Uint8Array(0x110000);
classes.fill(SPACE, 0, 0x80).fill(PUNCTUATION, 0x21, 0x7f).fill(DIGIT, 0x30, 0x3a);
classes.fill(LETTER, 0x41, 0x5b).fill(LETTER, 0x61, 0x7b).fill(LETTER, 0xc0, 0x250);
for (const symbol of '#$%&*+<=>@\\^`|~×÷') classes[symbol.charCodeAt(0)] = SYMBOL;

function learnClass(point: number): number {
  const character = String.fromCodePoint(point);
  const match = CLASS_PATTERNS.find(([, pattern], index) => {
    compiled[index] ??= new RegExp(pattern, 'u');
    return compiled[index].test(character);
  });
  classes[point] = match?.[0] ?? SYMBOL;
  return classes[point];
}

/** The class of the character that starts at `at`. Past the end lies space. */
export function classAt(text: string, at: number): number {
  if (at >= text.length) return SPACE;
  const unit = text.charCodeAt(at);
  const point = (unit & 0xfc00) === 0xd800 ? (text.codePointAt(at) as number) : unit;
  return classes[point] || learnClass(point);
}

/**
 * `text[at]` for comparing with ASCII; anything else gives NUL. V8 throws compiled code away when `text[at]` first
 * meets the end of the text or a character beyond Latin-1, at each place where it stands.
 */
export function asciiAt(text: string, at: number): string {
  const unit = at < text.length ? text.charCodeAt(at) : 0;
  return String.fromCharCode(unit < 0x80 ? unit : 0);
}

/** Where the character after the one at `at` starts. */
export function nextCharacter(text: string, at: number): number {
  return (text.charCodeAt(at) & 0xfc00) === 0xd800 && (text.charCodeAt(at + 1) & 0xfc00) === 0xdc00 ? at + 2 : at + 1;
}

/** The end of the run of letters, digits and marks at `start`. */
export function alphanumericEnd(text: string, start: number): number {
  const { length } = text;
  let at = start;
  while (at < length) {
    const known = classes[text.charCodeAt(at)];
    if (known === LETTER) at++;
    else if (known !== SPACE && classAt(text, at) <= INVISIBLE) at = nextCharacter(text, at);
    else break;
  }
  return at;
}

/** The end of the run of characters at `start` that are of one class, with their marks. */
export function runEnd(text: string, start: number, runClass: number): number {
  let at = start;
  for (let found = classAt(text, at); found === runClass || found === MARK; found = classAt(text, at)) {
    at = nextCharacter(text, at);
  }
  return at;
}

export const isAlphanumericAt = (text: string, at: number): boolean => classAt(text, at) <= DIGIT;
