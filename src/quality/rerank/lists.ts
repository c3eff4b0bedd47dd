import { InputError, type Place } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { readLineBatches } from '../../core/read.js';
import { type Candidate, parseJsonLine, parseMosesLine } from './lines.js';

/** The candidates of one sentence, in the order of the file. */
export interface NbestList {
  id: number;
  candidates: Candidate[];
}

export interface ListOptions extends CommonOptions {
  /** How many sentences were translated, if the last ones may have no candidates. */
  sentences?: number;
  /** Weights agreement by the model's scores, which every candidate must then have. */
  weighted?: boolean;
}

/** Comparing all pairs takes time with the square of the number of candidates. */
const MOST_CANDIDATES = 10_000;
const MOST_CHARACTERS = 5_000_000;
const WIDEST_GAP = 1_000_000;
const GAP_BATCH = 10_000;

function checkOrder(id: number, previous: number, sentences: number | undefined, place: Place): void {
  if (id < previous) {
    const advice = 'order the list by sentence, for example with: sort -s -n -k1,1';
    throw new InputError(`sentence ${id} comes after sentence ${previous}; ${advice}`, place);
  }
  if (sentences !== undefined && id >= sentences) {
    throw new InputError(`sentence ${id} is beyond --sentences ${sentences}; number sentences from 0`, place);
  }
  if (id - previous > WIDEST_GAP) {
    throw new InputError(`over ${WIDEST_GAP} sentences are missing before ${id}; number sentences from 0`, place);
  }
}

/** The lists that the file has, in batches. Only the unfinished list is kept between them. */
async function* readPresentLists(path: string, options: ListOptions): AsyncGenerator<NbestList[]> {
  let parse: typeof parseMosesLine | undefined;
  let open: NbestList = { id: -1, candidates: [] };
  let characters = 0;
  const place = { file: path, line: 0 };
  for await (const lines of readLineBatches(path, options)) {
    const finished: NbestList[] = [];
    for (const line of lines) {
      place.line++;
      if (line.trim() === '') continue;
      parse ??= /^\s*[{[]/.test(line) ? parseJsonLine : parseMosesLine;
      const { id = open.id + 1, candidates } = parse(line, place);
      if (id !== open.id) {
        checkOrder(id, open.id, options.sentences, place);
        if (open.id >= 0) finished.push(open);
        open = { id, candidates: [] };
        characters = 0;
      }
      for (const candidate of candidates) {
        if (options.weighted && candidate.score === undefined) {
          throw new InputError('a candidate has no "score"; add the scores or leave out --weighted', place);
        }
        open.candidates.push(candidate);
        characters += candidate.text.length;
      }
      if (open.candidates.length > MOST_CANDIDATES || characters > MOST_CHARACTERS) {
        const limit = `${MOST_CANDIDATES} candidates or ${MOST_CHARACTERS} characters`;
        throw new InputError(`sentence ${id} has more than ${limit}; keep only its best candidates`, place);
      }
    }
    yield finished;
  }
  if (open.id >= 0) yield [open];
}

/** A list for every sentence from 0 on, in batches. A sentence that the file skips gets an empty one. */
export async function* readNbestLists(path: string, options: ListOptions): AsyncGenerator<NbestList[]> {
  let next = 0;
  const batch: NbestList[] = [];
  function* fillUpTo(id: number): Generator<NbestList[]> {
    while (next < id) {
      batch.push({ id: next++, candidates: [] });
      if (batch.length >= GAP_BATCH) yield batch.splice(0);
    }
  }
  for await (const lists of readPresentLists(path, options)) {
    for (const list of lists) {
      yield* fillUpTo(list.id);
      batch.push(list);
      next++;
    }
    if (batch.length > 0) yield batch.splice(0);
  }
  yield* fillUpTo(options.sentences ?? 0);
  if (batch.length > 0) yield batch;
}
