import { withRoom } from '../../core/arrays.js';

const NO_TOKEN = -1;

/** A permutation of a line, built by moving single tokens into the gaps of the typed order. */
export class WordOrder {
  private length = 0;
  /** The tokens moved into each gap, as linked lists. */
  private firstInGap: Int32Array = new Int32Array(0);
  private lastInGap: Int32Array = new Int32Array(0);
  private nextInGap: Int32Array = new Int32Array(0);
  private isMoved: Uint8Array = new Uint8Array(0);
  private positions: Int32Array = new Int32Array(0);

  reset(length: number): void {
    this.length = length;
    this.firstInGap = withRoom(this.firstInGap, length + 1).fill(NO_TOKEN, 0, length + 1);
    this.lastInGap = withRoom(this.lastInGap, length + 1);
    this.nextInGap = withRoom(this.nextInGap, length);
    this.isMoved = withRoom(this.isMoved, length).fill(0, 0, length);
    this.positions = withRoom(this.positions, length);
  }

  /** Puts `token` before typed position `gap`, after any tokens moved there earlier. A token moves only once. */
  move(token: number, gap: number): void {
    if (this.isMoved[token]) return;
    this.isMoved[token] = 1;
    this.nextInGap[token] = NO_TOKEN;
    if (this.firstInGap[gap] === NO_TOKEN) this.firstInGap[gap] = token;
    else this.nextInGap[this.lastInGap[gap]] = token;
    this.lastInGap[gap] = token;
  }

  /** The typed position of each token in the new order. The array is valid until the next reset. */
  typedPositions(): Int32Array {
    const { length, firstInGap, nextInGap, isMoved, positions } = this;
    let written = 0;
    for (let at = 0; at <= length; at++) {
      for (let token = firstInGap[at]; token !== NO_TOKEN; token = nextInGap[token]) positions[written++] = token;
      if (at < length && !isMoved[at]) positions[written++] = at;
    }
    return positions;
  }
}
