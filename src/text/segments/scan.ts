import { GRAMMARS, type Rule, type Syntax } from './grammars.js';
import { splitIcu } from './icu.js';
import { type Code, type Content, compact, MARKER } from './segment.js';

export type FoundCode = Omit<Code, 'marker'>;

export interface Scanned {
  parts: (string | FoundCode)[];
  escapes?: Record<string, string>;
}

const MARKER_LOOKALIKE: Rule = { pattern: new RegExp(MARKER.source.slice(1, -1)), kind: 'literal' };
/** Fields that only a date format has. Beside them, `%d` is the day and may stand anywhere. */
const DATE_FIELD = /%[-_0]?[EO]?[ABHIMRTYZabmy](?![A-Za-z])/;
const SEQUENTIAL = { printf: /^%(?!\d+\$|[(<])/, brace: /^\{[:!}]/ };
const scanners = new Map<string, { rules: Rule[]; pattern: RegExp }>();

function scannerFor(syntax: Syntax): { rules: Rule[]; pattern: RegExp } {
  const key = syntax.join();
  let scanner = scanners.get(key);
  if (!scanner) {
    const rules = [...syntax.flatMap((grammar): Rule[] => GRAMMARS[grammar]), MARKER_LOOKALIKE];
    scanner = { rules, pattern: new RegExp(rules.map(({ pattern }) => `(${pattern.source})`).join('|'), 'gu') };
    scanners.set(key, scanner);
  }
  return scanner;
}

/** `turn` counts the sequential arguments from 1. */
function directive(raw: string, { family, canBeNumbered }: Rule, turn: () => number): FoundCode {
  if (family === undefined || !SEQUENTIAL[family].test(raw)) {
    const [, number, name] = /^%(\d+)\$|^(%\(.*?\)|\{[^!:}]*)/.exec(raw) ?? [];
    return { kind: 'argument', raw, id: number ? `%${number}` : name?.startsWith('{') ? `${name}}` : (name ?? raw) };
  }
  const number = turn();
  const [id, numbered] =
    family === 'printf'
      ? [`%${number}`, `%${number}$${raw.slice(1)}`]
      : [`{${number - 1}}`, `{${number - 1}${raw.slice(1)}`];
  // A `*` takes a value of its own.
  return { kind: 'argument', raw, id, isSequential: true, ...(canBeNumbered && !raw.includes('*') && { numbered }) };
}

/** Cuts content into text and codes. With a `language`, ICU plurals get the categories of that language. */
export function scan(content: Content, syntax: Syntax, language?: string): Scanned {
  const whole = compact(content);
  const icuParts = syntax.includes('icu') ? splitIcu(whole, language) : undefined;
  const { rules, pattern } = scannerFor(icuParts ? syntax : syntax.filter((grammar) => grammar !== 'icu'));
  const scanned: Scanned = { parts: [] };
  const turns = { printf: 0, brace: 0 };

  function read(raw: string, rule: Rule, isDate: boolean): string | FoundCode {
    const { kind, character = '', family = 'printf', idOf } = rule;
    if (kind === 'text') return raw;
    if (kind === 'escape') {
      scanned.escapes = { ...scanned.escapes, [character]: raw };
      return character;
    }
    if (rule.family && !(isDate && !rule.canBeNumbered)) return directive(raw, rule, () => ++turns[family]);
    // A directive within a tag or a span of code still takes its value in turn.
    const isSequential = kind !== 'argument' && /%[-\d.]*[a-z@]|\{\}/.test(raw);
    return { kind, raw, id: kind === 'break' ? '' : (idOf?.(raw) ?? raw), ...(isSequential && { isSequential }) };
  }

  for (const part of icuParts ?? whole) {
    if (typeof part !== 'string') {
      scanned.parts.push({ kind: part.kind, id: part.id, raw: 'isIcu' in part ? part.raw : part });
      continue;
    }
    const isDate = DATE_FIELD.test(part);
    let taken = 0;
    for (const match of part.matchAll(pattern)) {
      const rule = rules[match.indexOf(match[0], 1) - 1];
      scanned.parts.push(part.slice(taken, match.index), read(match[0], rule, isDate));
      taken = match.index + match[0].length;
    }
    scanned.parts.push(part.slice(taken));
  }
  return scanned;
}
