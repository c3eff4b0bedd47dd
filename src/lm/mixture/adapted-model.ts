import { hashPair } from '../../core/arrays.js';
import type { LanguageModel } from '../language-model.js';
import { END, lengthOf, type NgramData, ROOT, symbolOf } from '../ngram-data.js';
import { NgramModel } from '../ngram-model.js';
import { CODE_VALUES, type Component, placeOf } from './component.js';
import { NEIGHBOUR_ORDER, type NeighbourCounts } from './neighbour-counts.js';

export const MIXED_COMPONENTS = 3;

/** A few clusters' models, with weights that leave the rest of 1 to the background. */
export interface ClusterBlend {
  components: Component[];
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
const KEY = 0;
const BACKGROUND_WEIGHT = 1;
const TOTAL_WEIGHT = 2;
const WEIGHTS = 3;
const AMOUNTS = WEIGHTS + TERMS;
const FIELDS = AMOUNTS + TERMS;
const SPARE_RECORD = MEMO_RECORDS * FIELDS;

const slotOf = (ngram: number): number => (hashPair(ngram, 0) & (MEMO_RECORDS - 1)) * FIELDS;

/** The background mixed with cluster models and with similar sentences. Its states are the background's. */
export class AdaptedModel implements LanguageModel {
  readonly beginState: number;
  readonly emptyState: number = ROOT;
  nextState: number = ROOT;
  /** The background's ln p for the last call. */
  backgroundScore = 0;
  readonly background: NgramModel;
  private readonly keys: Int32Array = new Int32Array(SPARE_RECORD + FIELDS);
  private readonly records: Float32Array = new Float32Array(this.keys.buffer);

  constructor(
    private readonly data: NgramData,
    private readonly blend: ClusterBlend,
    private readonly neighbours: NeighbourCounts,
    private readonly trust: NeighbourTrust,
  ) {
    this.background = new NgramModel(data);
    this.beginState = this.background.beginState;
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
    let sum = records[forState + BACKGROUND_WEIGHT] * Math.exp(backgroundScore);
    for (let term = 0; term < TERMS; term++)
      sum += records[forState + WEIGHTS + term] * records[forMatch + AMOUNTS + term];
    return Math.log(sum / records[forState + TOTAL_WEIGHT]);
  }

  private recordOf(ngram: number): number {
    const at = slotOf(ngram);
    if (this.keys[at + KEY] !== ngram + 1) this.makeRecord(ngram, at);
    return at;
  }

  private makeRecord(ngram: number, at: number): void {
    const { data, keys, records } = this;
    if (ngram === ROOT) {
      records.fill(0, at, at + FIELDS);
      records[at + TOTAL_WEIGHT] = 1;
    } else {
      const forSuffix = this.recordOf(data.suffix[ngram]);
      for (let field = KEY + 1; field < FIELDS; field++) records[at + field] = records[forSuffix + field];
    }
    keys[at + KEY] = ngram + 1;

    const { components, weights } = this.blend;
    let backgroundWeight = 1;
    for (let term = 0; term < components.length; term++) {
      const { members, lift, leftover } = components[term];
      const place = placeOf(members, ngram);
      if (place >= 0) {
        records[at + AMOUNTS + term] = CODE_VALUES[lift[place]];
        if (place < leftover.length) records[at + WEIGHTS + term] = weights[term] * CODE_VALUES[leftover[place]];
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
