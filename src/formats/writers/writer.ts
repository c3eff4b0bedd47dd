import { InputError } from '../../core/errors.js';
import type { CorpusOptions, Pair } from '../types.js';

/** What the first pairs show that the output must have room for. */
export interface Columns {
  hasMarks: boolean;
  referenceCount: number;
}

export interface WriteJob extends CorpusOptions {
  path: string;
  /** The first pairs, which `batches` gives again. */
  sample: Pair[];
  batches: AsyncIterable<Pair[]>;
}

export function columnsOf(pairs: Pair[]): Columns {
  return {
    hasMarks: pairs.some(({ document, genre }) => document !== undefined || genre !== undefined),
    referenceCount: pairs.reduce((most, { references }) => Math.max(most, references?.length ?? 0), 0),
  };
}

/** The further references of a pair, padded to the columns of the output. */
export function referenceCells(pair: Pair, { hasMarks, referenceCount }: Columns): string[] {
  const { references = [], document, genre } = pair;
  if (references.length > referenceCount || (!hasMarks && (document ?? genre) !== undefined)) {
    throw new InputError('this pair has marks or references that the first ones lack; write JSON Lines or TMX', pair);
  }
  return references.concat(new Array(referenceCount - references.length).fill(''));
}
