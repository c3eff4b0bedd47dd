import { countBits, hashPair, trailingZeros, withRoom } from '../../../core/arrays.js';
import { MaxHeap } from '../../../core/heap.js';
import { DISCONTINUOUS, MONOTONE, SWAP } from '../../../models/phrases/record.js';
import { FutureCosts } from './future-cost.js';
import * as hypothesis from './lattice.js';
import { HYPOTHESIS_VALUES, Lattice, NONE } from './lattice.js';
import { ESTIMATE, NEXT_ORIENTATION, OPTION_VALUES, OWN_SCORE, PREVIOUS_ORIENTATION } from './option-pruning.js';
import type { Options } from './options.js';
import { END_OPTION, FIRST_OPTION, SPAN_FIELDS, SPAN_LENGTH, type Spans } from './spans.js';

export interface SearchSettings {
  distortionLimit: number;
  /** In source words. By default, the tables set the only limit. */
  longestPhrase?: number;
  /** Hypotheses kept per number of source words covered. */
  stackSize: number;
  /** The pop limit of cube pruning: hypotheses scored per stack. */
  popLimit: number;
  /** How far below a stack's best a hypothesis, or the estimate of one, may rank. */
  beam: number;
  /** How far below a phrase's best option another may be estimated. */
  optionMargin: number;
  /** Recombines only hypotheses that no later score can tell apart. Otherwise the last phrase's own orientation scores are overlooked. */
  isExact: boolean;
}

export function orientationBetween(lastStart: number, lastEnd: number, start: number, end: number): number {
  return start === lastEnd ? MONOTONE : end === lastStart ? SWAP : DISCONTINUOUS;
}

function estimateOf(values: Float64Array, option: number, orientation: number): number {
  const previous = option * OPTION_VALUES + PREVIOUS_ORIENTATION;
  return values[option * OPTION_VALUES + ESTIMATE] + values[previous + orientation] - values[previous + MONOTONE];
}

/** A jump that is bound to come is charged early, at this share of its mean price, since the search picks cheap ones. */
const JUMP_SHARE = 0.5;

/** The language models may find a hypothesis better than its estimate, but seldom by more than this share of the beam. */
const ESTIMATE_SLACK = 0.75;

// An edge extends one hypothesis by one span, and steps through that span's options.
const FROM = 0;
const START = 1;
const END = 2;
const OPTION = 3;
const LAST_OPTION = 4;
const ORIENTATION = 5;
const GAP = 6;
const COVERED = 7;
const EDGE_FIELDS = 8;
const BASE_SCORE = 0;
const FUTURE_COST = 1;
const REST = 2;
const EDGE_VALUES = 3;

/** The edges that lead into one stack, by the estimated rank of their next option. */
class Edges {
  readonly heap: MaxHeap = new MaxHeap();
  fields: Int32Array = new Int32Array(256 * EDGE_FIELDS);
  values: Float64Array = new Float64Array(256 * EDGE_VALUES);
}

/**
 * Beam search over stacks of equal coverage, with cube pruning (Chiang 2007): extensions wait in a queue by an estimate
 * that needs no language-model lookup, and only the most promising are ever scored.
 */
export class Search {
  readonly lattice: Lattice;
  /** A ring, by number of words covered. */
  private readonly queues: Edges[] = [];
  private readonly futureCosts: FutureCosts = new FutureCosts();
  private distortionWeight = 0;

  constructor(
    private readonly options: Options,
    private readonly spans: Spans,
    private readonly settings: SearchSettings,
  ) {
    this.lattice = new Lattice(options.languageModels.length, settings.popLimit);
  }

  /** Searches the loaded sentence and returns the best complete hypothesis. */
  run(distortionWeight: number, keepsRecombined: boolean): number {
    const { lattice, spans, queues } = this;
    this.distortionWeight = distortionWeight;
    this.futureCosts.estimate(spans, this.options, this.settings.distortionLimit);
    while (queues.length <= spans.longest) queues.push(new Edges());
    lattice.clear(keepsRecombined);
    this.draftEmptyHypothesis();
    lattice.addOrRecombine();
    let stack = lattice.takeStack(1, Number.NEGATIVE_INFINITY);
    for (let covered = 0; covered < spans.length; covered++) {
      for (const member of stack) this.queueExtensions(member, covered);
      stack = this.fillStack(queues[(covered + 1) % queues.length]);
    }
    return stack[0];
  }

