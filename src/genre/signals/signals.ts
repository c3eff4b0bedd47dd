import { primaryLanguage } from '../../text/language.js';
import { scanTokens, type TokenKind } from '../../text/tokenize.js';
import { type PronounCounter, pronounCounterFor } from './pronouns/counter.js';

export { SIGNAL_NAMES, type SignalName } from './names.js';

export interface SignalCounts {
  exclamation: number;
  question: number;
  repeatedPunctuation: number;
  emoticon: number;
  number: number;
  /** Null for a language with no pronoun list. */
  firstPerson: number | null;
  secondPerson: number | null;
}

export interface Signals {
  tokens: number;
  counts: SignalCounts;
}

// Marks of one family in a row are one case of repeated punctuation.
const NO_FAMILY = 0;
const EMPHASIS = 1;
const STOP = 2;
const COMMA = 3;

interface Mark {
  family: number;
  exclamations: number;
  questions: number;
  /** How many marks the character stands for. */
  width: number;
}

function marks(characters: string, mark: Partial<Mark>): [number, Mark][] {
  const full = { family: EMPHASIS, exclamations: 0, questions: 0, width: 1, ...mark };
  return [...characters].map((character) => [character.charCodeAt(0), full]);
}

const MARKS: ReadonlyMap<number, Mark> = new Map([
  ...marks('!！﹗︕', { exclamations: 1 }),
  ...marks('?？﹖︖؟፧\u037e', { questions: 1 }),
  ...marks('‼', { exclamations: 2, width: 2 }),
  ...marks('⁇', { questions: 2, width: 2 }),
  ...marks('⁈⁉‽', { exclamations: 1, questions: 1, width: 2 }),
  ...marks('.。．।۔', { family: STOP }),
  ...marks('…‥', { family: STOP, width: 2 }),
  ...marks(',，、،', { family: COMMA }),
]);
const GREEK_MARKS: ReadonlyMap<number, Mark> = new Map([...MARKS, ...marks(';', { questions: 1 })]);
/** A capital after one of these may only mark the start of a sentence. */
const SENTENCE_OPENERS = ':„“«»"•*–—';

function hasLineEnd(text: string, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (text.charCodeAt(at) === 0x0a) return true;
  return false;
}

class Tally {
  tokens = 0;
  exclamation = 0;
  question = 0;
  repeatedPunctuation = 0;
  emoticon = 0;
  number = 0;
  private previousStart = 0;
  private previousEnd = 0;
  private startsSentence = true;
  private family = NO_FAMILY;
  private runLength = 0;

  constructor(
    private readonly text: string,
    private readonly marks: ReadonlyMap<number, Mark>,
    private readonly pronouns?: PronounCounter,
  ) {}

  add(start: number, end: number, kind: TokenKind): void {
    const { text } = this;
    this.tokens++;
    if (hasLineEnd(text, this.previousEnd, start)) {
      this.startsSentence = true;
      this.family = NO_FAMILY;
      this.previousStart = this.previousEnd;
    }
    if (kind === 'word') {
      this.pronouns?.addWord(text, start, end, this.previousStart, this.previousEnd, this.startsSentence);
      this.startsSentence = false;
      this.family = NO_FAMILY;
    } else this.addOther(start, end, kind);
    this.previousStart = kind === 'word' ? start : end;
    this.previousEnd = end;
  }

  private addOther(start: number, end: number, kind: TokenKind): void {
    const first = this.text.charCodeAt(start);
    // Unicode counts ‼ and ⁉ among the emoji.
    const mark = kind === 'punctuation' || first > 0x7f ? this.marks.get(first) : undefined;
    if (mark === undefined) {
      this.family = NO_FAMILY;
      if (kind === 'number') this.number++;
      if (kind === 'emoticon') this.emoticon++;
      if (kind === 'emoticon' || SENTENCE_OPENERS.includes(this.text[start])) this.startsSentence = true;
      else if (kind !== 'punctuation') this.startsSentence = false;
      return;
    }
    this.exclamation += mark.exclamations;
    this.question += mark.questions;
    const before = mark.family === this.family ? this.runLength : 0;
    // A row of dots comes as one token.
    this.runLength = before + (first === 0x2e ? end - start : mark.width);
    if (before < 2 && this.runLength >= 2) this.repeatedPunctuation++;
    this.family = mark.family;
    this.startsSentence = mark.family !== COMMA;
  }
}

/** Counts the seven signals in raw text. `tokens` includes punctuation. */
export function countSignals(text: string, language: string): Signals {
  const pronouns = pronounCounterFor(primaryLanguage(language));
  const tally = new Tally(text, primaryLanguage(language) === 'el' ? GREEK_MARKS : MARKS, pronouns);
  scanTokens(text, language, (start, end, kind) => tally.add(start, end, kind));
  const { tokens, exclamation, question, repeatedPunctuation, emoticon, number } = tally;
  const persons = pronouns?.finish(text) ?? { firstPerson: null, secondPerson: null };
  return { tokens, counts: { exclamation, question, repeatedPunctuation, emoticon, number, ...persons } };
}
