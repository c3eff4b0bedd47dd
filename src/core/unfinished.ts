import { rmSync } from 'node:fs';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const unfinished = new Set<string>();

function removeAll(): void {
  for (const path of unfinished) removeUnfinished(path);
}

function endBy(signal: NodeJS.Signals): void {
  // A program that listens too decides for itself when to end.
  if (process.listenerCount(signal) > 1) return;
  removeAll();
  process.kill(process.pid, signal);
}

/** Has a file or folder removed if the process ends before `removeUnfinished` is called. */
export function markUnfinished(path: string): void {
  // A listener makes a signal wait for the event loop, so there is one only while it has work to do.
  if (unfinished.size === 0) {
    process.on('exit', removeAll);
    for (const signal of SIGNALS) process.prependListener(signal, endBy);
  }
  unfinished.add(path);
}

export function removeUnfinished(path: string): void {
  try {
    rmSync(path, { recursive: true, force: true });
  } catch {
    // Whatever stopped the writing is the fault to report.
  }
  unfinished.delete(path);
  if (unfinished.size > 0) return;
  process.off('exit', removeAll);
  for (const signal of SIGNALS) process.off(signal, endBy);
}
