import type { Candidate, DraftRequest } from '../backends/backend.js';
import type { NeuralSystem } from '../backends/neural/backend.js';
import type { NeuralCandidate } from '../backends/neural/candidates.js';
import { MAX_BEAM, NEURAL_CHECKS } from '../backends/neural/checks.js';
import { checkOptions, wholeNumber } from '../core/checks.js';
import { readMarkedLines } from '../formats/marks.js';
import { prepareSide } from '../text/prepare.js';
import { Engine, type LineTranslation } from './engine.js';

export interface NeuralOptions extends NeuralSystem, Pick<DraftRequest, 'nBest' | 'rerank'> {}

export interface NeuralTranslation extends NeuralCandidate {
  /** With `nBest`: the chosen translation, then the others by score. */
  candidates?: NeuralCandidate[];
}

/** An engine on a plain neural model, with no project. */
export async function openNeuralSystem(system: NeuralOptions): Promise<Engine> {
  checkOptions(system, { ...NEURAL_CHECKS, nBest: wholeNumber(1, MAX_BEAM) });
  const { preparation: source } = await prepareSide([], { language: system.from ?? 'und', side: 'source' });
  const { preparation: target } = await prepareSide([], { language: system.to ?? 'und' });
  return new Engine({ backend: { kind: 'neural', system }, sides: { source, target } });
}

const neuralCandidate = ({ text, features: [logProbability], score }: Candidate): NeuralCandidate => ({
  text,
  logProbability,
  score,
});

function neuralTranslation({ candidates = [] }: LineTranslation, isListed: boolean): NeuralTranslation {
  const listed = candidates.map(neuralCandidate);
  return isListed ? { ...listed[0], candidates: listed } : listed[0];
}

/** Translates a file of lines (`-` is standard input) or an array of them, giving one translation for each in order. */
export async function* translateNeural(
  input: string | string[],
  options: NeuralOptions,
): AsyncGenerator<NeuralTranslation> {
  const engine = await openNeuralSystem(options);
  const { nBest } = options;
  const batches = typeof input === 'string' ? readMarkedLines(input, options) : [{ lines: input }];
  try {
    for await (const passages of engine.translate(batches, { ...options, nBest: nBest ?? 1 })) {
      for (const { translations } of passages)
        yield* translations.map((translation) => neuralTranslation(translation, nBest !== undefined));
    }
  } finally {
    await engine.close();
  }
}
