import { Random } from '../../core/random.js';

/** An even sample of at most `capacity` items from a stream of any length. */
export class Reservoir<Item> {
  readonly items: Item[] = [];
  seen = 0;
  private readonly random: Random;

  constructor(
    private readonly capacity: number,
    seed: number,
  ) {
    this.random = new Random(seed);
  }

  /** `make` is called only for an item that is kept. */
  offer(make: () => Item): void {
    const place = this.seen < this.capacity ? this.seen : this.random.below(this.seen + 1);
    this.seen++;
    if (place < this.capacity) this.items[place] = make();
  }
}

/** The start of a text, as a copy: a slice would keep the whole of it in memory. */
export const startOf = (text: string, length: number): string => Buffer.from(text.slice(0, length)).toString();
