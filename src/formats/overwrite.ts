import { stat } from 'node:fs/promises';
import { UsageError } from '../core/errors.js';

async function identityOf(path: string): Promise<string | undefined> {
  const found = path === '-' ? undefined : await stat(path, { bigint: true }).catch(() => undefined);
  return found?.isFile() ? `${found.dev} ${found.ino}` : undefined;
}

/** Refuses an output that is one of the inputs, under whatever name or link. */
export async function refuseOverwrite(outputs: readonly string[], inputs: readonly string[]): Promise<void> {
  const taken = new Set(await Promise.all(inputs.map(identityOf)));
  for (const output of outputs) {
    const identity = await identityOf(output);
    if (identity && taken.has(identity)) throw new UsageError(`${output} is also an input; choose another output`);
  }
}
