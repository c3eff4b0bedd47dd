import type { SystemModels } from '../system.js';
import { COPY_PENALTY, DISTORTION, FeatureLayout, PHRASE_PENALTY, REORDERING, WORD_PENALTY } from './layout.js';
import { scoreNames } from './scorers.js';

const FIXED_NAMES: ReadonlyMap<number, string> = new Map([
  [WORD_PENALTY, 'length'],
  [PHRASE_PENALTY, 'phrase count'],
  [COPY_PENALTY, 'unknown word'],
  [DISTORTION, 'distortion'],
  [REORDERING, 'reordering'],
]);

/** A readable name for each of a system's features. Those that are best read as one share a name. */
export function featureNames(system: SystemModels): string[] {
  const layout = new FeatureLayout(system.shape);
  const wordModels = system.languageModels.filter(({ classes }) => !classes).length;
  return layout.groups.flatMap((group) => {
    const columns = (name: (column: number) => string): string[] =>
      Array.from({ length: group.size }, (_, at) => name(at));
    const table = system.tables[layout.tables.indexOf(group)];
    if (table && !('index' in table)) return columns((column) => `${group.name}[${column}]`);
    if (table)
      return scoreNames(table, system).map((name) => (layout.tables.length > 1 ? `${name} in ${group.name}` : name));
    const model = system.languageModels[layout.languageModels.indexOf(group)];
    if (!model) return columns(() => FIXED_NAMES.get(group.offset) ?? group.name);
    if (model.classes) return columns(() => 'word-class model');
    const name = wordModels > 1 ? `language model ${group.name}` : 'language model';
    return columns((column) => (column === 0 ? name : 'adapted language model'));
  });
}
