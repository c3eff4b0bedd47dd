import { UsageError } from '../../core/errors.js';
import { mean } from '../../core/numbers.js';
import { silentReporter } from '../../core/options.js';
import type { Backend, Draft, DraftRequest, SourceSegment } from '../backend.js';
import { joinCandidates, rankCandidates } from './candidates.js';
import { loadNeuralModel, type NeuralModelOptions } from './model.js';
import { type MarianLimits, readShortlist } from './shortlist/read.js';
import { restrictionOf } from './shortlist/restrict.js';
import { type NeuralSearchOptions, NeuralTranslator, type Sentence, type SentenceTranslation } from './translator.js';

export interface NeuralSystem extends NeuralModelOptions, NeuralSearchOptions, MarianLimits {
  /** A Marian `lex.s2t` or a CTranslate2 vocabulary map, over the model's own pieces. */
  shortlist?: string;
}

const FAILURE_WARNING = 'has a stretch that the model could not translate, which was copied';
/** Re-ranking needs some translations to compare. */
const LEAST_RERANKED = 4;

/** A candidate's one feature is its log probability. The confidence is the mean probability of a piece. */
function draftOf(sentences: SentenceTranslation[], { nBest, rerank = false }: DraftRequest): Draft {
  const ranked = sentences.map(({ candidates }) => rankCandidates(candidates, rerank));
  const candidates = joinCandidates(ranked, nBest ?? 1).map(({ text, logProbability, score }) => ({
    text,
    features: [logProbability],
    score,
  }));
  const [{ text, score }] = candidates;
  return {
    text,
    score,
    confidence: sentences.length > 0 ? mean(sentences.map(({ confidence }) => confidence)) : undefined,
    candidates: nBest ? candidates : undefined,
    warnings: sentences.some(({ hasFailed }) => hasFailed) ? [FAILURE_WARNING] : [],
  };
}

/** A beam search over a neural model. */
export class NeuralBackend implements Backend {
  constructor(protected readonly translator: NeuralTranslator) {}

  async draft(documents: SourceSegment[][], request: DraftRequest): Promise<Draft[][]> {
    const { translator } = this;
    const { nBest, rerank, explain } = request;
    const sentencesOf = (segment: SourceSegment): Sentence[] =>
      segment.isSettled && !nBest && !explain ? [] : translator.sentencesOf(segment);
    const lines = documents.map((segments) => segments.map(sentencesOf));
    const wanted = Math.max(nBest ?? 1, rerank ? Math.max(LEAST_RERANKED, translator.beam) : 1);
    const translations = await this.translate(
      lines.map((document) => document.flat()),
      wanted,
      request,
    );
    let done = 0;
    return lines.map((document) =>
      document.map(({ length }) => {
        const own = translations.slice(done, done + length);
        done += length;
        return {
          ...draftOf(own, request),
          explanations: explain ? own.flatMap(({ explanation }) => explanation ?? []) : undefined,
        };
      }),
    );
  }

  close(): Promise<unknown> {
    return this.translator.model.network.close();
  }

  /** The translations of all the documents' sentences, end to end. */
  protected translate(documents: Sentence[][], wanted: number, _request: DraftRequest): Promise<SentenceTranslation[]> {
    return this.translator.translate(documents.flat(), wanted);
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
      new NeuralTranslator(model, system, list && restrictionOf(list, model, { file, reporter })),
    );
  } catch (error) {
    await model.network.close();
    throw error;
  }
}
