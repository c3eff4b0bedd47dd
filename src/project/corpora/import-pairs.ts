import { checkOptions, NAME, oneOf, required } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { formatLinks, parseLinks } from '../../models/alignment/pharaoh.js';
import { splitTokenized } from '../../text/tokenize.js';
import { addCorpus, type ImportedCorpus } from '../database/add-corpus.js';
import type { Project } from '../database/project.js';
import type { SegmentRow } from '../database/segment-row.js';

export interface PairToImport {
  source: string;
  target: string;
  document?: string;
  genre?: string;
  /** On all pairs or on none. */
  alignment?: {
    /** `packLink` values. */
    links: ArrayLike<number>;
    /** The prepared tokens of an automatic pair. Without them, the links count the words between spaces. */
    tokens?: { source: string[]; target: string[] };
  };
}

export interface ImportPairsOptions extends CommonOptions {
  name: string;
  kind: 'human' | 'dictionary' | 'automatic' | 'dev';
  label?: string;
}

function rowOf({ alignment, ...pair }: PairToImport, line: number, { name, kind }: ImportPairsOptions): SegmentRow {
  if (!alignment) return { ...pair, line };
  const place = { file: name, line };
  const { tokens } = alignment;
  if (tokens && kind !== 'automatic') throw new UsageError('only automatic pairs may bring their own tokens');
  const [source, target] = tokens ? [tokens.source, tokens.target] : [pair.source, pair.target].map(splitTokenized);
  if ([...source, ...target].some((token) => !/^[^ \t\n]+$/.test(token))) {
    throw new InputError('a token is empty or holds a space', place);
  }
  const links = formatLinks(parseLinks(formatLinks(alignment.links), source.length, target.length, place));
  const ownTokens = tokens && { sourceTokens: source.join(' '), targetTokens: target.join(' ') };
  return { ...pair, line, alignment: { links, ...ownTokens } };
}

/** Adds batches of pairs from memory to a project that is open for writing and has its languages. All or nothing. */
export async function importPairs(
  project: Project,
  batches: AsyncIterable<PairToImport[]> | Iterable<PairToImport[]>,
  options: ImportPairsOptions,
): Promise<ImportedCorpus> {
  checkOptions(options, { name: required(NAME), kind: required(oneOf(['human', 'dictionary', 'automatic', 'dev'])) });
  const { name, kind, label, reporter } = options;
  async function* rows(): AsyncGenerator<SegmentRow[]> {
    let line = 0;
    let isAligned: boolean | undefined;
    for await (const pairs of batches) {
      yield pairs.map((pair) => {
        line++;
        isAligned ??= pair.alignment !== undefined;
        if (isAligned === (pair.alignment !== undefined)) return rowOf(pair, line, options);
        throw new InputError('either all pairs have an alignment or none has', { file: name, line });
      });
    }
  }
  return addCorpus(project, { name, kind, label }, rows(), reporter);
}
