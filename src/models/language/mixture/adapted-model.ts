import { hashPair } from '../../../core/arrays.js';
import { quickExp, quickLog } from '../../../core/quick-math.js';
import type { Rows } from '../../../core/rows.js';
import type { LanguageModel } from '../language-model.js';
import { END, lengthOf, type NgramData, ROOT, symbolOf } from '../ngram-data.js';
import { NgramModel } from '../ngram-model.js';
import { ABSENT, type Components, codeOf, leftoverOf, liftOf } from './component.js';
import { NEIGHBOUR_ORDER, NeighbourCounts } from './neighbour-counts.js';
import type { Neighbour } from './sentence-index.js';

export const MIXED_COMPONENTS = 3;

/** A few clusters' models, with weights that leave the rest of 1 to the background. */
export interface ClusterBlend {
  clusters: number[];
  weights: number[];
}

/**
 * By length of context: after a context that the neighbours hold `c` times, their relative frequencies weigh
 * `ceiling × c / (c + halfway)` against 1 for the clusters.
 */
export interface NeighbourTrust {
  ceiling: readonly number[];
  halfway: readonly number[];
}

// Each n-gram's record serves it both as a state and as a match, and is made from the record of its suffix.
// A probability is the dot product of the state's weights and the match's amounts.
const MEMO_RECORDS = 2 ** 11;
const TERMS = MIXED_COMPONENTS + NEIGHBOUR_ORDER;
const BACKGROUND_WEIGHT = 0;
const TOTAL_WEIGHT = 1;
const WEIGHTS = 2;
const AMOUNTS = WEIGHTS + TERMS;
const FIELDS = AMOUNTS + TERMS;
const SPARE_RECORD = MEMO_RECORDS * FIELDS;

const slotOf = (ngram: number): number => hashPair(ngram, 0) & (MEMO_RECORDS - 1);

/** The background mixed with cluster models and with similar sentences. Its states are the background's. */
export class AdaptedModel implements LanguageModel {
  readonly beginState: number;
  readonly emptyState: number = ROOT;
  nextState: number = ROOT;
  /** The background's ln p for the last call. */
  backgroundScore = 0;
  readonly background: NgramModel;
  private readonly neighbours: NeighbourCounts;
  private blend: ClusterBlend = { clusters: [], weights: [] };
  private trust: NeighbourTrust = { ceiling: [], halfway: [] };
  /** The n-gram of each record, plus 1. */
  private readonly keys: Int32Array = new Int32Array(MEMO_RECORDS);
  private readonly records: Float32Array = new Float32Array(SPARE_RECORD + FIELDS);

  constructor(
    private readonly data: NgramData,
    private readonly components: Components,
    targetNgrams: Rows,
  ) {
    this.background = new NgramModel(data);
    this.beginState = this.background.beginState;
    this.neighbours = new NeighbourCounts(targetNgrams, data);
  }

  adapt(blend: ClusterBlend, neighbours: Neighbour[], trust: NeighbourTrust): void {
    this.blend = blend;
    this.trust = trust;
    this.neighbours.count(neighbours);
    this.keys.fill(0);
  }

  score(state: number, word: number): number {
    return this.scoreSymbol(state, symbolOf(this.data, word));
  }

  scoreEnd(state: number): number {
    return this.scoreSymbol(state, END);
  }

  scoreSymbol(state: number, symbol: number): number {
    const { background, keys, records } = this;
    const backgroundScore = background.scoreSymbol(state, symbol);
    this.backgroundScore = backgroundScore;
    this.nextState = background.nextState;
    let forMatch = this.recordOf(background.match);
    if (keys[slotOf(state)] !== state + 1) {
      // Making the state's record may overwrite the match's.
      for (let field = AMOUNTS; field < FIELDS; field++) records[SPARE_RECORD + field] = records[forMatch + field];
      forMatch = SPARE_RECORD;
    }
    const forState = this.recordOf(state);
    let sum = records[forState + BACKGROUND_WEIGHT] * quickExp(backgroundScore);
    for (let term = 0; term < TERMS; term++)
      sum += records[forState + WEIGHTS + term] * records[forMatch + AMOUNTS + term];
    return quickLog(sum / records[forState + TOTAL_WEIGHT]);
  }

  private recordOf(ngram: number): number {
    const slot = slotOf(ngram);
    if (this.keys[slot] !== ngram + 1) this.makeRecord(ngram, slot);
    return slot * FIELDS;
  }

  private makeRecord(ngram: number, slot: number): void {
    const { data, records } = this;
    const at = slot * FIELDS;
    if (ngram === ROOT) {
      records.fill(0, at, at + FIELDS);
      records[at + TOTAL_WEIGHT] = 1;
    } else {
      const forSuffix = this.recordOf(data.suffix[ngram]);
      for (let field = 0; field < FIELDS; field++) records[at + field] = records[forSuffix + field];
    }
    this.keys[slot] = ngram + 1;

    const { clusters, weights } = this.blend;
    let backgroundWeight = 1;
    for (let term = 0; term < clusters.length; term++) {
      const code = codeOf(this.components, ngram, clusters[term]);
      if (code !== ABSENT) {
        records[at + AMOUNTS + term] = liftOf(code);
        records[at + WEIGHTS + term] = weights[term] * leftoverOf(code);
      }
      backgroundWeight += records[at + WEIGHTS + term] - weights[term];
    }
    records[at + BACKGROUND_WEIGHT] = backgroundWeight;

    const count = this.neighbours.countOf(ngram);
    if (count === 0) return;
    const length = lengthOf(data, ngram);
    if (length > 0) records[at + AMOUNTS + MIXED_COMPONENTS + length - 1] = count;
    if (length === NEIGHBOUR_ORDER) return;
    const perCount = this.trust.ceiling[length] / (count + this.trust.halfway[length]);
    records[at + WEIGHTS + MIXED_COMPONENTS + length] = perCount;
    records[at + TOTAL_WEIGHT] += perCount * count;
  }
}
