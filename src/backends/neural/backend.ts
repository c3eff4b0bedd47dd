import pLimit, { type LimitFunction } from 'p-limit';
import { type Checks, NAME, numberIn, oneOf, PATH, required, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import type { Backend, Draft, DraftRequest, SourceSegment } from '../backend.js';
import { joinCandidates, rankCandidates } from './candidates.js';
import { loadNeuralModel, type NeuralModelOptions } from './model.js';
import { type MarianLimits, readShortlist } from './shortlist/read.js';
import { restrictionOf } from './shortlist/restrict.js';
import { DEFAULT_BEAM, type NeuralSearchOptions, NeuralTranslator, type Sentence } from './translator.js';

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

const FAILURE_WARNING = 'has a stretch that the model could not translate, which was copied';

/** A beam search over a neural model. A candidate's one feature is its log probability. */
class NeuralBackend implements Backend {
  /** The network holds one batch at a time. */
  private readonly inTurn: LimitFunction = pLimit(1);

  constructor(
    private readonly translator: NeuralTranslator,
    private readonly beam: number,
  ) {}

  async draft(documents: SourceSegment[][], { nBest, rerank = false }: DraftRequest): Promise<Draft[][]> {
    const { translator } = this;
    const lines = documents.map((segments) => segments.map((segment) => translator.sentencesOf(segment)));
    const wanted = Math.max(nBest ?? 1, rerank ? this.beam : 1);
    const translations = await this.inTurn(() => translator.translate(lines.flat(2), wanted));
    let done = 0;
    const draftOf = ({ length }: Sentence[]): Draft => {
      const own = translations.slice(done, done + length);
      done += length;
      const ranked = joinCandidates(
        own.map(({ candidates }) => rankCandidates(candidates, rerank)),
        nBest ?? 1,
      );
      const candidates = ranked.map(({ text, logProbability, score }) => ({ text, features: [logProbability], score }));
      const [{ text, score }] = ranked;
      const warnings = own.some(({ hasFailed }) => hasFailed) ? [FAILURE_WARNING] : [];
      return { text, score, candidates: nBest ? candidates : undefined, warnings };
    };
    return lines.map((document) => document.map(draftOf));
  }

  close(): Promise<unknown> {
    return this.inTurn(() => this.translator.model.network.close());
  }
}

export async function startNeuralBackend(system: NeuralSystem): Promise<Backend> {
  const { shortlist: file, beam = DEFAULT_BEAM, reporter = silentReporter } = system;
  if (file === undefined && (system.first ?? system.best ?? system.threshold) !== undefined) {
    throw new UsageError('--first, --best and --threshold go with --shortlist');
  }
  const list = file === undefined ? undefined : await readShortlist(file, system);
  const model = await loadNeuralModel(system);
  try {
    const restrict = list && restrictionOf(list, model, { file, reporter });
    return new NeuralBackend(new NeuralTranslator(model, system, restrict), beam);
  } catch (error) {
    await model.network.close();
    throw error;
  }
}
