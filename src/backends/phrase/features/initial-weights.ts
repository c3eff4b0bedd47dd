import { parameterRows } from '../load-system.js';
import type { IndexedTableData, SystemModels } from '../system.js';
import { FeatureLayout } from './layout.js';
import { scoreNames } from './scorers.js';

// Rounded from systems tuned on German-English dev sets of five genres. Tuning starts here and is drawn back here.
const SHARED = {
  WordPenalty0: [-2.2],
  PhrasePenalty0: [0],
  UnknownWordPenalty0: [2.2],
  Distortion0: [0.6],
  LexicalReordering0: [0.8, 0.25, 0.7, 0.85, 0.25, 1],
};
const TABLE_SCORES: ReadonlyMap<string, number> = new Map([
  ['p(f|e)', 0.8],
  ['lex(f|e)', 0.4],
  ['p(e|f)', 0.75],
  ['lex(e|f)', 0.25],
  ['topic similarity', 0.2],
  ['genre similarity', 0.1],
  ['overall similarity', 0.35],
  ['nearest document', 0.6],
  ['share in similar documents', 1.1],
  ['changed term', -1],
  ['seen once', -1.6],
  ['pair rarity', -1.8],
  ['target rarity', -1.6],
  ['changed number', -1.3],
  ['dropped word', -1.5],
]);
const WORD_MODELS = 1;
const ADAPTED_GAIN = 0.4;
const CLASS_MODEL = 0.45;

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
