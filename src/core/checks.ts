import { inspect } from 'node:util';
import { UsageError } from './errors.js';

/** The values that one option may have. */
export interface Check {
  /** Completes "--option must be …". */
  expected: string;
  accepts(value: unknown): boolean;
  isRequired?: boolean;
  /** Where it is not the option's own name. */
  flag?: string;
}

export type Checks<Options> = { [Name in keyof Options]?: Check };

const range = (least: number, most: number): string =>
  most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`;

export const numberIn = (least: number, most: number = Infinity): Check => ({
  expected: `a number ${range(least, most)}`,
  accepts: (value) => typeof value === 'number' && value >= least && value <= most,
});

export const wholeNumber = (least: number, most: number = Infinity): Check => ({
  expected: `a whole number ${range(least, most)}`,
  accepts: (value) => Number.isInteger(value) && numberIn(least, most).accepts(value),
});

export const oneOf = (names: readonly string[]): Check => ({
  expected: `one of ${names.join(', ')}`,
  accepts: (value) => names.includes(value as string),
});

export const listOf = (item: Check, least: 0 | 1 = 1): Check => ({
  expected: `a list${least === 0 ? '' : ' of one or more'}, each ${item.expected}`,
  accepts: (value) => Array.isArray(value) && value.length >= least && value.every(item.accepts),
});

export const required = (check: Check): Check => ({ ...check, isRequired: true });

export const NAME: Check = { expected: 'a name', accepts: (value) => typeof value === 'string' && value.trim() !== '' };
export const PATH: Check = { expected: 'a path', accepts: (value) => typeof value === 'string' && value !== '' };
export const PATHS: Check = listOf(PATH, 0);
/** For an output that cannot share standard output. */
export const FILE: Check = { expected: 'the name of a file', accepts: (value) => PATH.accepts(value) && value !== '-' };

/** Options that mean the same to every function that takes them. */
const SHARED: Record<string, Check> = {
  threads: wholeNumber(1, 256),
  seed: wholeNumber(0, 2 ** 31 - 1),
  encoding: NAME,
  from: NAME,
  to: NAME,
  lang: NAME,
  docs: PATH,
  out: PATH,
  report: PATH,
};

const shown = (value: unknown): string => inspect(value, { breakLength: Infinity, compact: true, maxStringLength: 80 });

/** The first line of a library function. It also checks for the command, so its message names the flag. */
export function checkOptions<Options extends object>(options: Options, checks: Checks<NoInfer<Options>> = {}): void {
  for (const [name, check] of Object.entries<Check>({ ...SHARED, ...checks })) {
    const value = options?.[name as keyof Options];
    if (value === undefined ? !check.isRequired : check.accepts(value)) continue;
    const flag = check.flag ?? `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
    throw new UsageError(`${flag} must be ${check.expected}, not ${shown(value)}`);
  }
}

/** For arguments that are lists. A string in place of one would be taken letter by letter. */
export function checkLists(lists: Record<string, unknown>): void {
  for (const [name, list] of Object.entries(lists)) {
    if (!Array.isArray(list)) throw new UsageError(`${name} must be a list, not ${shown(list)}`);
  }
}
