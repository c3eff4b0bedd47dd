import { withRoom } from './arrays.js';

/** Integers by descending priority, on typed arrays. */
export class MaxHeap {
  size = 0;
  private priorities: Float64Array = new Float64Array(256);
  private items: Int32Array = new Int32Array(256);

  get topPriority(): number {
    return this.priorities[0];
  }

  get topItem(): number {
    return this.items[0];
  }

  push(priority: number, item: number): void {
    if (this.size === this.items.length) {
      this.priorities = withRoom(this.priorities, this.size + 1);
      this.items = withRoom(this.items, this.size + 1);
    }
    const { priorities, items } = this;
    let at = this.size++;
    while (at > 0) {
      const parent = (at - 1) >> 1;
      if (priorities[parent] >= priority) break;
      priorities[at] = priorities[parent];
      items[at] = items[parent];
      at = parent;
    }
    priorities[at] = priority;
    items[at] = item;
  }

  pop(): void {
    this.size--;
    this.replaceTop(this.priorities[this.size], this.items[this.size]);
  }

  replaceTop(priority: number, item: number): void {
    const { priorities, items, size } = this;
    let at = 0;
    for (let child = 1; child < size; child = 2 * at + 1) {
      if (child + 1 < size && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priority) break;
      priorities[at] = priorities[child];
      items[at] = items[child];
      at = child;
    }
    priorities[at] = priority;
    items[at] = item;
  }
}
