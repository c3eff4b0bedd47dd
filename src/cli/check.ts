import type { Command } from 'commander';
import { checkOptions, wholeNumber } from '../core/checks.js';
import { groupBy } from '../core/collections.js';
import { printable } from '../core/display.js';
import { describePlace, UsageError } from '../core/errors.js';
import type { CheckOptions } from '../quality/check/check.js';
import { tallyOf } from '../quality/check/tally.js';
import type { CheckResult, Finding } from '../quality/check/types.js';
import { excerptOf } from '../quality/consistency/excerpt.js';
import { addCommand, type CommonFlags, commaList, formatTable, number, print, printJson } from './common.js';

interface CheckFlags extends Omit<CheckOptions, 'reporter'>, CommonFlags {
  top: number;
}

const CONTEXT_LENGTH = 45;

/** The part of a side that the finding is about. */
function excerpt(text: string, quoted: string[]): string {
  const line = text.replaceAll('\n', '\\n');
  const start = quoted.map((quote) => line.indexOf(quote)).find((at) => at >= 2 * CONTEXT_LENGTH) ?? 0;
  const { before, after } = excerptOf(line, CONTEXT_LENGTH, { start, end: start });
  return `    ${before}${after}`;
}

function describe({ file, fileLine, severity, message, kind, source, target = '', quoted = [] }: Finding): string {
  const heading = `${describePlace(file, fileLine)}: ${severity}: ${message} [${kind}]`;
  const sides = source === undefined ? [] : [source, target].map((side) => excerpt(side, quoted));
  return [heading, ...sides].map(printable).join('\n');
}

/** Errors come last, where the eye is when the command ends. */
function printFindings({ findings, segments, errors, warnings }: CheckResult, top: number): void {
  const groups = groupBy(findings, ({ severity, kind }) => `${severity} ${kind}`);
  const shown = [...groups.values()].flatMap((own) => own.slice(0, top));
  shown.sort((one, other) => other.severity.localeCompare(one.severity) || one.line - other.line);
  for (const finding of shown) print(describe(finding));
  const rows = tallyOf(findings).map((row) => row.map(String));
  if (rows.length > 0) print(`\n${formatTable(['kind', 'errors', 'warnings'], rows)}\n`);
  const hidden = findings.length - shown.length;
  const rest = hidden > 0 ? ` (${hidden} not shown; see --top, --report or --json)` : '';
  print(`segments: ${segments}, errors: ${errors}, warnings: ${warnings}${rest}`);
}

async function runCheck(file: string, translation: string | undefined, flags: CheckFlags): Promise<void> {
  checkOptions(flags, { top: wholeNumber(0) });
  if (flags.report === '-') throw new UsageError('the findings go to standard output; give --report a file');
  const { checkDelivery } = await import('../quality/check/check.js');
  const result = await checkDelivery(file, translation, flags);
  if (flags.json) printJson(result);
  else printFindings(result, flags.top);
  if (result.errors > 0) process.exitCode = 1;
}

export function addCheckCommands(program: Command): void {
  addCommand(
    program,
    'check',
    'find faults in a translation: codes, numbers, negations, terms and more',
    'check delivery.xlf --from en --to de --glossary terms.tbx --report review.html',
  )
    .argument('<file>', 'a bilingual file (XLIFF, PO, TMX, TSV), or the source')
    .argument('[translation]', 'its translation, in the same format')
    .requiredOption('--from <language>', 'source language')
    .requiredOption('--to <language>', 'target language')
    .option('--glossary <file>', 'a term base that the translation must follow')
    .option('--decisions <file>', 'obey the decisions saved from a report page')
    .option('--ignore <kinds>', 'kinds of finding to leave out, with commas between', commaList)
    .option('--report <file>', 'write a page with all findings')
    .option('--top <n>', 'errors and warnings to print of each kind', number, 20)
    .action(runCheck);
}
