import { existsSync } from 'node:fs';
import { InputError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import { collect } from '../../core/read.js';
import { corpusFiles } from '../../formats/corpus.js';
import { type MarkedLines, readDocumentMarks, readSegments } from '../../formats/marks.js';
import { cutLongLine, shardPassages } from '../../formats/passages.js';
import type { Side } from '../database/project.js';
import { type CorpusLanguages, readSet } from '../dev/sets.js';

export interface LikeOptions extends CommonOptions {
  /** The text to resemble: a line per segment, or one side of a corpus in any format. */
  like: string;
  /** A file with the document of each of its lines. */
  docs?: string;
}

export interface LikeText {
  /** The lines of each document, or of each window where there are no marks. */
  passages: string[][];
  files: string[];
}

async function readSide(like: string, side: Side, options: CommonOptions & CorpusLanguages): Promise<MarkedLines> {
  if (like === '-' || existsSync(like)) {
    return readSegments(like, { ...options, side, lang: side === 'source' ? options.from : options.to });
  }
  const { lines, references, marks } = await readSet(like, options);
  return { lines: side === 'source' ? lines : references[0].lines, marks };
}

export async function readLikeText(side: Side, options: LikeOptions & CorpusLanguages): Promise<LikeText> {
  const { like, docs } = options;
  const text = await readSide(like, side, options);
  const marks = docs === undefined ? text.marks : await readDocumentMarks(docs, options);
  if (marks && marks.length !== text.lines.length) {
    throw new InputError(`it has ${marks.length} lines, but ${like} has ${text.lines.length}`, { file: docs });
  }
  const filled = [...text.lines.keys()].filter((at) => text.lines[at].trim() !== '');
  if (filled.length === 0) throw new InputError('there is no text to compare with', { file: like });
  const kept = { lines: filled.map((at) => text.lines[at]), marks: marks && filled.map((at) => marks[at]) };
  const files = like === '-' || existsSync(like) ? [like] : await corpusFiles(like, options);
  return {
    passages: (await collect(shardPassages([kept]))).map(({ lines }) => lines.flatMap(cutLongLine)),
    files: [...files, docs ?? '-'],
  };
}

/** The text as word ids of one side of a corpus, with all the words of that side. */
export interface Reading {
  text: Int32Array;
  corpus: Int32Array;
}

/** With fewer words than this, names and numbers can tip the balance. */
const LEAST_WORDS = 30;
/** The probability of a word that the corpus lacks, or has rarely. */
const FLOOR = 1e-4;
/** In nats per word. */
const CLEAR_LEAD = 0.5;

function commonness({ text, corpus }: Reading): number {
  const counts = new Int32Array(text.reduce((most, word) => Math.max(most, word), 0) + 1);
  for (let at = 0; at < corpus.length; at++) if (corpus[at] < counts.length) counts[corpus[at]]++;
  const logShare = (word: number): number => Math.log(FLOOR + (word < 0 ? 0 : counts[word] / corpus.length));
  return sumBy(text, logShare) / text.length;
}

/** Whether a text clearly has the common words of the corpus's other side, and not those of the expected one. */
export const fitsOtherSide = (expected: Reading, other: Reading): boolean =>
  expected.text.length >= LEAST_WORDS && commonness(other) > commonness(expected) + CLEAR_LEAD;
