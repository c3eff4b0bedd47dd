export interface Stage {
  advance(amount?: number): void;
  done(): void;
}

/** Where progress and warnings go. The command shows them on standard error. */
export interface Reporter {
  /** Starts a step of `total` units, where that is known. */
  stage(label: string, total?: number): Stage;
  /** A line of summary. */
  note(message: string): void;
  /** Input that is legal but probably wrong. */
  warn(message: string): void;
}

export interface CommonOptions {
  /** Defaults to the number of processors. It never changes a result. */
  threads?: number;
  /** Defaults to 1. */
  seed?: number;
  /** A WHATWG label such as `windows-1252`, for files with no byte order mark. Defaults to UTF-8. */
  encoding?: string;
  /** Defaults to silence. */
  reporter?: Reporter;
}

export interface QueueOptions {
  /** The URL of a Redis or Valkey server whose workers do the work in place of local threads. */
  queue?: string;
}

export const DEFAULT_SEED = 1;

const ignore = (): void => {};
export const silentReporter: Reporter = {
  stage: (): Stage => ({ advance: ignore, done: ignore }),
  note: ignore,
  warn: ignore,
};
