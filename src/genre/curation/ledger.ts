import { rm, stat } from 'node:fs/promises';
import type { InputError } from '../../core/errors.js';
import type { Append, OpenOutput } from '../../core/write.js';
import type { Reject } from '../../formats/types.js';

/** `read` equals `kept` and all of `dropped` together. */
export interface TagCounts {
  read: number;
  kept: number;
  /** By reason. */
  dropped: Record<string, number>;
}

const BAD_RECORD = 'bad record';
const MOST_NAMED_REJECTS = 20;

export function addCounts(total: Record<string, number>, counts: Record<string, number>): void {
  for (const [name, count] of Object.entries(counts)) total[name] = (total[name] ?? 0) + count;
}

/** The rejects of an earlier run would pass for those of this one. */
export async function removeStale(rejects: string): Promise<void> {
  if ((await stat(rejects).catch(() => undefined))?.isFile()) await rm(rejects);
}

function rejectLine({ error: { file, line, problem }, record }: Reject): string {
  const text = String(record);
  const base64 =
    typeof record !== 'string' && !record.equals(Buffer.from(text)) ? record.toString('base64') : undefined;
  return `${JSON.stringify({ file, line, error: problem, record: text, base64 })}\n`;
}

/** Accounts for every record, and writes the bad ones to the file `rejects`. */
export class Ledger {
  readonly counts: TagCounts = { read: 0, kept: 0, dropped: {} };
  /** Damaged files, and bad records: all of them, unless a file holds them. */
  readonly failures: InputError[] = [];
  private readonly unwritten: string[] = [];
  private append?: Append;

  constructor(readonly rejects?: string) {}

  readonly onError = (error: InputError): void => void this.failures.push(error);

  readonly onSkip = (reason: string): void => {
    this.counts.read++;
    this.settle(reason);
  };

  readonly onReject = (reject: Reject): void => {
    this.onSkip(BAD_RECORD);
    if (this.rejects !== undefined) this.unwritten.push(rejectLine(reject));
    if (this.rejects === undefined || this.counts.dropped[BAD_RECORD] <= MOST_NAMED_REJECTS) this.onError(reject.error);
  };

  /** Counts a document as kept, or as dropped for a reason. */
  settle(reason?: string): void {
    if (reason === undefined) this.counts.kept++;
    else addCounts(this.counts.dropped, { [reason]: 1 });
  }

  async writeRejects(open: OpenOutput): Promise<void> {
    if (this.rejects === undefined || this.unwritten.length === 0) return;
    this.append ??= await open(this.rejects);
    await this.append(this.unwritten.splice(0).join(''));
  }

  /** The file of rejects, if this run made one. */
  async finish(): Promise<string | undefined> {
    if (this.append) return this.rejects;
    if (this.rejects !== undefined) await removeStale(this.rejects);
    return undefined;
  }
}
