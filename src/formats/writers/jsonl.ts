import type { Pair } from '../types.js';
import type { WriteJob } from './writer.js';

export async function* jsonLines({ batches, from: sourceLang, to: targetLang }: WriteJob): AsyncGenerator<string> {
  // The languages let the file be read back in either direction.
  const line = ({ document, source, target, references, genre }: Pair): string =>
    `${JSON.stringify({ document: document ?? null, source, target, references, genre, sourceLang, targetLang })}\n`;
  for await (const pairs of batches) yield pairs.map(line).join('');
}
