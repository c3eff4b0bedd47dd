import { remembered } from '../../core/collections.js';
import { GRAMMARS, type Grammar, type Rule, type Syntax } from './grammars.js';
import { splitIcu } from './icu.js';
import { type Code, type Content, compact, MARKER, type Tag } from './segment.js';

export type FoundCode = Omit<Code, 'marker'>;

export interface Scanned {
  parts: (string | FoundCode)[];
  escapes?: Record<string, string>;
}

const MARKER_LOOKALIKE: Rule = { pattern: new RegExp(MARKER.source.slice(1, -1)), kind: 'literal' };
/** Fields that only a date format has. Beside them, `%d` is the day and may stand anywhere. */
const DATE_FIELD = /%[-_0]?[EO]?[ABHIMRTYZabmy](?![A-Za-z])/;
const SEQUENTIAL = { printf: /^%(?!\d+\$|[(<])/, brace: /^\{[:!}]/ };
/** No grammar finds anything in a string without one of these, and most strings have none. */
const SIGN_OF_CODE = /[\t\n\r#$%&'*+/<>@[\\\]`{|}~]|:\S|--|www\./;
const ENCLOSING: Syntax = ['tags', 'markdown', 'paths'];

const compiled = remembered((grammars) => {
  const rules = [...grammars.split(',').flatMap((name): Rule[] => GRAMMARS[name as Grammar] ?? []), MARKER_LOOKALIKE];
  return { rules, pattern: new RegExp(rules.map(({ pattern }) => `(${pattern.source})`).join('|'), 'gu') };
});

/** The matches of a syntax in a text, each with its rule. */
function matchesOf(text: string, syntax: Syntax): { raw: string; index: number; rule: Rule }[] {
  const { rules, pattern } = compiled(syntax.join());
  const matches = [];
  // `matchAll` would copy the pattern each time.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    matches.push({ raw: match[0], index: match.index, rule: rules[match.indexOf(match[0], 1) - 1] });
  }
  return matches;
}

/** `%2$s` is `%2`, `%(name)s` is `%(name)` and `{name:>8}` is `{name}`. */
function idOfNamed(raw: string): string {
  const [, number, key, field] = /^%(\d+)\$|^(%\(.*?\))|^(\{[^!:}]*)/.exec(raw) ?? [];
  return number ? `%${number}` : (key ?? (field ? `${field}}` : raw));
}

/** Reads the strings of one message in order, counting its sequential arguments. */
class Scanner implements Scanned {
  readonly parts: Scanned['parts'] = [];
  escapes?: Record<string, string>;
  private readonly turns = { printf: 0, brace: 0 };

  constructor(private readonly syntax: Syntax) {}

  addText(text: string): void {
    const isDate = DATE_FIELD.test(text);
    let taken = 0;
    for (const { raw, index, rule } of matchesOf(text, this.syntax)) {
      this.parts.push(text.slice(taken, index), this.read(raw, rule, isDate));
      taken = index + raw.length;
    }
    this.parts.push(text.slice(taken));
  }

  addTag(tag: Tag): void {
    const { isSequential } = tag.kind === 'argument' ? this.directivesWithin(tag.raw) : {};
    this.parts.push({ kind: tag.kind, id: tag.id, raw: tag, isSequential });
  }

  private read(raw: string, rule: Rule, isDate: boolean): string | FoundCode {
    const { kind, character = '', idOf } = rule;
    if (kind === 'text') return raw;
    if (kind === 'escape') {
      this.escapes = { ...this.escapes, [character]: raw };
      return character;
    }
    if (kind === 'argument') return isDate && !rule.canBeNumbered ? { kind, raw, id: raw } : this.argument(raw, rule);
    return { kind, raw, id: kind === 'break' ? '' : (idOf?.(raw) ?? raw), ...this.directivesWithin(raw) };
  }

  private argument(raw: string, { family, canBeNumbered }: Rule): FoundCode {
    if (family === undefined) return { kind: 'argument', raw, id: raw };
    if (!SEQUENTIAL[family].test(raw)) return { kind: 'argument', raw, id: idOfNamed(raw) };
    const turn = ++this.turns[family];
    const numbered = (family === 'printf' ? `%${turn}$` : `{${turn - 1}`) + raw.slice(1);
    // A `*` takes a value of its own.
    const canMove = canBeNumbered && !raw.includes('*');
    return { kind: 'argument', raw, id: idOfNamed(numbered), isSequential: true, ...(canMove && { numbered }) };
  }

  /** A directive in a tag or a span of code takes its value in turn like any other. */
  private directivesWithin(raw: string): Pick<Code, 'isSequential' | 'numbered'> {
    if (!/[%{]/.test(raw)) return {};
    const inner = matchesOf(
      raw,
      this.syntax.filter((grammar) => !ENCLOSING.includes(grammar)),
    )
      .map(({ raw: written, index, rule }) => ({ index, length: written.length, ...this.argument(written, rule) }))
      .filter(({ isSequential }) => isSequential);
    if (inner.length === 0) return {};
    if (inner.some(({ numbered }) => numbered === undefined)) return { isSequential: true };
    const renumber = (text: string, { index, length, numbered }: (typeof inner)[number]): string =>
      text.slice(0, index) + numbered + text.slice(index + length);
    return { isSequential: true, numbered: inner.reduceRight(renumber, raw) };
  }
}

/** Cuts content into text and codes. With a `language`, ICU plurals get the categories of that language. */
export function scan(content: Content, syntax: Syntax, language?: string): Scanned {
  const whole = compact(content);
  if (whole.length === 1 && typeof whole[0] === 'string' && !SIGN_OF_CODE.test(whole[0])) return { parts: [whole[0]] };
  const icuParts = syntax.includes('icu') ? splitIcu(whole, language) : undefined;
  const scanner = new Scanner(icuParts ? syntax : syntax.filter((grammar) => grammar !== 'icu'));
  for (const part of icuParts ?? whole) {
    if (typeof part === 'string') scanner.addText(part);
    else if ('code' in part) scanner.parts.push({ ...part.code });
    else scanner.addTag(part);
  }
  return scanner;
}
