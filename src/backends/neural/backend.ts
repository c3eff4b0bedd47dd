import { type Checks, NAME, numberIn, oneOf, PATH, required, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import type { Backend, Draft, DraftRequest, SourceSegment } from '../backend.js';
import { DEFAULT_BEAM, decodeLines, type NeuralSearchOptions, type Restriction, rankCandidates } from './decode.js';
import { loadNeuralModel, type NeuralModel, type NeuralModelOptions } from './model.js';
import { type MarianLimits, readShortlist } from './shortlist/read.js';
import { restrictionOf } from './shortlist/restrict.js';

export interface NeuralSystem extends NeuralModelOptions, NeuralSearchOptions, MarianLimits {
  /** A Marian `lex.s2t` or a CTranslate2 vocabulary map, over the model's own pieces. */
  shortlist?: string;
}

export const MAX_BEAM = 100;
export const NEURAL_CHECKS: Checks<NeuralSystem> = {
  model: required(NAME),
  dtype: oneOf(['fp32', 'q8']),
  beam: wholeNumber(1, MAX_BEAM),
  lengthPenalty: numberIn(0, 5),
  shortlist: PATH,
  first: wholeNumber(0),
  best: wholeNumber(0),
  threshold: numberIn(0, 1),
};

/** A beam search over a neural model. A candidate's one feature is its log probability. */
class NeuralBackend implements Backend {
  constructor(
    private readonly model: NeuralModel,
    private readonly restrict: Restriction,
    private readonly search: NeuralSearchOptions,
  ) {}

  async draft(documents: SourceSegment[][], { nBest, rerank = false }: DraftRequest): Promise<Draft[][]> {
    const lines = documents.flat().map(({ text }) => text);
    const warnings = lines.map((): string[] => []);
    const [decoded] = await decodeLines(this.model, lines, [this.restrict], {
      ...this.search,
      beam: Math.max(this.search.beam ?? DEFAULT_BEAM, nBest ?? 1),
      stage: silentReporter.stage(''),
      warn: (line, message) => warnings[line].push(message),
    });
    const drafts = decoded.map((parts, line): Draft => {
      const ranked = rankCandidates(parts, rerank);
      const candidates = ranked.map(({ text, logProbability, score }) => ({ text, features: [logProbability], score }));
      const [{ text, score }] = ranked;
      return { text, score, candidates: nBest ? candidates.slice(0, nBest) : undefined, warnings: warnings[line] };
    });
    return documents.map(({ length }) => drafts.splice(0, length));
  }

  close(): Promise<unknown> {
    return this.model.close();
  }
}

export async function startNeuralBackend(system: NeuralSystem): Promise<Backend> {
  const { shortlist: file, reporter = silentReporter } = system;
  if (file === undefined && (system.first ?? system.best ?? system.threshold) !== undefined) {
    throw new UsageError('--first, --best and --threshold go with --shortlist');
  }
  const list = file === undefined ? undefined : await readShortlist(file, system);
  const model = await loadNeuralModel(system);
  try {
    return new NeuralBackend(
      model,
      list ? restrictionOf(list, model, { file, reporter }) : () => model.writable,
      system,
    );
  } catch (error) {
    await model.close();
    throw error;
  }
}
