import { InputError } from '../../core/errors.js';
import { FeatureLayout, FIXED_GROUPS, MEMORY_GROUP, type NamedWeights } from './features/layout.js';
import { languageModelScores, tableScores } from './features/list.js';
import type { SystemModels } from './system.js';

type Score = [name: string, initialWeight: number];

/** Every score of a system, in the order of its weights. Those that are best read as one share a name. */
export function scoresOf({ tables, languageModels, shape }: SystemModels): Score[] {
  const ofTables = tables.flatMap((table, at): Score[] => {
    const { name, size } = shape.tables[at];
    if (!('index' in table)) return Array.from({ length: size }, (_, column) => [`${name}[${column}]`, 0]);
    const where = tables.length > 1 ? ` in ${name}` : '';
    return Object.entries(tableScores(table)).map(([score, weight]) => [score + where, weight]);
  });
  return [
    ...FIXED_GROUPS.flatMap(({ label, initial }) => initial.map((weight): Score => [label, weight])),
    ...ofTables,
    ...languageModelScores(languageModels, (at) => shape.languageModels[at].name).flatMap(Object.entries),
  ];
}

const axisNames = ({ genreAxes }: SystemModels): string[] =>
  Array.from({ length: genreAxes?.loadings.length ?? 0 }, (_, axis) => `GenreAxis${axis}`);

/** Tuning starts here and is drawn back here. The weights are rounded from German-English systems of five genres. */
export function initialParameters(models: SystemModels): Float64Array {
  const weights = scoresOf(models).map(([, weight]) => weight);
  const parameters = new Float64Array(weights.length * (1 + axisNames(models).length));
  parameters.set(weights);
  return parameters;
}

/** The shared weights by their Moses names, then the offsets along each genre axis as one list each. */
export function nameParameters(models: SystemModels, parameters: Float64Array): NamedWeights {
  const layout = new FeatureLayout(models.shape);
  const named: NamedWeights = { ...layout.toNamed(parameters), [MEMORY_GROUP]: [1] };
  for (const [axis, name] of axisNames(models).entries())
    named[name] = [...parameters.subarray((axis + 1) * layout.size, (axis + 2) * layout.size)];
  return named;
}

/** The reverse of `nameParameters`. A feature that is newer than the weights weighs 0. */
export function storedParameters(models: SystemModels, weights: NamedWeights): Float64Array {
  const layout = new FeatureLayout(models.shape);
  const axes = axisNames(models);
  const parameters = new Float64Array(layout.size * (1 + axes.length));
  let storedOffset = 0;
  for (const { name, size, offset } of layout.groups) {
    const shared = weights[name] ?? [];
    if (shared.length > size) throw new InputError(`${name} needs ${size} weights but has ${shared.length}`);
    const rows = [shared, ...axes.map((axis) => weights[axis].slice(storedOffset, storedOffset + shared.length))];
    for (const [row, values] of rows.entries()) parameters.set(values, row * layout.size + offset);
    storedOffset += shared.length;
  }
  return parameters;
}
