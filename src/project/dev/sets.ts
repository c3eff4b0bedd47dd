import { basename } from 'node:path';
import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { readWholeCorpus } from '../../formats/corpus.js';
import type { MarkedLines } from '../../formats/marks.js';
import { LONGEST_LINE, type Passage, shardPassages } from '../../formats/passages.js';
import type { Pair } from '../../formats/types.js';
import type { NamedLines } from '../../quality/scoring/score-checks.js';
import type { DevDocument } from './held-out.js';

/** Parallel text to tune or test on. It keeps every line, so that scores and translations agree with the files. */
export interface ParallelSet extends MarkedLines {
  name: string;
  /** What errors call it. */
  path: string;
  references: NamedLines[];
}

export interface DevPassage extends Passage {
  /** The translations of each line. */
  references: string[][];
}

/** The usable lines of a set, ready for tuning. */
export interface DevSet extends Pick<ParallelSet, 'name' | 'path'> {
  shards: DevPassage[][];
}

export interface CorpusLanguages {
  from: string;
  to: string;
  tokenized?: boolean;
}

type SetPair = Pick<Pair, 'source' | 'target' | 'references' | 'document' | 'genre'>;

function setOf(name: string, path: string, pairs: SetPair[]): ParallelSet {
  const further = pairs.reduce((most, { references = [] }) => Math.max(most, references.length), 0);
  const isMarked = pairs.some(({ document }) => document !== undefined);
  const set = {
    name,
    path,
    lines: pairs.map(({ source }) => source),
    marks: isMarked ? pairs.map(({ document = '', genre }) => ({ id: document, genre })) : undefined,
    references: [
      { name: path, lines: pairs.map(({ target }) => target) },
      ...Array.from({ length: further }, (_, at) => ({
        name: path,
        lines: pairs.map(({ references }) => references?.[at] ?? ''),
        isPartial: true,
      })),
    ],
  };
  usableLines(set);
  return set;
}

export const readSet = async (path: string, options: CommonOptions & CorpusLanguages): Promise<ParallelSet> =>
  setOf(basename(path), path, await readWholeCorpus(path, options));

/** The numbers of the lines with text on both sides. It is an error if there are none. */
export function usableLines({ path, lines, references }: ParallelSet, longest = Number.POSITIVE_INFINITY): number[] {
  const usable = [...lines.keys()].filter(
    (at) => lines[at].trim() !== '' && references[0].lines[at].trim() !== '' && lines[at].length <= longest,
  );
  if (usable.length === 0) throw new InputError('the set has no pair with text on both sides', { file: path });
  return usable;
}

export function pickLines(set: ParallelSet, picked: number[]): ParallelSet {
  const pick = <Item>(items: readonly Item[]): Item[] => picked.map((at) => items[at]);
  const references = set.references.map((text) => ({ ...text, lines: pick(text.lines) }));
  return { ...set, lines: pick(set.lines), marks: set.marks && pick(set.marks), references };
}

async function devSetOf(set: ParallelSet): Promise<DevSet> {
  const { name, path, lines, marks, references } = pickLines(set, usableLines(set, LONGEST_LINE));
  const referencesOf = (at: number): string[] => references.flatMap((text) => text.lines[at] || []);
  const shards: DevPassage[][] = [];
  let next = 0;
  for await (const shard of shardPassages([{ lines, marks }]))
    shards.push(shard.map((passage) => ({ ...passage, references: passage.lines.map(() => referencesOf(next++)) })));
  return { name, path, shards };
}

export async function readDevSets(paths: string[], options: CommonOptions & CorpusLanguages): Promise<DevSet[]> {
  const sets: DevSet[] = [];
  for (const path of paths) sets.push(await devSetOf(await readSet(path, options)));
  return sets;
}

export async function heldOutSet(folder: string, documents: DevDocument[]): Promise<DevSet> {
  const pairs = documents.flatMap(({ source, target }, document) =>
    source.map((line, at) => ({ source: line, target: target[at], document: String(document) })),
  );
  return devSetOf(setOf('held-out', folder, pairs));
}

export const passagesOf = (sets: DevSet[]): DevPassage[] => sets.flatMap(({ shards }) => shards.flat());
