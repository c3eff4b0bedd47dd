import { InputError, type Place } from '../../core/errors.js';

type Formula = (n: number) => number;
type Operator = (a: number, b: number) => number | boolean;

const MAX_TOKENS = 400;
// From the loosest binding to the tightest, as in C.
const OPERATORS: readonly ReadonlyMap<string, Operator>[] = (
  [
    { '||': (a, b) => a !== 0 || b !== 0 },
    { '&&': (a, b) => a !== 0 && b !== 0 },
    { '==': (a, b) => a === b, '!=': (a, b) => a !== b },
    { '<': (a, b) => a < b, '>': (a, b) => a > b, '<=': (a, b) => a <= b, '>=': (a, b) => a >= b },
    { '+': (a, b) => a + b, '-': (a, b) => a - b },
    { '*': (a, b) => a * b, '/': (a, b) => Math.trunc(a / b), '%': (a, b) => a % b },
  ] as Record<string, Operator>[]
).map((level) => new Map(Object.entries(level)));

/** The function from a count to its plural form. The C expression is interpreted, never run as code. */
export function parsePluralFormula(expression: string, place: Place): Formula {
  const tokens = (expression.match(/\d+|[<>=!]=|&&|\|\||\S/g) ?? []).reverse();
  const fail = (): never => {
    throw new InputError('the formula in Plural-Forms is not valid', place);
  };
  const accept = (token: string): boolean => tokens.at(-1) === token && tokens.pop() !== undefined;

  function operand(): Formula {
    if (accept('n')) return (n) => n;
    if (accept('!')) {
      const inner = operand();
      return (n) => Number(!inner(n));
    }
    if (accept('(')) {
      const inner = choice();
      return accept(')') ? inner : fail();
    }
    const value = Number(tokens.pop());
    return Number.isNaN(value) ? fail() : () => value;
  }

  function operation(level: number): Formula {
    if (level === OPERATORS.length) return operand();
    let formula = operation(level + 1);
    while (OPERATORS[level].has(tokens.at(-1) ?? '')) {
      const apply = OPERATORS[level].get(tokens.pop() as string) as Operator;
      const [left, right] = [formula, operation(level + 1)];
      formula = (n) => Number(apply(left(n), right(n)));
    }
    return formula;
  }

  function choice(): Formula {
    const condition = operation(0);
    if (!accept('?')) return condition;
    const whenTrue = choice();
    const whenFalse = accept(':') ? choice() : fail();
    return (n) => (condition(n) ? whenTrue(n) : whenFalse(n));
  }

  const formula = tokens.length > MAX_TOKENS ? fail() : choice();
  return tokens.length === 0 ? formula : fail();
}
