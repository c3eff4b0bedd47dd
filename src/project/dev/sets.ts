import { basename } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { readWholeCorpus } from '../../formats/corpus.js';
import { LONGEST_LINE, type Passage, shardPassages } from '../../formats/passages.js';
import type { Pair } from '../../formats/types.js';
import type { DevDocument } from './held-out.js';

export interface DevPassage extends Passage {
  /** The translations of each line. */
  references: string[][];
}

/** Parallel text to tune or test on. */
export interface DevSet {
  name: string;
  /** What errors call it. */
  path: string;
  shards: DevPassage[][];
}

export interface CorpusLanguages {
  from: string;
  to: string;
  tokenized?: boolean;
}

type DevPair = Pick<Pair, 'source' | 'target' | 'references' | 'document' | 'genre'>;

async function devSetOf(name: string, path: string, pairs: DevPair[]): Promise<DevSet> {
  const usable = pairs.filter(
    ({ source, target }) => source.trim() !== '' && target.trim() !== '' && source.length <= LONGEST_LINE,
  );
  if (usable.length === 0) throw new InputError('the set has no pair with text on both sides', { file: path });
  const isMarked = usable.some(({ document }) => document !== undefined);
  const marks = isMarked ? usable.map(({ document = '', genre }) => ({ id: document, genre })) : undefined;
  const shards: DevPassage[][] = [];
  let next = 0;
  const referencesOf = ({ target, references = [] }: DevPair): string[] => [
    target,
    ...references.filter((text) => text !== ''),
  ];
  for await (const shard of shardPassages([{ lines: usable.map(({ source }) => source), marks }])) {
    shards.push(
      shard.map((passage) => ({ ...passage, references: passage.lines.map(() => referencesOf(usable[next++])) })),
    );
  }
  return { name, path, shards };
}

export async function readDevSets(paths: string[], options: CommonOptions & CorpusLanguages): Promise<DevSet[]> {
  const sets: DevSet[] = [];
  for (const path of paths) sets.push(await devSetOf(basename(path), path, await readWholeCorpus(path, options)));
  return sets;
}

export function heldOutSet(folder: string, documents: DevDocument[]): Promise<DevSet> {
  const pairs = documents.flatMap(({ source, target }, document) =>
    source.map((line, at) => ({ source: line, target: target[at], document: String(document) })),
  );
  return devSetOf('held-out', folder, pairs);
}

export const passagesOf = (sets: DevSet[]): DevPassage[] => sets.flatMap(({ shards }) => shards.flat());
