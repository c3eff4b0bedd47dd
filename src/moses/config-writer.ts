import { FIXED_GROUPS, type NamedWeights } from '../backends/phrase/features/layout.js';
import { TABLE_LIMIT } from '../backends/phrase/system.js';

/** Files by their paths from the `moses.ini`, and their weights. */
export interface MosesModels {
  tables: { path: string; scores: string[]; weights: number[] }[];
  languageModels: { path: string; order: number; weight: number }[];
  reorderingPath: string;
  /** Of the features that every system has. */
  distortionLimit: number;
  weights: NamedWeights;
}

export const formatNumbers = (values: number[]): string =>
  values.map((value) => Number(value.toPrecision(6))).join(' ');

export function formatMosesConfig({
  tables,
  languageModels,
  reorderingPath,
  distortionLimit,
  weights,
}: MosesModels): string {
  const factors = 'input-factor=0 output-factor=0';
  const lines = [
    '# Paths are relative to this folder. The scores of each phrase table are, in order:',
    ...tables.map(({ path, scores }) => `# ${path}: ${scores.join(', ')}`),
    '\n[input-factors]\n0',
    '\n[mapping]',
    ...tables.map((_, at) => `${at} T ${at}`),
    `\n[distortion-limit]\n${distortionLimit}`,
    '\n[feature]\nUnknownWordPenalty\nWordPenalty\nPhrasePenalty',
    ...tables.map(
      ({ path, scores }, at) =>
        `PhraseDictionaryMemory name=TranslationModel${at} num-features=${scores.length} path=${path} ${factors} table-limit=${TABLE_LIMIT}`,
    ),
    `LexicalReordering name=LexicalReordering0 num-features=6 type=wbe-msd-bidirectional-fe-allff ${factors} path=${reorderingPath}`,
    'Distortion',
    ...languageModels.map(({ path, order }, at) => `KENLM name=LM${at} factor=0 path=${path} order=${order}`),
    '\n[weight]',
    ...FIXED_GROUPS.map(({ name }) => `${name}= ${formatNumbers(weights[name])}`),
    ...tables.map((table, at) => `TranslationModel${at}= ${formatNumbers(table.weights)}`),
    ...languageModels.map(({ weight }, at) => `LM${at}= ${formatNumbers([weight])}`),
  ];
  return `${lines.join('\n')}\n`;
}
