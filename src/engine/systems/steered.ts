import { loadNeuralModel, type NeuralModel } from '../../backends/neural/model.js';
import { pieceLanguageModel, piecesSeen } from '../../backends/neural/steering/piece-model.js';
import { type DevSegment, tuneSteering } from '../../backends/neural/steering/tune.js';
import { PhraseBackend } from '../../backends/phrase/backend.js';
import { loadSystem } from '../../backends/phrase/load-system.js';
import { sumBy } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import type { Project } from '../../project/database/project.js';
import type { StoredSystem } from '../../project/database/systems.js';
import { type DevPassage, type DevSet, passagesOf } from '../../project/dev/sets.js';
import { projectForTuning } from '../../project/dev/tuning-text.js';
import { modelText, translationModelText } from '../../text/segments/model-text.js';
import { Memory } from '../recall/memory.js';
import type { SteeredRecipe } from '../system.js';
import type { SystemOptions } from './adapt.js';

/** Bounds the time and memory of tuning. */
const MOST_DEV_WORDS = 50_000;
/** Of the dev translations' pieces, the most that a shortlist may lack. */
const MOST_UNSEEN = 0.002;

/** Evenly spaced passages of each set. */
function samplePassages(sets: DevSet[]): DevPassage[] {
  const wordsIn = ({ lines }: DevPassage): number => sumBy(lines, (line) => line.split(' ').length);
  return sets.flatMap((set) => {
    const passages = passagesOf([set]);
    const share = Math.min(1, MOST_DEV_WORDS / sets.length / sumBy(passages, wordsIn));
    return passages.filter((_, at) => Math.ceil(at * share) < Math.ceil((at + 1) * share));
  });
}

/** Dev text with its near matches, as a backend would get it. */
async function recalled(project: Project, passages: DevPassage[], options: CommonOptions): Promise<DevSegment[][]> {
  const memory = await Memory.open(project, options);
  const recall = async (line: string, [reference]: string[]): Promise<DevSegment> => {
    const text = modelText(line);
    const examples = await memory.examplesFor(text, { document: null });
    return { text, terms: [], examples, reference: translationModelText(reference, () => line) };
  };
  try {
    return await Promise.all(
      passages.map(({ lines, references }) => Promise.all(lines.map((line, at) => recall(line, references[at])))),
    );
  } finally {
    memory.close();
  }
}

/** Pieces of the source do not count, as steering offers them anyway. */
function unseenShare({ target }: NeuralModel, seen: Set<number>, passages: DevPassage[]): number {
  let [unseen, total] = [0, 0];
  for (const { lines, references } of passages) {
    for (const [at, line] of lines.entries()) {
      const [own, pieces] = [new Set(target.idsOf(line)), target.idsOf(references[at][0])];
      unseen += pieces.filter((piece) => !seen.has(piece) && !own.has(piece) && !target.markers.has(piece)).length;
      total += pieces.length;
    }
  }
  return unseen / total;
}

/** Makes a phrase system steer a neural model, by weights that are tuned on dev text. */
export async function withSteering(
  project: Project,
  sets: DevSet[],
  makeBase: () => Promise<StoredSystem<SteeredRecipe>>,
  options: SystemOptions & { model: string },
): Promise<StoredSystem<SteeredRecipe>> {
  const { dtype, prefix, beam, lengthPenalty } = options;
  const { source: from, target: to } = project.languages;
  // A wrong model is refused before anything is tuned.
  const model = await loadNeuralModel({ ...options, from, to });
  try {
    const [base, unseen, passages] = [await makeBase(), projectForTuning(project, sets), samplePassages(sets)];
    const phrase = new PhraseBackend(await loadSystem(unseen, base, options));
    const ngrams = await pieceLanguageModel(unseen, model.pinned, options);
    const weights = await tuneSteering({ model, phrase, ngrams }, await recalled(unseen, passages, options), options);
    const isShortlisted = unseenShare(model, new Set(piecesSeen(ngrams)), passages) <= MOST_UNSEEN;
    await pieceLanguageModel(project, model.pinned, options);
    const steering = { model: model.pinned, dtype, prefix, beam, lengthPenalty, weights, isShortlisted };
    return { ...base, recipe: { ...base.recipe, steering } };
  } finally {
    await model.network.close();
  }
}
