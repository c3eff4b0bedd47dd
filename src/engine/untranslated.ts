import { printable } from '../core/display.js';
import type { Reporter } from '../core/options.js';
import type { LineTranslation } from './choose.js';

const MOST_NAMED = 5;

/** Counts the segments that a call leaves untranslated, for one warning at its end. */
export class UntranslatedTally {
  private count: number = 0;
  private readonly named: string[] = [];

  add({ origin, problems }: LineTranslation, line: number): void {
    if (origin !== 'source' || ++this.count > MOST_NAMED) return;
    this.named.push(`  segment ${line}: ${printable(problems.join('; '))}`);
  }

  report(reporter: Reporter): void {
    if (this.count === 0) return;
    const more = this.count > MOST_NAMED ? [`  and ${this.count - MOST_NAMED} more`] : [];
    reporter.warn([`segments left untranslated: ${this.count}`, ...this.named, ...more].join('\n'));
  }
}
