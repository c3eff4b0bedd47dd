const NAMED: Partial<Record<string, string>> = { n: '\n', t: '\t', r: '\r' };
const NAMES = new Map(Object.entries(NAMED).map(([name, character]) => [character, name]));

/** What follows a backslash in Java and its like: `n`, `u00e9`, or a character that stands for itself. */
export const unescaped = (sequence: string): string =>
  /^u..../i.test(sequence)
    ? String.fromCharCode(Number.parseInt(sequence.slice(1), 16))
    : (NAMED[sequence] ?? sequence);

/** One UTF-16 unit behind a backslash. `u` is the letter that starts a number. */
export function escaped(character: string, u: string = 'u'): string {
  if (/[!-~]/.test(character)) return `\\${character}`;
  return `\\${NAMES.get(character) ?? u + character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
