import type { Command } from 'commander';
import type { ExportCorpusOptions } from '../project/corpora/export-corpus.js';
import type { ImportOptions } from '../project/corpora/import.js';
import type { ProjectInfo } from '../project/database/info.js';
import type { TrainOptions } from '../project/training/train.js';
import { addCommand, type CommonFlags, formatTable, number, print, printJson } from './common.js';

/** The flags of `train`, which parse to `TrainOptions`. */
export function addTrainFlags(command: Command): Command {
  return command
    .option('--topics <n>', 'number of topics (default: 40, fewer for a small corpus)', number)
    .option('--order <n>', 'order of the language model (default: 4)', number)
    .option('--split-compounds', 'split source compounds and clitics (default where the language has them)')
    .option('--no-split-compounds', 'keep source words whole')
    .option('--reorder-clauses', 'reorder source clauses (default where the language allows)')
    .option('--no-reorder-clauses', 'keep the source word order')
    .option('--full', 'learn every model again from all the text, even if little was added');
}

/** The flags of `import`, which parse to `ImportOptions`. */
export function addImportFlags(command: Command): Command {
  return command
    .option('--from <language>', 'source language, such as de (needed for a new project)')
    .option('--to <language>', 'target language, such as en (needed for a new project)')
    .option('--label <name>', 'provenance label (default: the genre in the .docs file, else the corpus name)')
    .option('--alignment <file>', 'word links to use, in Pharaoh format, a line per pair')
    .option('--tokenized', 'the text is ready for Moses: split it at spaces and change nothing')
    .option('--mono <file...>', 'target-language text for the language model');
}

function describe(info: ProjectInfo): string {
  const grouped = (count: number): string => count.toLocaleString('en');
  const languages = info.from === null ? 'no parallel text' : `${info.from} to ${info.to}`;
  const counts = `${grouped(info.documents)} documents, ${grouped(info.segments)} segments, ${grouped(info.skipped)} skipped`;
  const tables: [string[], string[][]][] = [
    [
      ['corpus', 'kind', 'documents', 'segments', 'skipped', 'held out'],
      info.corpora.map((c) => [c.name, c.kind, ...[c.documents, c.segments, c.skipped, c.heldOut].map(grouped)]),
    ],
    [
      ['label', 'documents', 'segments'],
      info.labels.map(({ label, documents, segments }) => [label, grouped(documents), grouped(segments)]),
    ],
    [
      ['system', 'method', 'default'],
      info.systems.map(({ name, method }) => [name, method, name === info.defaultSystem ? 'yes' : 'no']),
    ],
  ];
  const filled = tables.filter(([, rows]) => rows.length > 0).map(([header, rows]) => formatTable(header, rows));
  return [`${languages}${info.tokenized ? ', tokenised' : ''}: ${counts}`, ...filled].join('\n\n');
}

export function addProjectCommands(program: Command): void {
  addImportFlags(addCommand(program, 'import', 'add text to a project', 'import de-en corpus/train --from de --to en'))
    .argument('<project>', 'folder of the project; made if need be')
    .argument('[corpus...]', 'parallel text: a file in any format, or a stem such as train for train.de and train.en')
    .option('--dictionary', 'the corpora are bilingual word lists (CSV, TSV or TBX)')
    .action(async (project: string, corpora: string[], flags: CommonFlags & ImportOptions) => {
      const { importCorpora } = await import('../project/corpora/import.js');
      const imported = await importCorpora(project, corpora, flags);
      if (flags.json) printJson({ corpora: imported });
    });

  addTrainFlags(addCommand(program, 'train', "build a project's models from its text", 'train de-en --topics 40'))
    .argument('<project>', 'folder of the project')
    .action(async (project: string, flags: CommonFlags & TrainOptions) => {
      const { trainProject } = await import('../project/training/train.js');
      const summary = await trainProject(project, flags);
      if (flags.json) printJson(summary);
    });

  addCommand(program, 'info', 'show what a project holds', 'info de-en --json')
    .argument('<project>', 'folder of the project')
    .action(async (project: string, flags: CommonFlags) => {
      const { projectInfo } = await import('../project/database/info.js');
      const info = await projectInfo(project);
      if (flags.json) printJson(info);
      else print(describe(info));
    });

  addCommand(program, 'export-corpus', "write a project's pairs out", 'export-corpus de-en news --out news.tmx')
    .argument('<project>', 'folder of the project')
    .argument('[label]', 'a provenance label, or else the name of a corpus (default: all pairs)')
    .option('--out <file>', 'a name ending in .jsonl, .tsv or .tmx, or a stem (default: JSON Lines on standard output)')
    .option('--dev', 'only the documents held out as a dev set')
    .option('--alignment <file>', 'write the word links there, and the pairs as the tokens that the links count')
    .action(async (project: string, label: string | undefined, flags: CommonFlags & ExportCorpusOptions) => {
      const { exportCorpus } = await import('../project/corpora/export-corpus.js');
      const written = await exportCorpus(project, { ...flags, label });
      if (flags.json && !written.files.includes('-')) printJson(written);
    });

  addCommand(program, 'remove-corpus', 'remove text from a project', 'remove-corpus de-en subtitles')
    .argument('<project>', 'folder of the project')
    .argument('<label>', 'a provenance label, or else the name of a corpus, as info lists them')
    .action(async (project: string, label: string, flags: CommonFlags) => {
      const { removeCorpus } = await import('../project/corpora/remove.js');
      const removed = await removeCorpus(project, label, flags);
      if (flags.json) printJson(removed);
    });
}