  private draftEmptyHypothesis(): void {
    const { fields, values, stride } = this.lattice;
    fields.fill(0, 0, stride);
    fields[hypothesis.PARENT] = fields[hypothesis.OPTION] = fields[hypothesis.START] = NONE;
    this.options.languageModels.forEach(({ model }, at) => {
      fields[hypothesis.STATES + at] = model.beginState;
    });
    values[hypothesis.SCORE] = 0;
    values[hypothesis.FUTURE_COST] = values[hypothesis.RANK] = this.futureCosts.of(0, this.spans.length);
  }

  private queueExtensions(from: number, coveredCount: number): void {
    const { lattice, spans, futureCosts, distortionWeight, queues } = this;
    const { spans: spanFields, spanStarts, length } = spans;
    const { distortionLimit, beam } = this.settings;
    const optionValues = this.options.values;
    const row = from * lattice.stride;
    const gap = lattice.fields[row + hypothesis.GAP];
    const covered = lattice.fields[row + hypothesis.COVERED];
    const lastStart = lattice.fields[row + hypothesis.START];
    const lastEnd = lattice.fields[row + hypothesis.END];
    const lastOption = lattice.fields[row + hypothesis.OPTION];
    const score = lattice.values[from * HYPOTHESIS_VALUES + hypothesis.SCORE];
    const futureCost = lattice.values[from * HYPOTHESIS_VALUES + hypothesis.FUTURE_COST];
    const reach = spans.reach[gap];
    const jumpCost = futureCosts.jumpCost * JUMP_SHARE;
    const skippedWords = countBits(covered);

    let openStart = gap;
    for (let start = gap; start === gap || start < reach; start++) {
      const ahead = covered >>> (start - gap);
      if (ahead & 1) {
        openStart = start + 1;
        continue;
      }
      const distance = Math.abs(start - lastEnd);
      if (distance > distortionLimit) continue;
      const openEnd = ahead === 0 ? length : start + trailingZeros(ahead);
      const furthest = start === gap ? openEnd : Math.min(openEnd, reach);
      const otherFutureCost = futureCost - futureCosts.of(openStart, openEnd) + futureCosts.of(openStart, start);

      for (let span = spanStarts[start]; span < spanStarts[start + 1]; span += SPAN_FIELDS) {
        const spanLength = spanFields[span + SPAN_LENGTH];
        const end = start + spanLength;
        if (end > furthest) break;
        let nextGap = gap;
        let nextCovered = covered;
        if (start > gap) nextCovered |= ((1 << spanLength) - 1) << (start - gap);
        else if (covered === 0) nextGap = end;
        else {
          const filled = spanLength + trailingZeros(~(covered >>> spanLength));
          nextGap += filled;
          nextCovered >>>= filled;
        }

        const nextFutureCost = otherFutureCost + futureCosts.of(end, openEnd);
        let rest = nextFutureCost;
        if (nextGap < length && (nextCovered !== 0 || nextGap !== end)) {
          const wordsToSkip = skippedWords + spanLength - (nextGap - gap);
          const jumps = (nextGap === end ? 0 : 1) + (nextCovered === 0 ? 0 : 1);
          rest -= Math.max(distortionWeight, 0) * (Math.abs(end - nextGap) + wordsToSkip) + jumpCost * jumps;
        }
        const orientation = orientationBetween(lastStart, lastEnd, start, end);
        let base = score - distortionWeight * distance;
        if (lastOption !== NONE) base += optionValues[lastOption * OPTION_VALUES + NEXT_ORIENTATION + orientation];
        const option = spanFields[span + FIRST_OPTION];
        const priority = base + rest + estimateOf(optionValues, option, orientation);

        const edges = queues[(coveredCount + spanLength) % queues.length];
        const edge = edges.heap.size;
        // An infinite future cost means that the span would cut into a term whose translation is given.
        if (rest === Number.NEGATIVE_INFINITY || (edge > 0 && priority < edges.heap.topPriority - 2 * beam)) continue;
        if ((edge + 1) * EDGE_FIELDS > edges.fields.length) {
          edges.fields = withRoom(edges.fields, (edge + 1) * EDGE_FIELDS);
          edges.values = withRoom(edges.values, (edge + 1) * EDGE_VALUES);
        }
        const { fields, values } = edges;
        fields[edge * EDGE_FIELDS + FROM] = from;
        fields[edge * EDGE_FIELDS + START] = start;
        fields[edge * EDGE_FIELDS + END] = end;
        fields[edge * EDGE_FIELDS + OPTION] = option;
        fields[edge * EDGE_FIELDS + LAST_OPTION] = spanFields[span + END_OPTION] - 1;
        fields[edge * EDGE_FIELDS + ORIENTATION] = orientation;
        fields[edge * EDGE_FIELDS + GAP] = nextGap;
        fields[edge * EDGE_FIELDS + COVERED] = nextCovered;
        values[edge * EDGE_VALUES + BASE_SCORE] = base;
        values[edge * EDGE_VALUES + FUTURE_COST] = nextFutureCost;
        values[edge * EDGE_VALUES + REST] = rest;
        edges.heap.push(priority, edge);
      }
    }
  }

