const CODE_POINTS = 0x110000;

// Classes of characters. 0 means not classified yet.
export const LETTER = 1;
export const DIGIT = 2;
const SPACE = 3;
/** Always a token of its own. */
export const ISOLATED = 4;
/** A token of its own, except inside a number. */
export const MARK = 5;
/** A token of its own after a digit. */
export const DASH = 6;
/** A mark that the rule "non-digit, then mark" has used up, so that it cannot start the next match of that rule. */
const CONSUMED_MARK = 7;
/** Beyond the ends of a line that is not padded, where no rule finds a neighbour. */
const NOTHING = 8;

/** Published scores split at Python's white space, which is not that of JavaScript. */
const SPACES =
  '\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000';

/** Classes by code point, before any tokeniser's rules are applied. */
function startingClasses(): Uint8Array {
  const classes = new Uint8Array(CODE_POINTS);
  for (const space of SPACES) classes[space.charCodeAt(0)] = SPACE;
  // Half of a surrogate pair must never be learnt as a letter, or whole pairs would pass for letters too.
  return classes.fill(ISOLATED, 0xd800, 0xe000);
}

const spaceClasses = startingClasses();

export const isWhiteSpace = (point: number): boolean => spaceClasses[point] === SPACE;

export interface TokenizerRules {
  /** The class of a character that is not white space. */
  classify(character: string): number;
  /** Edits the line before it is split. */
  rewrite?(line: string): string;
  /** Whether a mark at either end of the line is treated as if a space lay beyond it. */
  isPadded?: boolean;
  /** Whether white space at the start counts as a neighbour of the first character. */
  keepsLeadingSpace?: boolean;
}

/** After these classes, the rule "non-digit, then mark" cannot match. */
const SHIELDS_MARK = (1 << DIGIT) | (1 << CONSUMED_MARK) | (1 << NOTHING);
/** Before these, the rule "mark, then non-digit" cannot match. */
const HOLDS_MARK = (1 << DIGIT) | (1 << NOTHING);

/** Splits lines exactly as the chains of substitutions that define the standard tokenisers do, in one pass. */
export class Scanner {
  /** The latest line after rewriting, and its UTF-16 units, which are quicker to read than a string. */
  text = '';
  units: Uint16Array = new Uint16Array(4096);
  /** The start and end in `text` of each token. */
  bounds: Int32Array = new Int32Array(2 * this.units.length);
  private bytes: Buffer = Buffer.from(this.units.buffer);
  private readonly classes: Uint8Array = startingClasses();

  constructor(private readonly rules: TokenizerRules) {}

  /** Fills `text`, `units` and `bounds`, and returns the number of tokens. */
  scan(line: string): number {
    const { rewrite, isPadded, keepsLeadingSpace } = this.rules;
    this.text = rewrite ? rewrite(line) : line;
    let end = this.text.length;
    if (end >= this.units.length) this.makeRoom(end);
    this.bytes.write(this.text, 'utf16le');
    let start = 0;
    // Padding puts a space beyond each end anyway.
    if (isPadded) return this.split(start, end, SPACE);
    while (end > 0 && isWhiteSpace(this.units[end - 1])) end--;
    while (!keepsLeadingSpace && start < end && isWhiteSpace(this.units[start])) start++;
    return this.split(start, end, NOTHING);
  }

  tokens(line: string): string[] {
    return Array.from({ length: this.scan(line) }, (_, token) => this.tokenAt(token));
  }

  /** A token of the latest line. */
  tokenAt(token: number): string {
    return this.text.slice(this.bounds[2 * token], this.bounds[2 * token + 1]);
  }

  private makeRoom(length: number): void {
    this.units = new Uint16Array(2 * length);
    this.bounds = new Int32Array(4 * length);
    this.bytes = Buffer.from(this.units.buffer);
  }

  private split(start: number, end: number, edge: number): number {
    const { units, bounds, classes } = this;
    let size = 0;
    let tokenStart = start;
    let previous = edge;
    units[end] = 0x20;
    for (let at = start; at <= end; at++) {
      let kind = classes[units[at]];
      while (kind === LETTER) {
        previous = LETTER;
        kind = classes[units[++at]];
      }
      let next = at + 1;
      let standsAlone = 0;
      if (kind !== SPACE) {
        // Rare cases are arithmetic: a branch that is first taken late throws the compiled loop away.
        kind = this.classAt(at);
        next += +((this.text.codePointAt(at) as number) > 0xffff);
        const following = next < end ? this.classAt(next) : edge;
        const isMark = +(kind === MARK);
        const isConsumed = isMark & ~(SHIELDS_MARK >> previous);
        const isDashAfterDigit = +(kind === DASH) & +(previous === DIGIT);
        standsAlone = +(kind === ISOLATED) | isDashAfterDigit | isConsumed | (isMark & ~(HOLDS_MARK >> following));
        kind += isConsumed * (CONSUMED_MARK - MARK);
      }
      if (kind === SPACE || standsAlone) {
        bounds[size] = tokenStart;
        bounds[size + 1] = at;
        size += 2 * +(at > tokenStart);
        bounds[size] = at;
        bounds[size + 1] = next;
        size += 2 * standsAlone;
        tokenStart = next;
      }
      previous = kind;
      at = next - 1;
    }
    return size >> 1;
  }

  private classAt(at: number): number {
    const point = this.text.codePointAt(at) as number;
    this.classes[point] ||= this.rules.classify(String.fromCodePoint(point));
    return this.classes[point];
  }
}
