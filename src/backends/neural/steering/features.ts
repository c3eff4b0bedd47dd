import { countEach } from '../../../core/collections.js';
import { clamp } from '../../../core/numbers.js';
import { lengthOf, type NgramData } from '../../../models/language/ngram-data.js';
import { NgramModel } from '../../../models/language/ngram-model.js';
import type { NeuralModel } from '../model.js';
import type { Step } from '../search/beam-search.js';
import { COUNTS_PER_KIND, type Evidence, KINDS, repeatedBy } from './evidence.js';
import type { StepFeatures } from './gate.js';

/** What steers one sentence. */
export interface Guide {
  evidence: Evidence;
  /** How much better than usual the document's drafts are likely to be, in standard deviations. */
  trust: number;
  /** Features of the sentence and its document. */
  context: number[];
}

const COUNTS = KINDS.length * COUNTS_PER_KIND;
const PIECE_FEATURES = 12;
const OWN_FEATURES = PIECE_FEATURES + COUNTS;
/** Of each kind, those of two and of five pieces. The highest of any choice says whether the hypothesis follows it. */
const WATCHED_COUNTS = KINDS.flatMap((_, kind) => [1, 3].map((order) => kind * COUNTS_PER_KIND + order));
const STEP_FEATURES = 6 + WATCHED_COUNTS.length;
export const featureCount = (contextSize: number): number => contextSize + STEP_FEATURES + OWN_FEATURES;

/** A piece is offered only if the model finds it at least this likely: anywhere, or where the evidence goes on with it. */
const LEAST_ANYWHERE = -12;
const LEAST_CONTINUING = -22;
const LEAST_WEIGHT = 0.02;
const LEAST_REST = 1e-4;
/** Brings a log probability near the range of the other features. */
const scaled = (logProbability: number): number => Math.max(logProbability, LEAST_CONTINUING) / 5;

/** Describes the choices of a step to the gate. */
export class FeatureReader {
  private readonly languageModel: NgramModel;
  private readonly startsWord: Uint8Array;
  private readonly isWordless: Uint8Array;
  private readonly counts: Float32Array = new Float32Array(COUNTS);

  constructor(
    private readonly model: NeuralModel,
    private readonly ngrams: NgramData,
  ) {
    const { vocabulary } = model.target;
    this.languageModel = new NgramModel(ngrams);
    [this.startsWord, this.isWordless] = [new Uint8Array(vocabulary.size), new Uint8Array(vocabulary.size)];
    for (const [piece, id] of vocabulary) {
      this.startsWord[id] = Number(/^[▁Ġ]/.test(piece));
      this.isWordless[id] = Number(id === model.end || !/[\p{L}\p{N}]/u.test(piece));
    }
  }

  /** Adds to a step's choices the pieces that the evidence speaks for. */
  offer({ written, model, choices }: Step, { evidence }: Guide): void {
    const offerAll = (pieces: Iterable<number>, least: number): void => {
      for (const piece of pieces) {
        if (choices.has(piece) || (this.model.target.markers.has(piece) && piece !== this.model.end)) continue;
        const score = model.of(piece);
        if (score > least) choices.set(piece, score);
      }
    };
    offerAll(new Set(evidence.continuations(written, LEAST_WEIGHT)), LEAST_CONTINUING);
    offerAll(
      evidence.salient.filter((piece) => this.startsWord[piece] && !written.includes(piece)),
      LEAST_ANYWHERE,
    );
  }

  read({ written, choices }: Step, { evidence, context }: Guide): StepFeatures {
    const { counts, languageModel } = this;
    let state = languageModel.beginState;
    for (const piece of written.slice(-this.ngrams.order)) {
      languageModel.score(state, piece);
      state = languageModel.nextState;
    }
    const isBoundary = (piece: number): boolean => this.startsWord[piece] + this.isWordless[piece] > 0;
    const inWord = written.length - written.findLastIndex(isBoundary);
    const own = new Float32Array((choices.size + 1) * OWN_FEATURES);
    const strongest = WATCHED_COUNTS.map(() => 0);
    let [row, listed, best] = [0, 0, 0];
    for (const [piece, score] of choices) {
      listed += Math.exp(score);
      best = Math.max(best, Math.exp(score));
      evidence.countsAfter(written, piece, isBoundary(piece) ? 0 : inWord, counts);
      for (let at = 0; at < COUNTS; at++) counts[at] = Math.sqrt(clamp(counts[at], 0, 1));
      for (let at = 0; at < strongest.length; at++) strongest[at] = Math.max(strongest[at], counts[WATCHED_COUNTS[at]]);
      own.set(this.pieceFeatures(written, piece, score, state), row);
      own.set(counts, row + PIECE_FEATURES);
      row += OWN_FEATURES;
    }
    const rest = Math.log(Math.max(LEAST_REST, 1 - listed));
    own.set([1, scaled(rest), Math.exp(rest)], row);
    const shared = [1, best, +(written.length === 0), ...progressOf(written, evidence), ...strongest, ...context];
    return { shared: Float32Array.from(shared), own, logProbabilities: [...choices.values(), rest] };
  }

  /** The first marks the choice that stands for all unlisted pieces, which has only the first three. */
  private pieceFeatures(written: number[], piece: number, score: number, state: number): number[] {
    const { languageModel } = this;
    const isEnd = piece === this.model.end;
    const fluency = isEnd ? languageModel.scoreEnd(state) : languageModel.score(state, piece);
    const matched = lengthOf(this.ngrams, languageModel.match);
    const frequency = isEnd ? fluency : languageModel.score(languageModel.emptyState, piece);
    const repeated = repeatedBy(written, piece);
    const features = [0, scaled(score), Math.exp(score), +isEnd, this.startsWord[piece], this.isWordless[piece]];
    features.push(scaled(fluency), Math.exp(fluency), scaled(frequency) + 1.5, (matched - 1) / 3);
    features.push(+(repeated > 0), Math.max(0, repeated - 1) / 3);
    return features;
  }
}

/** How far a hypothesis is through the drafts: the length that is left, the share used, and its own share from them. */
function progressOf(written: number[], { expected, expectedLength }: Evidence): number[] {
  let used = 0;
  for (const [piece, count] of countEach(written)) used += Math.min(count, expected.get(piece) ?? 0);
  const borrowed = (used + 1.5) / (written.length + 3);
  return [Math.tanh((expectedLength - written.length) / 5), used / (expectedLength + 1), 2 * borrowed - 1];
}
