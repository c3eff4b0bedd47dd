import { withRoom } from '../../core/arrays.js';

const UNCLASSIFIED = 0;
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
export function isWhiteSpace(point: number): boolean {
  if (point <= 0x20) return point >= 0x1c || (point >= 0x09 && point <= 0x0d);
  if (point < 0x1680) return point === 0x85 || point === 0xa0;
  if (point <= 0x200a) return point === 0x1680 || point >= 0x2000;
  return point === 0x2028 || point === 0x2029 || point === 0x202f || point === 0x205f || point === 0x3000;
}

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

/** Splits lines in one pass, exactly as the chains of substitutions that define the standard tokenisers do. */
export class Scanner {
  /** The latest line after rewriting. */
  text = '';
  /** The start and end in `text` of each token. */
  bounds: Int32Array = new Int32Array(512);
  private readonly classes: Uint8Array = new Uint8Array(0x110000);

  constructor(private readonly rules: TokenizerRules) {}

  /** Fills `text` and `bounds`, and returns the number of tokens. */
  scan(line: string): number {
    const { rewrite, isPadded, keepsLeadingSpace } = this.rules;
    const text = rewrite ? rewrite(line) : line;
    let start = 0;
    let end = text.length;
    while (end > 0 && isWhiteSpace(text.charCodeAt(end - 1))) end--;
    while (!keepsLeadingSpace && start < end && isWhiteSpace(text.charCodeAt(start))) start++;
    this.text = text;
    this.bounds = withRoom(this.bounds, 2 * end);
    return this.split(text, start, end, isPadded ? SPACE : NOTHING);
  }

  tokens(line: string): string[] {
    const length = this.scan(line);
    return Array.from({ length }, (_, token) => this.text.slice(this.bounds[2 * token], this.bounds[2 * token + 1]));
  }

  private split(text: string, start: number, end: number, edge: number): number {
    const bounds = this.bounds;
    let size = 0;
    let tokenStart = start;
    let previous = edge;
    for (let at = start; at < end; ) {
      const point = text.codePointAt(at) as number;
      const next = at + (point > 0xffff ? 2 : 1);
      let kind = this.classOf(point);
      if (kind > DIGIT) {
        let standsAlone = kind === ISOLATED;
        if (kind === DASH) {
          standsAlone = previous === DIGIT;
        } else if (kind === MARK && previous !== DIGIT && previous !== CONSUMED_MARK && previous !== NOTHING) {
          standsAlone = true;
          kind = CONSUMED_MARK;
        } else if (kind === MARK) {
          standsAlone = next < end ? this.classOf(text.codePointAt(next) as number) !== DIGIT : edge === SPACE;
        }
        if (standsAlone || kind === SPACE) {
          if (at > tokenStart) {
            bounds[size++] = tokenStart;
            bounds[size++] = at;
          }
          if (standsAlone) {
            bounds[size++] = at;
            bounds[size++] = next;
          }
          tokenStart = next;
        }
      }
      previous = kind;
      at = next;
    }
    if (end > tokenStart) {
      bounds[size++] = tokenStart;
      bounds[size++] = end;
    }
    return size >> 1;
  }

  private classOf(point: number): number {
    return this.classes[point] === UNCLASSIFIED ? this.learnClass(point) : this.classes[point];
  }

  private learnClass(point: number): number {
    this.classes[point] = isWhiteSpace(point) ? SPACE : this.rules.classify(String.fromCodePoint(point));
    return this.classes[point];
  }
}
