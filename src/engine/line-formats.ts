import type { Candidate } from '../backends/backend.js';
import { FeatureLayout, MEMORY_GROUP } from '../backends/phrase/features/layout.js';
import { formatNumbers } from '../moses/config-writer.js';
import type { LineTranslation } from './engine.js';
import type { BackendSetup } from './system.js';

/** What follows the text in an n-best list: as Moses writes it for a phrase system, and as Marian does for a neural one. */
function scoreFormatter({ kind, system }: BackendSetup): (candidate: Candidate) => string {
  if (kind !== 'phrase') return ({ features, score }) => `F0= ${features[0].toFixed(5)} ||| ${score.toFixed(5)}`;
  const layout = new FeatureLayout(system.shape);
  const groups = layout.groups.filter(({ name }) => !system.shape.unlisted?.includes(name));
  return ({ features, score }) => {
    const values = groups.map(
      ({ name, offset, size }) => `${name}= ${formatNumbers(features.slice(offset, offset + size))}`,
    );
    if (features.length > layout.size) values.push(`${MEMORY_GROUP}= ${formatNumbers(features.slice(layout.size))}`);
    return `${values.join(' ')} ||| ${formatNumbers([score])}`;
  };
}

/** Writes each translation in turn as a line, or as its rows of an n-best list. */
export function lineFormatter(backend: BackendSetup): (translation: LineTranslation) => string {
  const scoresOf = scoreFormatter(backend);
  let lines = 0;
  return ({ text, candidates }) => {
    const id = lines++;
    return candidates?.map((each) => `${id} ||| ${each.text} ||| ${scoresOf(each)}\n`).join('') ?? `${text}\n`;
  };
}
