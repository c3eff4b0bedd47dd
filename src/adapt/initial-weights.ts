import { FeatureLayout } from '../decode/features.js';
import { parameterRows } from './load-system.js';
import { scoreNames } from './scorers.js';
import type { IndexedTableData, SystemModels } from './system.js';

// Rounded from systems tuned on German-English dev sets of five genres. Tuning starts here and is drawn back here.
const SHARED = {
  WordPenalty0: [-1.5],
  PhrasePenalty0: [0.2],
  UnknownWordPenalty0: [2],
  Distortion0: [0.3],
  LexicalReordering0: [0.4, 0.4, 0.4, 0.4, 0.4, 0.4],
};
const TABLE_SCORES: ReadonlyMap<string, number> = new Map([
  ['p(f|e)', 0.35],
  ['lex(f|e)', 0.25],
  ['p(e|f)', 0.5],
  ['lex(e|f)', 0.15],
  ['rarity', -0.5],
  ['numbers', -1],
]);
const WORD_MODELS = 0.6;
const ADAPTED_GAIN = 0.5;
const CLASS_MODEL = 0.25;

export function initialParameters(models: SystemModels): Float64Array {
  const layout = new FeatureLayout(models.shape);
  const wordModels = models.languageModels.filter(({ classes }) => !classes).length;
  const tables = layout.tables.map(({ name }, at) => [
    name,
    scoreNames(models.tables[at] as IndexedTableData, models).map((score) => TABLE_SCORES.get(score) ?? 0),
  ]);
  const languageModels = layout.languageModels.map(({ name }, at) => {
    const { classes, mixture } = models.languageModels[at];
    return [name, classes ? [CLASS_MODEL] : [WORD_MODELS / wordModels, ...(mixture ? [ADAPTED_GAIN] : [])]];
  });
  const parameters = new Float64Array(layout.size * parameterRows(models));
  parameters.set(layout.toVector({ ...SHARED, ...Object.fromEntries([...tables, ...languageModels]) }));
  return parameters;
}
