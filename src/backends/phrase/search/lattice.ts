import { hashPair, powerOfTwoAbove, withRoom } from '../../../core/arrays.js';

export const NONE = -1;

// Integer fields of a hypothesis. Those from `GAP` on decide what may follow it.
export const PARENT = 0;
export const OPTION = 1;
export const START = 2;
export const END = 3;
/** The next in a chain of hypotheses that recombined, which begins at the best. */
export const RECOMBINED = 4;
/** The first word not yet translated. */
export const GAP = 5;
/** Bit `b` is set if word `GAP + b` is translated. */
export const COVERED = 6;
/** As much of the last phrase as is to keep hypotheses apart. */
export const LAST_PHRASE = 7;
export const STATES = 8;

export const SCORE = 0;
/** The future cost: the best that the words still open could add. */
export const FUTURE_COST = 1;
/** What a stack compares: those two, and the reordering still to be paid for. */
export const RANK = 2;
export const HYPOTHESIS_VALUES = 3;

/** The hypotheses of one sentence, and the stack that is being filled. */
export class Lattice {
  readonly stride: number;
  fields: Int32Array;
  values: Float64Array = new Float64Array(1024 * HYPOTHESIS_VALUES);
  /** The number of the hypothesis being drafted, which `addOrRecombine` keeps or drops. */
  draft = 0;
  private keepsRecombined = false;
  private readonly stack: number[] = [];
  private readonly stackSlots: number[] = [];
  /** Open-addressed table of place in the stack + 1. */
  private readonly slots: Int32Array;

  constructor(languageModels: number, mostPerStack: number) {
    this.stride = STATES + languageModels;
    this.fields = new Int32Array(1024 * this.stride);
    this.slots = new Int32Array(powerOfTwoAbove(mostPerStack * 2));
  }

  clear(keepsRecombined: boolean): void {
    this.draft = 0;
    this.keepsRecombined = keepsRecombined;
  }

  /** Puts the draft on the stack, where it recombines with any hypothesis of the same state: the better one stays. */
  addOrRecombine(): void {
    const { fields, values, slots, stack, stride, draft } = this;
    const row = draft * stride;
    let hash = 0;
    for (let field = GAP; field < stride; field++) hash = hashPair(hash, fields[row + field]);
    fields[row + RECOMBINED] = NONE;
    for (let slot = hash & (slots.length - 1); ; slot = (slot + 1) & (slots.length - 1)) {
      if (slots[slot] === 0) {
        slots[slot] = stack.push(draft);
        this.stackSlots.push(slot);
        break;
      }
      const holder = stack[slots[slot] - 1];
      let field = GAP;
      while (field < stride && fields[holder * stride + field] === fields[row + field]) field++;
      if (field < stride) continue;
      if (values[draft * HYPOTHESIS_VALUES + RANK] > values[holder * HYPOTHESIS_VALUES + RANK]) {
        stack[slots[slot] - 1] = draft;
        fields[row + RECOMBINED] = holder;
      } else if (this.keepsRecombined) this.chainRecombined(holder, draft);
      else return;
      break;
    }
    if ((++this.draft + 1) * stride <= fields.length) return;
    this.fields = withRoom(fields, (this.draft + 1) * stride);
    this.values = withRoom(values, (this.draft + 1) * HYPOTHESIS_VALUES);
  }

  rank(hypothesis: number): number {
    return this.values[hypothesis * HYPOTHESIS_VALUES + RANK];
  }

  field(hypothesis: number, field: number): number {
    return this.fields[hypothesis * this.stride + field];
  }

  /** Empties the stack, and returns its best `size` hypotheses that rank at least `lowest`, best first. */
  takeStack(size: number, lowest: number): number[] {
    const best: number[] = [];
    for (const hypothesis of this.stack) {
      const rank = this.rank(hypothesis);
      if (rank < lowest || (best.length === size && rank <= this.rank(best[size - 1]))) continue;
      // Hypotheses arrive nearly in order, so insertion moves little.
      let at = Math.min(best.length, size - 1);
      for (; at > 0 && this.rank(best[at - 1]) < rank; at--) best[at] = best[at - 1];
      best[at] = hypothesis;
    }
    for (const slot of this.stackSlots) this.slots[slot] = 0;
    this.stack.length = 0;
    this.stackSlots.length = 0;
    return best;
  }

  private chainRecombined(holder: number, loser: number): void {
    let before = holder;
    for (let next = this.field(before, RECOMBINED); next !== NONE && this.rank(next) >= this.rank(loser); ) {
      before = next;
      next = this.field(before, RECOMBINED);
    }
    this.fields[loser * this.stride + RECOMBINED] = this.field(before, RECOMBINED);
    this.fields[before * this.stride + RECOMBINED] = loser;
  }
}
