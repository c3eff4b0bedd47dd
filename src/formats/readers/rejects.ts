import { InputError } from '../../core/errors.js';
import type { ReaderOptions, Reject, Unit } from '../types.js';

/** A file that starts with so many bad records is being misread. */
const MOST_LEADING_REJECTS = 100;

/** An `InputError` that concerns a whole file, though one record showed it. */
export class LayoutError extends InputError {}

/** Sets the bad records of one file aside, if the caller takes them and the file has good ones too. */
export class RecordSieve {
  /** The bad records before the first good one. */
  private leading?: Reject[] = [];

  constructor(private readonly options: ReaderOptions) {}

  sift(read: () => Unit[], record: () => Reject['record']): Unit[] {
    const { onReject } = this.options;
    if (!onReject) return read();
    try {
      const units = read();
      if (units.length === 0) return units;
      for (const reject of this.leading ?? []) onReject(reject);
      this.leading = undefined;
      return units;
    } catch (error) {
      if (!(error instanceof InputError) || (this.leading && error instanceof LayoutError)) throw error;
      if (!this.leading) onReject({ error, record: record() });
      else if (this.leading.push({ error, record: record() }) > MOST_LEADING_REJECTS) this.finish();
      return [];
    }
  }

  finish(): void {
    if (this.leading?.length) throw this.leading[0].error;
  }
}
