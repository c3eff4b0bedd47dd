import { hashPair } from '../../core/arrays.js';
import type { LanguageModel } from '../language-model.js';
import { END, lengthOf, type NgramData, ROOT, symbolOf } from '../ngram-data.js';
import { NgramModel } from '../ngram-model.js';
import { CODE_VALUES, COMPONENT_ORDER, type Component, placeOfEnding } from './component.js';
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

// A probability is the dot product of a record for the state and one for the matching n-gram. Both are remembered.
const MEMO_RECORDS = 2 ** 9;
const KEY = 0;
const BACKGROUND = 1;
const CLUSTERS = 2;
const NEIGHBOURS = CLUSTERS + MIXED_COMPONENTS;
const FIELDS = NEIGHBOURS + NEIGHBOUR_ORDER;

/** The background mixed with cluster models and with similar sentences. Its states are the background's. */
export class AdaptedModel implements LanguageModel {
  readonly beginState: number;
  readonly emptyState: number = ROOT;
  nextState: number = ROOT;
  /** The background's ln p for the last call. */
  backgroundScore = 0;
  private readonly background: NgramModel;
  private readonly keys: Int32Array = new Int32Array(2 * MEMO_RECORDS * FIELDS);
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
    const { match } = background;
    const forState = (hashPair(state, 0) & (MEMO_RECORDS - 1)) * FIELDS;
    const forMatch = (MEMO_RECORDS + (hashPair(match, 0) & (MEMO_RECORDS - 1))) * FIELDS;
    if (keys[forState + KEY] !== state + 1) this.describeState(state, forState);
    if (keys[forMatch + KEY] !== match + 1) this.describeMatch(match, forMatch);
    let probability = records[forState + BACKGROUND] * Math.exp(backgroundScore);
    for (let field = CLUSTERS; field < FIELDS; field++)
      probability += records[forState + field] * records[forMatch + field];
    return Math.log(probability);
  }

  private describeState(state: number, at: number): void {
    const { data, records, neighbours } = this;
    const { components, weights } = this.blend;
    const { ceiling, halfway } = this.trust;
    let total = 1;
    let context = state;
    let clusterContext = ROOT;
    for (let field = CLUSTERS; field < FIELDS; field++) records[at + field] = 0;
    for (let length = lengthOf(data, state); length >= 0; length--, context = data.suffix[context]) {
      if (length < COMPONENT_ORDER && clusterContext === ROOT) clusterContext = context;
      const count = length < NEIGHBOUR_ORDER ? neighbours.countOf(context) : 0;
      if (count === 0) continue;
      const perCount = ceiling[length] / (count + halfway[length]);
      records[at + NEIGHBOURS + length] = perCount;
      total += perCount * count;
    }
    let backgroundWeight = 1;
    for (let mixed = 0; mixed < components.length; mixed++) {
      const { members, leftover } = components[mixed];
      const weight = weights[mixed] * CODE_VALUES[leftover[placeOfEnding(members, data.suffix, clusterContext)]];
      records[at + CLUSTERS + mixed] = weight;
      backgroundWeight += weight - weights[mixed];
    }
    records[at + BACKGROUND] = backgroundWeight;
    const scale = 1 / total;
    for (let field = BACKGROUND; field < FIELDS; field++) records[at + field] *= scale;
    this.keys[at + KEY] = state + 1;
  }

  private describeMatch(match: number, at: number): void {
    const { data, records, neighbours } = this;
    const { components } = this.blend;
    for (let mixed = 0; mixed < components.length; mixed++) {
      const { members, lift } = components[mixed];
      records[at + CLUSTERS + mixed] = CODE_VALUES[lift[placeOfEnding(members, data.suffix, match)]];
    }
    for (let field = NEIGHBOURS; field < FIELDS; field++) records[at + field] = 0;
    for (let length = lengthOf(data, match), ngram = match; length > 0; length--, ngram = data.suffix[ngram]) {
      if (length <= NEIGHBOUR_ORDER) records[at + NEIGHBOURS + length - 1] = neighbours.countOf(ngram);
    }
    this.keys[at + KEY] = match + 1;
  }
}
