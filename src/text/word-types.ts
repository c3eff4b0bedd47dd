import { Vocabulary } from '../core/vocabulary.js';
import { type CaseShape, caseShape } from './case.js';
import { classAt, IDEOGRAPH } from './characters.js';
import { primaryLanguage } from './language.js';
import { foldArabic, normalizeWord } from './normalize.js';
import type { PreparationSettings } from './preparation.js';
import { joinerFor, kindOf, spacingRole } from './spacing.js';
import { scanTokens, scanUnspaced, type TokenKind } from './tokenize.js';

/** What is worked out once for each distinct token. */
export interface WordType {
  id: number;
  typed: string;
  /** The spelling that models use, still in the case it was typed in. */
  form: string;
  kind: TokenKind;
  shape: CaseShape;
  role: string;
  /** The token to use where no space stands on either side, for hyphens and dashes. */
  joiner: string | undefined;
}

/** A scanned token is one integer: its type, and whether it touches the token before. */
export const typeIdOf = (token: number): number => token >> 1;
export const isAttached = (token: number): boolean => (token & 1) === 1;

function foldSourceMark(mark: string): string {
  if (/^["“”„‟«»]$/.test(mark)) return '"';
  if (/^['‘’‚‹›´`]$/.test(mark)) return "'";
  if (/^(?:[‐-―−]|-+)$/.test(mark)) return '-';
  return /^(?:…|\.{2,})$/.test(mark) ? '...' : mark;
}

function joinerOf(mark: string, side: PreparationSettings['side']): string | undefined {
  if (/^[-‐‑]$/.test(mark)) return joinerFor('-');
  if (side === 'source') return mark === '–' ? joinerFor('-') : undefined;
  return /^(?:[–—]|--)$/.test(mark) ? joinerFor(mark) : undefined;
}

/** Scans raw lines into integers, and describes each distinct token. */
export class WordTypes {
  readonly all: WordType[] = [];
  private readonly spellings = new Vocabulary();

  constructor(private readonly settings: Pick<PreparationSettings, 'language' | 'side'>) {}

  scan(line: string, visit: (token: number, start: number, end: number) => void): void {
    let previousEnd = -1;
    const visitToken = (start: number, end: number): void => {
      const id = this.spellings.add(line, start, end);
      if (id === this.all.length) this.all.push(this.describe(id));
      visit(id * 2 + (start === previousEnd ? 1 : 0), start, end);
      previousEnd = end;
    };
    const { language, side } = this.settings;
    // Japanese endings run to more characters than a phrase may have. Chinese is translated better by characters.
    const visitWords = (start: number, end: number): void => {
      if (start < previousEnd) return;
      if (classAt(line, start) === IDEOGRAPH) scanUnspaced(line, start, visitToken);
      else visitToken(start, end);
    };
    const findsWords = side === 'target' && primaryLanguage(language) === 'ja';
    scanTokens(line, language, findsWords ? visitWords : visitToken, false);
  }

  private describe(id: number): WordType {
    const { language, side } = this.settings;
    const typed = normalizeWord(this.spellings.wordOf(id));
    const kind = kindOf(typed, language);
    let form = typed;
    if (kind === 'word') form = form.replace(/[’´`]/g, "'");
    if (side === 'source') form = kind === 'word' ? foldArabic(form) : foldSourceMark(form);
    return {
      id,
      typed,
      form,
      kind,
      shape: kind === 'word' ? caseShape(form) : 'caseless',
      role: spacingRole(typed, kind, language),
      joiner: kind === 'punctuation' ? joinerOf(typed, side) : undefined,
    };
  }
}
