import { withRoom } from '../../../core/arrays.js';
import { type Rows, RowsBuilder } from '../../../core/rows.js';
import { Vocabulary } from '../../../core/vocabulary.js';
import { MAX_ALIGNED_LENGTH } from '../../../models/alignment/word-types.js';
import type { PieceTokenizers } from '../../../models/neural/tokenizers/load.js';
import type { PieceTokenizer } from '../../../models/neural/tokenizers/tokenizer.js';
import { scanTokenized, scanTokens } from '../../../text/tokenize.js';

/** Turns lines of one language into the ids of words or pieces. */
export interface UnitEncoder {
  readonly vocabulary: Vocabulary;
  /** Whether the vocabulary is a model's, and so holds every unit there can be. */
  readonly isClosed: boolean;
  /** Adds a line's ids to `ids`. */
  encode(line: string, ids: number[]): void;
}

export type UnitEncoders = Record<'source' | 'target', UnitEncoder>;

export interface EncodedPairs {
  source: Rows;
  target: Rows;
  /** The pairs left out for an empty or overlong side. */
  skipped: number;
}

export interface TextPair {
  source: string;
  target: string;
}

/** A longer run with no space is an address or a blob, which teaches nothing. */
const LONGEST_WORD = 1000;

function wordEncoder(vocabulary: Vocabulary, language: string, isTokenized: boolean): UnitEncoder {
  const encode = (text: string, ids: number[]): void => {
    const line = isTokenized ? text : text.normalize('NFC');
    const add = (start: number, end: number): void => void ids.push(vocabulary.add(line, start, end));
    if (isTokenized) scanTokenized(line, add);
    else {
      scanTokens(line, language, (start, end, kind) => {
        // A tag may hold spaces, which neither file format can.
        if (kind === 'word') add(start, end);
        else for (const part of line.slice(start, end).matchAll(/\S+/g)) ids.push(vocabulary.add(part[0]));
      });
    }
  };
  return { vocabulary, isClosed: false, encode };
}

/** The two sides share a vocabulary, so that any source word can be copied. */
export function wordEncoders(from: string, to: string, isTokenized: boolean): UnitEncoders {
  const vocabulary = new Vocabulary();
  return { source: wordEncoder(vocabulary, from, isTokenized), target: wordEncoder(vocabulary, to, isTokenized) };
}

/** Asks the tokeniser once for each distinct word, since it is far slower than a lookup. */
function pieceEncoder(tokenizer: PieceTokenizer): UnitEncoder {
  const vocabulary = new Vocabulary();
  const byId = [...tokenizer.vocabulary]
    .filter(([piece]) => /^\S+$/.test(piece ?? ''))
    .sort(([, one], [, other]) => one - other);
  const unitOf = new Map(byId.map(([piece, id]) => [id, vocabulary.add(piece)]));
  const words = new Vocabulary();
  let starts = new Int32Array(1024);
  let units = new Int32Array(1024);
  const learn = (word: number, text: string): void => {
    const found = text.length > LONGEST_WORD ? [] : tokenizer.idsOf(text).flatMap((id) => unitOf.get(id) ?? []);
    starts = withRoom(starts, word + 2);
    starts[word + 1] = starts[word] + found.length;
    units = withRoom(units, starts[word + 1]);
    units.set(found, starts[word]);
  };
  const encode = (line: string, ids: number[]): void => {
    scanTokenized(line, (start, end) => {
      // Byte-level tokenisers split a word differently after a space.
      const from = Math.max(0, start - 1);
      const known = words.size;
      const word = words.add(line, from, end);
      if (word === known) learn(word, line.slice(from, end));
      for (let at = starts[word]; at < starts[word + 1]; at++) ids.push(units[at]);
    });
  };
  return { vocabulary, isClosed: true, encode };
}

export function pieceEncoders({ source, target }: PieceTokenizers): UnitEncoders {
  const encoder = pieceEncoder(source);
  return { source: encoder, target: target === source ? encoder : pieceEncoder(target) };
}

export async function encodePairs(
  batches: AsyncIterable<TextPair[]> | Iterable<TextPair[]>,
  encoders: UnitEncoders,
): Promise<EncodedPairs> {
  const [source, target] = [new RowsBuilder(), new RowsBuilder()];
  let skipped = 0;
  for await (const batch of batches) {
    for (const pair of batch) {
      const sides: [number[], number[]] = [[], []];
      encoders.source.encode(pair.source, sides[0]);
      encoders.target.encode(pair.target, sides[1]);
      if (sides.every(({ length }) => length > 0 && length <= MAX_ALIGNED_LENGTH)) {
        source.addRow(sides[0]);
        target.addRow(sides[1]);
      } else skipped++;
    }
  }
  return { source: source.finish(), target: target.finish(), skipped };
}
