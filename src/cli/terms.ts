import type { Command } from 'commander';
import { printable } from '../core/display.js';
import type { ExtractTermsOptions } from '../project/analysis/extract-terms.js';
import { addCommand, type CommonFlags, formatTable, number, print, printJson } from './common.js';

async function runTerms(corpora: string[], flags: ExtractTermsOptions & CommonFlags): Promise<void> {
  const { describeVariants, extractTerms } = await import('../project/analysis/extract-terms.js');
  const terms = await extractTerms(corpora, flags);
  if (flags.json) for (const term of terms) printJson(term);
  else if (flags.out !== undefined) print(`${terms.length} terms in ${flags.out}`);
  else {
    const rows = terms.map(({ source, target, count, variants }) =>
      [source, target, String(count), describeVariants(variants)].map(printable),
    );
    print(formatTable([flags.from, flags.to, 'count', 'also'], rows));
  }
}

export function addTermsCommand(program: Command): void {
  addCommand(
    program,
    'terms',
    'draw a bilingual glossary from a memory or a delivery',
    'terms memory.tmx --from en --to de --out terms.csv',
  )
    .argument('<corpus...>', 'bilingual files, stems or projects')
    .requiredOption('--from <language>', 'source language')
    .requiredOption('--to <language>', 'target language')
    .option('--top <n>', 'how many terms (default: 300)', number)
    .option('--out <file>', 'write the glossary as .csv or .tbx')
    .action(runTerms);
}
