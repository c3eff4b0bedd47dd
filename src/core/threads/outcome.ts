import { InputError, UsageError } from '../errors.js';

/** A shard's result, or a user's mistake in a form that keeps its class when it crosses threads or machines. */
export type Outcome<Result> = { result: Result } | { mistake: string; isUsage: boolean };

export async function captureOutcome<Result>(work: () => Result | Promise<Result>): Promise<Outcome<Result>> {
  try {
    return { result: await work() };
  } catch (error) {
    if (!(error instanceof InputError || error instanceof UsageError)) throw error;
    return { mistake: error.message, isUsage: error instanceof UsageError };
  }
}

export function resultOf<Result>(outcome: Outcome<Result>): Result {
  if ('mistake' in outcome) throw outcome.isUsage ? new UsageError(outcome.mistake) : new InputError(outcome.mistake);
  return outcome.result;
}
