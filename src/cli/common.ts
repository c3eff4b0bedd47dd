import { type Command, InvalidArgumentError } from 'commander';
import { checkOptions } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { parseDecimal } from '../core/numbers.js';
import { type CommonOptions, type Reporter, silentReporter } from '../core/options.js';
import { terminalReporter } from './reporter.js';

/** What every action is given. It passes them to the library as they are. */
export interface CommonFlags extends CommonOptions {
  reporter: Reporter;
  json?: boolean;
  quiet?: boolean;
}

/** The command only parses. The library function says which values it takes. */
export function number(text: string): number {
  const value = parseDecimal(text);
  if (Number.isNaN(value)) throw new InvalidArgumentError('Expected a number.');
  return value;
}

export const numberList = (text: string): number[] => commaList(text).map(number);

export function commaList(text: string): string[] {
  return text
    .split(',')
    .map((item) => item.trim())
    .filter((item) => item !== '');
}

/** Adds a command with the flags that all commands share, and an example for its `--help`. */
export function addCommand(parent: Command, name: string, description: string, example: string): Command {
  return parent
    .command(name)
    .description(description)
    .optionsGroup('Common options:')
    .option('--json', 'print results as JSON')
    .option('--threads <n>', 'worker threads (default: one per processor)', number)
    .option('--seed <n>', 'seed of every random choice (default: 1)', number)
    .option('--encoding <label>', 'encoding of input with no byte order mark (default: utf-8)')
    .option('--quiet', 'print no progress or summaries')
    .optionsGroup('Options:')
    .addHelpText('after', `\nExample:\n  genrewise ${example}`)
    .hook('preAction', (command) => {
      checkOptions(command.opts());
      // Warnings get through `--quiet`.
      const quietReporter = { ...silentReporter, warn: terminalReporter.warn };
      command.setOptionValue('reporter', command.opts().quiet ? quietReporter : terminalReporter);
    });
}

export function refuseSharedOutput({ json, out }: CommonFlags & { out: string }): void {
  if (json && out === '-') throw new UsageError('--json needs standard output; give --out a file');
}

export const QUEUE_FLAG = ['--queue <url>', 'have the workers of this Redis or Valkey server do the work'] as const;

export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

/** Prints a line for each item, no faster than standard output is read. */
export async function printBatches<Item>(
  batches: AsyncIterable<Item[]>,
  format: (item: Item) => string = JSON.stringify,
): Promise<void> {
  const { writeOutput } = await import('../core/write.js');
  async function* chunks(): AsyncGenerator<string> {
    for await (const batch of batches) yield batch.map((item) => `${format(item)}\n`).join('');
  }
  await writeOutput('-', chunks());
}

/** Aligned columns: text to the left, and columns of numbers to the right. */
export function formatTable(header: string[], rows: string[][]): string {
  const widths = header.map((title, column) => rows.reduce((w, row) => Math.max(w, row[column].length), title.length));
  const isNumeric = header.map((_, column) => rows.every((row) => /^[-+]?[\d.,]*[%*x]?$/.test(row[column])));
  const formatRow = (row: string[]): string =>
    row
      .map((cell, column) => (isNumeric[column] ? cell.padStart(widths[column]) : cell.padEnd(widths[column])))
      .join('  ')
      .trimEnd();
  return [header, ...rows].map(formatRow).join('\n');
}
