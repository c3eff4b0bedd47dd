import { clamp, sum } from '../../../core/numbers.js';
import type { NgramData } from '../../../models/language/ngram-data.js';
import { lengthOf } from '../../../models/language/ngram-data.js';
import { NgramModel } from '../../../models/language/ngram-model.js';
import type { NeuralModel } from '../model.js';
import type { Step } from '../search/beam-search.js';
import { COUNTS_PER_KIND, type Evidence, KINDS, repeatedBy } from './evidence.js';
import type { StepFeatures } from './gate.js';

/** What steers one sentence. */
export interface Guide {
  evidence: Evidence;
  /** Features of the sentence and its document. */
  context: number[];
}

const COUNTS = KINDS.length * COUNTS_PER_KIND;
const OWN_FEATURES = 12 + COUNTS;
const STEP_FEATURES = 6 + 2 * KINDS.length;
export const featureCount = (contextSize: number): number => contextSize + STEP_FEATURES + OWN_FEATURES;

/** A piece is offered only if the model finds it at least this likely: anywhere, or where the evidence goes on with it. */
const LEAST_ANYWHERE = -12;
const LEAST_CONTINUING = -22;
const LEAST_WEIGHT = 0.02;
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
      [...evidence.salient].filter((piece) => this.startsWord[piece] && !written.includes(piece)),
      LEAST_ANYWHERE,
    );
  }

  read({ written, choices }: Step, { evidence, context }: Guide): StepFeatures {
    const { counts, languageModel, ngrams } = this;
    const { end } = this.model;
    let state = languageModel.beginState;
    for (const piece of written.slice(-ngrams.order)) {
      languageModel.score(state, piece);
      state = languageModel.nextState;
    }
    const inWord = written.length - written.findLastIndex((piece) => this.startsWord[piece] || this.isWordless[piece]);
    const own = new Float32Array((choices.size + 1) * OWN_FEATURES);
    /** For each kind, the most that it says for any choice, by two pieces and by five. */
    const strongest = new Array<number>(2 * KINDS.length).fill(0);
    let [row, listed, best] = [0, 0, 0];
    for (const [piece, score] of choices) {
      const fluency = piece === end ? languageModel.scoreEnd(state) : languageModel.score(state, piece);
      const matched = lengthOf(ngrams, languageModel.match);
      const frequency = piece === end ? fluency : languageModel.score(languageModel.emptyState, piece);
      const repeated = repeatedBy(written, piece);
      const probability = Math.exp(score);
      listed += probability;
      best = Math.max(best, probability);
      own.set(
        [
          0,
          scaled(score),
          probability,
          +(piece === end),
          this.startsWord[piece],
          this.isWordless[piece],
          scaled(fluency),
          Math.exp(fluency),
          scaled(frequency) + 1.5,
          (matched - 1) / 3,
          +(repeated > 0),
          Math.max(0, repeated - 1) / 3,
        ],
        row,
      );
      evidence.countsAfter(written, piece, this.startsWord[piece] || this.isWordless[piece] ? 0 : inWord, counts);
      for (let at = 0; at < COUNTS; at++) counts[at] = Math.sqrt(clamp(counts[at], 0, 1));
      for (let at = 0; at < strongest.length; at++) {
        strongest[at] = Math.max(strongest[at], counts[(at >> 1) * COUNTS_PER_KIND + (at & 1 ? 3 : 1)]);
      }
      own.set(counts, row + OWN_FEATURES - COUNTS);
      row += OWN_FEATURES;
    }
    const rest = Math.log(Math.max(1e-4, 1 - listed));
    own.set([1, scaled(rest), Math.exp(rest)], row);
    const shared = [1, best, +(written.length === 0), ...progressOf(written, evidence), ...strongest, ...context];
    return { shared: Float32Array.from(shared), own, logProbabilities: [...choices.values(), rest] };
  }
}

/** How far a hypothesis is through the drafts, by length and by what it has used of them. */
function progressOf(written: number[], { expected }: Evidence): number[] {
  const length = sum([...expected.values()]);
  let used = 0;
  for (const [at, piece] of written.entries()) {
    if (written.indexOf(piece) === at)
      used += Math.min(expected.get(piece) ?? 0, written.filter((each) => each === piece).length);
  }
  return [
    Math.tanh((length - written.length) / 5),
    used / (length + 1),
    2 * ((used + 1.5) / (written.length + 3) - 0.5),
  ];
}
