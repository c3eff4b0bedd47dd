import type { Command } from 'commander';
import type { ConvertOptions } from '../formats/convert.js';
import { addCommand, type CommonFlags, printJson } from './common.js';

type ConvertFlags = CommonFlags & ConvertOptions & { out?: string };

export function addFormatCommands(program: Command): void {
  const example = 'convert memory.tmx --from de --to en --out data/train';
  addCommand(program, 'convert', 'rewrite a parallel corpus as JSON Lines, TSV, TMX or a stem', example)
    .argument('[corpus]', 'a file in any format, or a stem such as train for train.de and train.en', '-')
    .option('--from <language>', 'source language')
    .option('--to <language>', 'target language')
    .option('--out <file>', 'a .jsonl, .tsv or .tmx file, or a stem (default: JSON Lines on standard output)')
    .option('--format <name>', 'jsonl, tsv, tmx or stem, whatever the name')
    .action(async (corpus: string, flags: ConvertFlags) => {
      const { convertCorpus } = await import('../formats/convert.js');
      const { out = '-' } = flags;
      const written = await convertCorpus(corpus, out, flags);
      if (out === '-') return;
      if (flags.json) printJson(written);
      else flags.reporter.note(`Wrote ${written.pairs} pairs to ${written.files.join(', ')}`);
    });
}
