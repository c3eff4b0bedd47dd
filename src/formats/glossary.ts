import { openInput } from './input.js';
import { readSides } from './sides.js';
import { flatten } from './spacing.js';
import type { CorpusOptions } from './types.js';

export interface GlossaryEntry {
  source: string;
  target: string;
}

/** The entries of a term base or dictionary, each once, in file order with preferred terms first. */
export async function readGlossary(path: string, options: CorpusOptions = {}): Promise<GlossaryEntry[]> {
  const entries = new Map<string, GlossaryEntry>();
  for await (const batch of readSides(await openInput(path, options), { ...options, purpose: 'glossary' })) {
    for (const { sources, targets } of batch) {
      for (const source of sources.map(({ text }) => flatten(text))) {
        for (const target of targets.map(({ text }) => flatten(text))) {
          if (source !== '' && target !== '') entries.set(`${source}\t${target}`, { source, target });
        }
      }
    }
  }
  return [...entries.values()];
}
