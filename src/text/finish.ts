import { capitalize, caseShape, upperCase } from './case.js';
import { joinTokens } from './detokenize.js';
import { UNDETERMINED_LANGUAGE, wordSet } from './language.js';
import type { Preparation } from './preparation.js';
import { withPairedQuotes } from './quotation-marks.js';
import { ScannedLine } from './scanned-line.js';
import { findSentenceStarts, START } from './sentence-starts.js';
import { spacingRoles } from './spacing.js';
import { spacingWithHabits } from './spacing-habits.js';
import { WordTypes } from './word-types.js';

/** Marks of paths, formulas and code, whose spacing is the same in any language. */
const CODE_MARK = /^[/\\=*+<>|_#@&~^.:-]$/;
const WORD_ROLES = wordSet('word elided enclitic');

/** The stop of `p.m.` also ends a sentence. */
const isNoSecondStop = (token: string, at: number, tokens: readonly string[]): boolean =>
  token !== '.' || !/\p{L}\.$/u.test(tokens[at - 1] ?? '');

function scanSource(line: string): ScannedLine {
  const types = new WordTypes({ language: UNDETERMINED_LANGUAGE, side: 'target' });
  const tokens: number[] = [];
  types.scan(line, (token) => tokens.push(token));
  const scanned = new ScannedLine(types.all, UNDETERMINED_LANGUAGE);
  scanned.load(tokens, 0, tokens.length);
  return scanned;
}

/** For neighbours in the source that belong to code or markup, whether they touch. */
function codeSpacing({ types, attached, length }: ScannedLine): Map<string, boolean> {
  const spacing = new Map<string, boolean>();
  for (let at = 1; at < length; at++) {
    const pair = [types[at - 1], types[at]];
    if (pair.some(({ kind, form }) => kind === 'placeholder' || CODE_MARK.test(form))) {
      spacing.set(`${pair[0].form} ${pair[1].form}`, attached[at] === 1);
    }
  }
  return spacing;
}

/** Whether the source leaves its first sentence, and its later ones, without a capital. */
function lowerCaseStarts({ types, places }: ScannedLine): { first: boolean; later: boolean } {
  const starts = types.filter((type, at) => places[at] === START && type.shape !== 'caseless');
  const first = starts[0]?.shape === 'lower';
  return { first, later: first && starts.every((type) => type.shape === 'lower') };
}

/** Turns the tokens of a translation into normal text. */
export class Finisher {
  private readonly language: string;
  private readonly tokenized: boolean;
  private readonly attaches: (left: string, right: string) => boolean;

  constructor({ language, tokenized, spacing }: Preparation) {
    this.tokenized = tokenized;
    this.language = language;
    this.attaches = spacingWithHabits(spacing, language);
  }

  finish(decoded: readonly string[], sourceLine: string, hasCurlyApostrophes: boolean): string {
    if (this.tokenized) return decoded.join(' ');
    const tokens = withPairedQuotes(decoded, this.language).filter(isNoSecondStop);
    const source = scanSource(sourceLine);
    const roles = spacingRoles(tokens, this.language);
    const copied = codeSpacing(source);
    const attaches = (at: number): boolean =>
      copied.get(`${tokens[at - 1]} ${tokens[at]}`) ?? this.attaches(roles[at - 1], roles[at]);
    const cased = this.detruecase(tokens, roles, source, attaches);
    const curl = (token: string, at: number): string =>
      WORD_ROLES.has(roles[at]) ? token.replaceAll("'", '’') : token;
    return joinTokens(hasCurlyApostrophes ? cased.map(curl) : cased, attaches);
  }

  private detruecase(
    tokens: readonly string[],
    roles: readonly string[],
    source: ScannedLine,
    attaches: (at: number) => boolean,
  ): string[] {
    const places = new Uint8Array(tokens.length);
    findSentenceStarts(roles, places);
    const staysLower = lowerCaseStarts(source);
    let isFirst = true;
    return tokens.map((token, at) => {
      if (!WORD_ROLES.has(roles[at])) return token;
      if (source.lineCase === 'upper') return upperCase(token, this.language);
      const keepsCase = isFirst ? staysLower.first : staysLower.later;
      isFirst = false;
      const isStart = places[at] === START && !keepsCase && !(roles[at - 1] === '.' && attaches(at));
      return isStart && caseShape(token) === 'lower' ? capitalize(token, this.language) : token;
    });
  }
}
