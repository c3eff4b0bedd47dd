import { remembered } from '../../core/collections.js';
import { GRAMMARS, type Grammar } from '../../text/segments/grammars.js';
import { type Segment, writeContent } from '../../text/segments/segment.js';
import { mayOmitCount, printfGrammarOf } from './arguments.js';
import { type Breach, difference, error, type Rule } from './rule.js';

interface Signature {
  /** By the value's name, or its number from 1. */
  values: Map<string, { raw: string; type: string }>;
  fault?: Breach;
}

/** Conversions that take the same type of value. */
const TYPES: Partial<Record<Grammar, string[]>> = {
  c: ['di', 'ouxX', 'aAeEfFgG'],
  python: ['diouxX', 'eEfFgG', 'sra'],
  'java-printf': ['doxX', 'aAeEfgG', 'sSbBhH', 'cC'],
};
const TAKES_NO_VALUE = /^%[%m]$/;

/** The directives of a grammar, and last a `%` that starts none. */
const patternOf = remembered(
  (grammar) => new RegExp(`${GRAMMARS[grammar as Grammar].map(({ pattern }) => pattern.source).join('|')}|%`, 'gu'),
);

function typeOf(raw: string, grammar: Grammar): string {
  const [, size = '', conversion] = /(hh?|ll?|[Lqjzt])?([a-zA-Z@]|<\w+>)$/.exec(raw) ?? [];
  const type = TYPES[grammar]?.find((letters) => letters.includes(conversion)) ?? conversion;
  // `%lf` is `%f`, and Python ignores sizes.
  return grammar !== 'c' || (size === 'l' && type.includes('f')) ? type : size.replace('q', 'll') + type;
}

/** Reads the whole string, since printf knows nothing of the tags and addresses that a directive may stand in. */
const directivesOf = ({ content }: Segment, grammar: Grammar): string[] =>
  writeContent(content).match(patternOf(grammar)) ?? [];

function signatureOf(directives: string[], grammar: Grammar): Signature {
  const values: Signature['values'] = new Map();
  const faulty = (message: string, raw: string): Signature => ({ values, fault: error(message, raw) });
  let [turn, hasNamed, previous] = [0, false, ''];
  for (const raw of directives) {
    if (raw === '%') return faulty('a “%” starts no directive; write “%%”', raw);
    if (TAKES_NO_VALUE.test(raw) || (grammar === 'java-printf' && raw === '%n')) continue;
    for (const [, number] of raw.matchAll(/\*(?:(\d+)\$)?/g)) values.set(number ?? `${++turn}`, { raw, type: 'di' });
    const [, number, name, isRepeat] = /^%(?:(\d+)\$|(\(.*\))|(<)(?!PRI))?/.exec(raw) ?? [];
    const [id, type] = [isRepeat ? previous : (number ?? name ?? `${++turn}`), typeOf(raw, grammar)];
    hasNamed ||= (number ?? name) !== undefined;
    if (grammar !== 'java-printf') {
      if (hasNamed && turn > 0) return faulty('some directives say which value they take, and others do not', raw);
      if ((values.get(id)?.type ?? type) !== type) return faulty(`“${raw}” takes a value that has another type`, raw);
    }
    values.set(id, { raw, type });
    previous = id;
  }
  return { values };
}

/** A string that is declared a printf format takes the same values, of the same types, as its source. */
export const directives: Rule = {
  kind: 'directive',
  guardsBuild: true,
  check(source, target, context) {
    const grammar = printfGrammarOf(source);
    if (grammar === undefined) return [];
    const [stated, rendered] = [directivesOf(context.pluralSource ?? source, grammar), directivesOf(target, grammar)];
    if (stated.join() === rendered.join()) return [];
    const [given, taken] = [signatureOf(stated, grammar), signatureOf(rendered, grammar)];
    if (given.fault) return [];
    if (taken.fault) return [taken.fault];
    // C may leave out the last values only, and Python named ones only.
    const mayLack = (id: string): boolean =>
      mayOmitCount(source, context) &&
      (grammar === 'python' ? id.startsWith('(') : grammar !== 'c' || Number(id) > taken.values.size);
    const differing = (one: Signature, other: Signature, isExcused?: typeof mayLack): string[] =>
      [...one.values].flatMap(([id, { raw, type }]) => {
        const counterpart = other.values.get(id);
        return (counterpart ? counterpart.type === type : isExcused?.(id)) ? [] : raw;
      });
    const [missing, added] = [differing(given, taken, mayLack), differing(taken, given)];
    const isReordered = missing.length > 0 && `${missing.toSorted()}` === `${added.toSorted()}`;
    if (isReordered) return [error(`the directives come as ${added.join(' ')}, not ${missing.join(' ')}`, ...added)];
    return difference('error', missing, added);
  },
};
