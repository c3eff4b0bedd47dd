import { withRoom } from '../core/arrays.js';
import { primaryLanguage } from './language.js';
import { findSentenceStarts, INSIDE } from './sentence-starts.js';
import { CLOSING, JOINER, OPENING, QUOTE, resolveQuotes } from './spacing.js';
import { isAttached, typeIdOf, type WordType } from './word-types.js';

/** `title` is a heading with every long word capitalised; `upper` is all capitals. */
export type LineCase = 'plain' | 'title' | 'upper';

/** Headings leave shorter words in lower case. */
const SHORTEST_TITLE_WORD = 5;

export const capitalizesNouns = (language: string): boolean => /^(?:de|lb|gsw)$/.test(primaryLanguage(language));

/** One line's tokens in context. It is refilled for each line, so that a corpus costs no allocation. */
export class ScannedLine {
  length = 0;
  types: WordType[] = [];
  /** Spacing roles, with quotation marks and joiners resolved. */
  roles: string[] = [];
  attached: Uint8Array = new Uint8Array(256);
  /** `INSIDE`, `POSSIBLE_START` or `START`. */
  places: Uint8Array = new Uint8Array(256);
  lineCase: LineCase = 'plain';
  private readonly hasHeadingCase: boolean;

  constructor(
    private readonly allTypes: readonly WordType[],
    private readonly language: string,
  ) {
    this.hasHeadingCase = !capitalizesNouns(language);
  }

  load(tokens: ArrayLike<number>, from: number, to: number): void {
    const length = to - from;
    const types = new Array<WordType>(length);
    const roles = new Array<string>(length);
    const attached = withRoom(this.attached, length + 1);
    let hasQuote = false;
    for (let at = 0; at < length; at++) {
      const type = this.allTypes[typeIdOf(tokens[from + at])];
      attached[at] = tokens[from + at] & 1;
      const joins =
        type.joiner !== undefined && attached[at] === 1 && at + 1 < length && isAttached(tokens[from + at + 1]);
      types[at] = type;
      roles[at] = joins ? JOINER : type.role;
      hasQuote ||= type.role === QUOTE;
    }
    attached[length] = 0;
    this.length = length;
    this.types = types;
    this.roles = roles;
    this.attached = attached;
    if (hasQuote) this.resolveQuotes();
    this.places = withRoom(this.places, length);
    findSentenceStarts(roles, this.places);
    this.lineCase = this.findLineCase();
  }

  /** Whether the case of token `at` is the word's own, and not owed to its place. */
  showsOwnCase(at: number): boolean {
    return this.places[at] === INSIDE && this.lineCase === 'plain';
  }

  private resolveQuotes(): void {
    const { roles, attached } = this;
    const marks = this.types.map((type) => type.typed);
    resolveQuotes(marks, roles, this.language);
    // A space on one side only settles the matter.
    for (let at = 0; at < this.length; at++) {
      if (this.types[at].role === QUOTE && attached[at] !== attached[at + 1] && roles[at + 1] === 'word') {
        roles[at] = attached[at] === 1 ? CLOSING : OPENING;
      }
    }
  }

  private findLineCase(): LineCase {
    let upperLetters = 0;
    let innerCapitals = 0;
    let isUpper = true;
    for (let at = 0; at < this.length; at++) {
      const { shape, form } = this.types[at];
      if (shape === 'caseless') continue;
      if (shape === 'lower' && (form.length >= SHORTEST_TITLE_WORD || at === 0)) return 'plain';
      if (shape === 'upper') upperLetters += form.length;
      else if (form.length > 1 || shape === 'lower') isUpper = false;
      if (shape === 'capitalized' && this.places[at] === INSIDE) innerCapitals++;
    }
    if (isUpper) return upperLetters >= SHORTEST_TITLE_WORD ? 'upper' : 'plain';
    const endsSentence = /^[.!?,]$/.test(this.roles[this.length - 1]);
    return this.hasHeadingCase && innerCapitals > 0 && !endsSentence ? 'title' : 'plain';
  }
}
