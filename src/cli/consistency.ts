import type { Command } from 'commander';
import { checkOptions, numberIn, wholeNumber } from '../core/checks.js';
import { formatShare, printable } from '../core/display.js';
import { InputError } from '../core/errors.js';
import type { CheckConsistencyOptions } from '../project/analysis/check-consistency.js';
import { describeLines, remarkOn } from '../quality/consistency/describe.js';
import { excerptOf } from '../quality/consistency/excerpt.js';
import type {
  ConsistencyFinding,
  ConsistencyScores,
  SystemConsistency,
  TextRange,
  TranslatedText,
} from '../quality/consistency/types.js';
import { addCommand, type CommonFlags, formatTable, number, print, printJson } from './common.js';
import { addTermsCommand } from './terms.js';

interface ConsistencyFlags extends Omit<CheckConsistencyOptions, 'reporter'>, CommonFlags {
  top: number;
  failUnder?: number;
}

const CONTEXT_LENGTH = 30;
const SHOWN_LINES = 10;
const SHOWN_RENDERINGS = 10;

const percent = (share: number | null): string => (share === null ? '-' : formatShare(share));
const scoreCells = ({ consistency, hhi, ltcr, items }: ConsistencyScores): string[] => [
  ...[consistency, hhi, ltcr].map(percent),
  String(items),
];

function scoresTable(systems: SystemConsistency[]): string {
  const quality = systems[0].chrf === undefined ? [] : (['bleu', 'chrf'] as const);
  const header = ['translation', 'consistency', 'HHI', 'LTCR', 'terms', 'findings', ...quality];
  const rows = systems.flatMap((system) => [
    [
      system.name,
      ...scoreCells(system),
      String(system.findings.length),
      ...quality.map((metric) => system[metric]?.toFixed(2) ?? ''),
    ],
    ...(system.genres.length > 1 ? system.genres : []).map((genre) => [
      `  ${genre.name}`,
      ...scoreCells(genre),
      '',
      ...quality.map(() => ''),
    ]),
  ]);
  return formatTable(header, rows);
}

function inContext(line: string, range?: TextRange): string {
  const { before, marked, after } = excerptOf(line, CONTEXT_LENGTH, range);
  return marked === '' ? after : `${before}[${marked}]${after}`;
}

function describeFinding(
  finding: ConsistencyFinding,
  { source, files }: TranslatedText,
  target: readonly string[],
): string[] {
  const hidden = finding.renderings.length - SHOWN_RENDERINGS;
  const short = (text: string): string => inContext(text) || '(no counterpart)';
  return [
    `${short(finding.source)} (${[finding.document, remarkOn(finding)].filter(Boolean).join(', ')})`,
    ...finding.renderings.slice(0, SHOWN_RENDERINGS).flatMap(({ text, lines, occurrences: [first] }) => {
      const heading = `  ${short(text)}: ${describeLines(lines, SHOWN_LINES, files)}`;
      if (finding.kind === 'segment' || finding.kind === 'shared') return heading;
      const sides = [inContext(source[first.line - 1], first.source), inContext(target[first.line - 1], first.target)];
      return [heading, ...sides.map((side) => `      ${side}`)];
    }),
    ...(hidden > 0 ? [`  and ${hidden} more renderings`] : []),
  ];
}

function translatedShare(source: readonly string[], target: readonly string[]): number {
  const due = target.filter((_, line) => source[line].trim() !== '');
  return due.length === 0 ? 1 : due.filter((line) => line.trim() !== '').length / due.length;
}

async function runConsistency(source: string, translations: string[], flags: ConsistencyFlags): Promise<void> {
  checkOptions(flags, { top: wholeNumber(0), failUnder: numberIn(0, 1) });
  const { checkConsistency } = await import('../project/analysis/check-consistency.js');
  const { systems, text } = await checkConsistency(source, translations, flags);
  if (flags.json) printJson({ systems, files: text.files });
  else {
    for (const [index, { name, findings }] of systems.entries()) {
      const shown = findings.slice(0, flags.top);
      if (shown.length > 0) print(`${name}: ${shown.length} of ${findings.length} findings\n`);
      for (const finding of shown) {
        const lines = describeFinding(finding, text, text.systems[index].lines);
        // Control characters in a user's text could drive the terminal.
        print(`${lines.map(printable).join('\n')}\n`);
      }
    }
    print(scoresTable(systems));
  }
  const { failUnder = 0 } = flags;
  const scores = systems.flatMap(({ name, consistency }, index) => {
    // Empty lines cannot be inconsistent, so they would pass.
    const translated = translatedShare(text.source, text.systems[index].lines);
    if (translated < failUnder) return `${name} translates only ${formatShare(translated)} of the lines`;
    return consistency !== null && consistency < failUnder ? `${name} has ${consistency.toFixed(4)}` : [];
  });
  if (scores.length > 0) throw new InputError(`consistency is under ${failUnder}: ${scores.join(', ')}`);
}

export function addConsistencyCommands(program: Command): void {
  addCommand(
    program,
    'consistency',
    'find terms that a translation renders in several ways',
    'consistency manual.en vendor.de --from en --to de --report review.html',
  )
    .argument('<source>', 'the source text, or one bilingual file (XLIFF, TMX, PO, TSV)')
    .argument('[translation...]', 'translations, with a line for each line of the source')
    .requiredOption('--from <language>', 'source language')
    .requiredOption('--to <language>', 'target language')
    .option('--docs <file>', 'GENRE<TAB>ID or ID for each line (default: one document)')
    .option('--glossary <file>', 'also flag breaches of a term base (CSV, TSV, xlsx or TBX)')
    .option('--decisions <file>', 'obey the decisions saved from a report page')
    .option('--job', 'all files are bilingual, and together they are one document')
    .option('--ref <file...>', 'reference translations, to show BLEU and chrF too')
    .option('--project <folder>', "also compare with a trained project's memory, and use its aligner")
    .option('--aligner <model>', 'align with the help of a model saved by align')
    .option('--report <file>', 'write a page with scores, plots and all findings')
    .option('--top <n>', 'findings to print for each translation', number, 10)
    .option('--fail-under <share>', 'exit with 1 if a consistency is under this share, from 0 to 1', number)
    .action(runConsistency);
  addTermsCommand(program);
}
