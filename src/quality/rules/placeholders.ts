import { type Code, type Segment, withoutMarkers } from '../../text/segments/segment.js';
import { mayOmitCount, printfGrammarOf } from './arguments.js';
import { difference, error, type Rule, rawOf } from './rule.js';

/** Each language picks its own fields for a date, and their order. */
const isDateField = (code: Code): boolean => !code.isSequential && /^%[-_0]?[EO]?[A-Za-z]$/.test(rawOf(code));

/** A sequential one differs from another in its place by its conversion: `%s` is not `%d`. */
const keyOf = (code: Code): string => (/^%\d+$/.test(code.id) ? code.id + rawOf(code).slice(-1) : code.id);

const argumentsOf = ({ codes }: Segment): Code[] => codes.filter(({ kind }) => kind === 'argument');

function lackedBy(others: Code[], codes: Code[]): string[] {
  const keys = new Set(others.map(keyOf));
  return [...new Set(codes.filter((code) => !keys.has(keyOf(code))).map(rawOf))];
}

const hasBrace = ({ text }: Segment): boolean => /[{}]/.test(withoutMarkers(text));

/** Every value that the program fills in is shown, and no other is asked for. */
export const placeholders: Rule = {
  kind: 'placeholder',
  guardsBuild: true,
  check(source, target, context) {
    const readsBraces = source.syntax.includes('brace') || source.codes.some(({ id }) => id.startsWith('{'));
    if (readsBraces && hasBrace(target) && !hasBrace(source)) return [error('a brace is out of place', '{', '}')];
    if (source.codes.length + target.codes.length === 0 && !context.pluralSource) return [];
    let [given, taken] = [argumentsOf(context.pluralSource ?? source), argumentsOf(target)];
    // A declared printf format has a rule of its own, and `no-c-format` says that `%` starts nothing.
    if (printfGrammarOf(source) || source.flags?.includes('no-c-format')) {
      [given, taken] = [given, taken].map((codes) => codes.filter((code) => !rawOf(code).startsWith('%')));
    } else if (given.some(isDateField)) {
      return taken.length === 0 ? difference('error', given.map(rawOf)) : [];
    }
    const missing = lackedBy(taken, given);
    const isExcused = missing.length === 1 && mayOmitCount(source, context);
    return difference('error', isExcused ? [] : missing, lackedBy(given, taken));
  },
};
