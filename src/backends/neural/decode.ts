import type { CommonOptions, Stage } from '../../core/options.js';
import { chooseCandidate } from '../../quality/rerank/choose.js';
import { beamSearch, type Hypothesis } from './beam-search.js';
import { partsOfLine } from './long-lines.js';
import type { NeuralModel } from './model.js';

export interface NeuralSearchOptions extends CommonOptions {
  /** Defaults to 4. */
  beam?: number;
  /** A translation scores its log probability over its length to this power. Defaults to 1. */
  lengthPenalty?: number;
}

export interface NeuralCandidate {
  text: string;
  logProbability: number;
  score: number;
}

/** The ids that the model may write for a source with these ids. */
export type Restriction = (source: number[]) => Int32Array;

/** The candidates, best first, for each part of a line. */
export type LineCandidates = NeuralCandidate[][];

export const DEFAULT_BEAM = 4;
/** Models learn from sentences, and drop or repeat text well before their positions run out. */
const LONGEST_SOURCE = 200;
/** Of hypotheses times source pieces. Enough to keep the processor busy, while the attention caches stay small. */
const BATCH_CELLS = 1600;
const BATCH_ROWS = 48;

interface Job {
  line: number;
  text: string;
  ids: number[];
  /** By restriction. */
  results: NeuralCandidate[][];
}

/** Sources of like length go together, which spares padding. */
function* batchesOf(jobs: Job[], beam: number): Generator<Job[]> {
  let batch: Job[] = [];
  for (const job of jobs.toSorted((one, other) => one.ids.length - other.ids.length)) {
    const rows = (batch.length + 1) * beam;
    if (batch.length > 0 && (rows > BATCH_ROWS || rows * job.ids.length > BATCH_CELLS)) {
      yield batch;
      batch = [];
    }
    batch.push(job);
  }
  if (batch.length > 0) yield batch;
}

/** Different pieces may spell the same text, which is listed once. */
function candidatesOf(model: NeuralModel, hypotheses: Hypothesis[]): NeuralCandidate[] {
  return hypotheses
    .map(({ tokens, ...scores }) => ({ text: model.decode(tokens), ...scores }))
    .filter(({ text }, at, all) => all.findIndex((other) => other.text === text) === at);
}

/** The candidates for each line under each restriction, by restriction. `warn` takes an index into `lines`. */
export async function decodeLines(
  model: NeuralModel,
  lines: string[],
  restrictions: Restriction[],
  options: NeuralSearchOptions & { stage: Stage; warn(line: number, message: string): void },
): Promise<LineCandidates[][]> {
  const { beam = DEFAULT_BEAM, lengthPenalty = 1, stage, warn } = options;
  const longest = Math.min(LONGEST_SOURCE, model.maxLength / 2);
  const jobsByLine = lines.map((text, line) => {
    const parts = partsOfLine(text, (part) => model.encode(part).length <= longest);
    if (parts.some(({ isCopied }) => isCopied)) {
      warn(line, `has a stretch of over ${longest} pieces with no space, which was copied`);
    } else if (parts.length > 1) warn(line, `has over ${longest} pieces, so it was translated in parts`);
    return parts.map(({ text, isCopied }): Job => {
      // Given nothing that it knows, such as a lone emoji, a model invents text.
      const isReadable = !isCopied && model.decode([model.end, ...model.piecesOf(text)]) !== '';
      const copies = restrictions.map(() => [{ text, logProbability: 0, score: 0 }]);
      return { line, text, ids: isReadable ? model.encode(text) : [], results: copies };
    });
  });

  const jobs = jobsByLine.flat().filter(({ ids }) => ids.length > 0);
  const settings = { beam, lengthPenalty, start: model.start, end: model.end };
  const waiting = new Set(jobs.map(({ line }) => line));
  stage.advance(lines.length - waiting.size);
  for (const batch of batchesOf(jobs, beam)) {
    const requests = batch.flatMap(({ text }, source) => {
      const pieces = model.piecesOf(text);
      const maxLength = Math.min(model.maxLength, 3 * pieces.length + 10);
      return restrictions.map((restrict) => ({ source, allowed: restrict(pieces), maxLength }));
    });
    const found = await beamSearch(await model.forwardOver(batch.map(({ ids }) => ids)), requests, settings);
    for (const [source, job] of batch.entries()) {
      const first = source * restrictions.length;
      job.results = restrictions.map((_, at) => candidatesOf(model, found[first + at]));
      if (found[first][0].tokens.length + 1 === requests[first].maxLength) {
        warn(job.line, 'was cut off, as the model did not end its translation');
      }
      if (waiting.delete(job.line)) stage.advance();
    }
  }
  return restrictions.map((_, at) => jobsByLine.map((parts) => parts.map(({ results }) => results[at])));
}

/** A line's candidates with the chosen one first. A line of several parts, or of none, has just one. */
export function rankCandidates(parts: LineCandidates, rerank: boolean): NeuralCandidate[] {
  const ranked = parts.map((candidates) => {
    const chosen = rerank ? chooseCandidate(candidates.map(({ text }) => text)) : 0;
    return [candidates[chosen], ...candidates.toSpliced(chosen, 1)];
  });
  if (ranked.length === 1) return ranked[0];
  const sumOf = (key: 'logProbability' | 'score'): number => ranked.reduce((sum, [best]) => sum + best[key], 0);
  const text = ranked.map(([best]) => best.text).join(' ');
  return [{ text, logProbability: sumOf('logProbability'), score: sumOf('score') / Math.max(1, ranked.length) }];
}