  private fillStack(edges: Edges): number[] {
    const { heap, fields, values } = edges;
    const { popLimit, stackSize, beam } = this.settings;
    const optionValues = this.options.values;
    let lowest = Number.NEGATIVE_INFINITY;
    for (let pops = 0; pops < popLimit && heap.size > 0 && heap.topPriority >= lowest - ESTIMATE_SLACK * beam; pops++) {
      const edge = heap.topItem;
      const row = edge * EDGE_FIELDS;
      this.draftHypothesis(edges, edge);
      const rank = this.lattice.rank(this.lattice.draft);
      if (rank >= lowest) {
        lowest = Math.max(lowest, rank - beam);
        this.lattice.addOrRecombine();
      }
      if (fields[row + OPTION] === fields[row + LAST_OPTION]) heap.pop();
      else {
        const estimate = estimateOf(optionValues, ++fields[row + OPTION], fields[row + ORIENTATION]);
        heap.replaceTop(values[edge * EDGE_VALUES + BASE_SCORE] + values[edge * EDGE_VALUES + REST] + estimate, edge);
      }
    }
    heap.size = 0;
    return this.lattice.takeStack(stackSize, lowest);
  }

  /** Scores an edge's current option in full, as the lattice's draft. */
  private draftHypothesis(edges: Edges, edge: number): void {
    const { fields, values, stride, draft } = this.lattice;
    const { languageModels, values: optionValues } = this.options;
    const edgeRow = edge * EDGE_FIELDS;
    const from = edges.fields[edgeRow + FROM];
    const option = edges.fields[edgeRow + OPTION];
    const end = edges.fields[edgeRow + END];
    const gap = edges.fields[edgeRow + GAP];
    const isComplete = gap === this.spans.length;
    const row = draft * stride;
    const at = option * OPTION_VALUES;

    let score = edges.values[edge * EDGE_VALUES + BASE_SCORE] + optionValues[at + OWN_SCORE];
    score += optionValues[at + PREVIOUS_ORIENTATION + edges.fields[edgeRow + ORIENTATION]];
    for (let index = 0; index < languageModels.length; index++) {
      const model = languageModels[index];
      score += model.score(fields[from * stride + hypothesis.STATES + index], option);
      if (isComplete) score += model.scoreEnd(model.nextState);
      fields[row + hypothesis.STATES + index] = isComplete ? 0 : model.nextState;
    }
    fields[row + hypothesis.PARENT] = from;
    fields[row + hypothesis.OPTION] = option;
    fields[row + hypothesis.START] = edges.fields[edgeRow + START];
    fields[row + hypothesis.GAP] = gap;
    fields[row + hypothesis.COVERED] = edges.fields[edgeRow + COVERED];
    fields[row + hypothesis.END] = end;
    fields[row + hypothesis.LAST_PHRASE] = isComplete ? 0 : this.settings.isExact ? hashPair(option, end) : end;
    const rest = isComplete
      ? 0
      : edges.values[edge * EDGE_VALUES + REST] + optionValues[at + NEXT_ORIENTATION + MONOTONE];
    values[draft * HYPOTHESIS_VALUES + hypothesis.SCORE] = score;
    values[draft * HYPOTHESIS_VALUES + hypothesis.FUTURE_COST] = edges.values[edge * EDGE_VALUES + FUTURE_COST];
    values[draft * HYPOTHESIS_VALUES + hypothesis.RANK] = score + rest;
  }
}
