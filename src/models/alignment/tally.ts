/** Link counts by table slot, in whole units so that the order of addition cannot matter. */
export interface Tally {
  units: Uint32Array;
  unitsPerLink: number;
}

const PLACES = 2 ** 14;

/** One thread's additions to a tally. Those to a common slot are summed here, as threads would contend for it. */
export class TallyWriter {
  /** A slot and its sum in each place. */
  private readonly held: Int32Array = new Int32Array(2 * PLACES);

  constructor(private readonly tally: Tally) {}

  add(slot: number, count: number): void {
    const { held } = this;
    const at = 2 * (slot & (PLACES - 1));
    if (held[at] !== slot) {
      this.release(at);
      held[at] = slot;
    }
    held[at + 1] += (count * this.tally.unitsPerLink + 0.5) | 0;
  }

  flush(): void {
    for (let at = 0; at < this.held.length; at += 2) this.release(at);
  }

  private release(at: number): void {
    const { held } = this;
    if (held[at + 1] !== 0) Atomics.add(this.tally.units, held[at], held[at + 1]);
    held[at + 1] = 0;
  }
}
