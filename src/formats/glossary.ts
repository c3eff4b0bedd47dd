import { checkOptions } from '../core/checks.js';
import { openInput } from './input.js';
import { whileHoldable } from './limits.js';
import { readSides, type Sides } from './sides.js';
import { flatten } from './spacing.js';
import type { CorpusOptions } from './types.js';

export interface GlossaryEntry {
  source: string;
  target: string;
}

/** The entries of a term base or dictionary, each once, in file order with preferred terms first. */
export async function readGlossary(path: string, options: CorpusOptions = {}): Promise<GlossaryEntry[]> {
  checkOptions(options);
  const entries = new Map<string, GlossaryEntry>();
  const units = readSides(await openInput(path, options), { ...options, purpose: 'glossary' });
  const lengthOf = ({ sources, targets }: Sides): number =>
    [...sources, ...targets].reduce((sum, { text }) => sum + text.length, 0);
  for await (const batch of whileHoldable(units, path, lengthOf)) {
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
