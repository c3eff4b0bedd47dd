import { Drafters } from './drafters.js';
import type { System } from './system.js';

/** A system with its threads, and a count of the calls that are using it. */
export class RunningSystem {
  readonly drafters: Drafters;
  private calls = 0;
  private isRetired = false;

  constructor(readonly system: System) {
    this.drafters = new Drafters(system.backend);
  }

  enter(): this {
    this.calls++;
    return this;
  }

  async leave(): Promise<void> {
    if (--this.calls === 0 && this.isRetired) await this.close();
  }

  /** Closes it as soon as no call is using it. */
  async retire(): Promise<void> {
    this.isRetired = true;
    if (this.calls === 0) await this.close();
  }

  close(): Promise<void> {
    this.system.memory?.close();
    return this.drafters.close();
  }
}
