import type { Distribution, Forward } from '../network/network.js';

/** One hypothesis, as it is about to grow by a piece. */
export interface Step {
  written: number[];
  model: Distribution;
  /** The pieces that may come next, each with its log probability. At first they are the model's likeliest. */
  choices: Map<number, number>;
}

/** Whatever changes the scores of a step. The search knows nothing else of it. */
export interface LogitsProcessor {
  process(step: Step): void;
  /** How much of what it demands is written. Hypotheses compete only with those that are as far. */
  progress?(written: number[]): number;
}

export interface SearchRequest {
  beam: number;
  /** In the order in which they apply. */
  processors: LogitsProcessor[];
  /** In pieces, with the end marker. */
  maxLength: number;
}

export interface SearchSettings {
  /** A hypothesis whose log probability is this far below the best one's is dropped. */
  margin: number;
  /** The search goes on until this many translations cannot be bettered. */
  wanted: number;
  /** A hypothesis scores its log probability over its length to this power. */
  lengthPenalty: number;
  start: number;
  end: number;
}

export interface Hypothesis {
  /** Without the start and end markers. */
  tokens: number[];
  logProbability: number;
  score: number;
}

interface Prefix {
  tokens: number[];
  logProbability: number;
  /** The row that holds its next step or, until that is computed, its parent's. */
  row: number;
}

interface Extension {
  prefix: Prefix;
  piece: number;
  logProbability: number;
}

const UNFORCED = 2;

class Beam {
  live: Prefix[];
  finished: Hypothesis[] = [];

  constructor(
    source: number,
    private readonly request: SearchRequest,
    private readonly settings: SearchSettings,
  ) {
    this.live = [{ tokens: [], logProbability: 0, row: source }];
  }

  /** Extends every live prefix to `length` pieces. */
  advance(rows: Distribution[], length: number): void {
    const { end, lengthPenalty, wanted } = this.settings;
    const { beam, processors, maxLength } = this.request;
    const extensions: Extension[] = [];
    for (const prefix of this.live) {
      const model = rows[prefix.row];
      const step: Step = { written: prefix.tokens, model, choices: new Map(model.likeliest) };
      for (const processor of processors) processor.process(step);
      if (length === 1) step.choices.delete(end);
      for (const [piece, score] of step.choices) {
        extensions.push({ prefix, piece, logProbability: prefix.logProbability + score });
      }
    }
    const divisor = length ** lengthPenalty;
    this.live = [];
    for (const { prefix, piece, logProbability } of this.inTurn(extensions)) {
      const { tokens, row } = prefix;
      if (piece === end) this.finished.push({ tokens, logProbability, score: logProbability / divisor });
      else if (this.live.push({ tokens: [...tokens, piece], logProbability, row }) === beam) break;
    }
    this.finished = this.finished.sort((one, other) => other.score - one.score).slice(0, beam);
    const bar = this.finished[wanted - 1]?.score ?? -Infinity;
    const isSettled = this.live.every(({ logProbability }) => logProbability / divisor <= bar);
    if (isSettled || length === maxLength) this.live = [];
  }

  /**
   * The likeliest few, as the model may yet meet every demand unforced. Then the best of each stage of progress, furthest
   * first, the second best of each, and so on (Post and Vilar 2018).
   */
  private inTurn(extensions: Extension[]): Extension[] {
    extensions.sort((one, other) => other.logProbability - one.logProbability);
    const stages = new Map<number, { best: number; count: number }>();
    const ranked = extensions.flatMap((extension, place) => {
      const { prefix, piece, logProbability } = extension;
      let progress = 0;
      for (const processor of this.request.processors) progress += processor.progress?.([...prefix.tokens, piece]) ?? 0;
      const stage = stages.get(progress) ?? { best: logProbability, count: 0 };
      stages.set(progress, stage);
      if (logProbability < stage.best - this.settings.margin) return [];
      const rank = stage.count++;
      return { extension, progress, rank: place < UNFORCED ? place - UNFORCED : rank };
    });
    return ranked
      .sort((one, other) => one.rank - other.rank || other.progress - one.progress)
      .map(({ extension }) => extension);
  }
}

/** The best hypotheses for each source of a batch, best first. There are none if the model never ends one. */
export async function beamSearch(
  forward: Forward,
  requests: SearchRequest[],
  settings: SearchSettings,
): Promise<Hypothesis[][]> {
  const beams = requests.map((request, source) => new Beam(source, request, settings));
  for (let length = 1; ; length++) {
    const live = beams.flatMap((beam) => beam.live);
    if (live.length === 0) return beams.map(({ finished }) => finished);
    const rows = await forward(
      live.map(({ row }) => row),
      live.map(({ tokens }) => tokens.at(-1) ?? settings.start),
    );
    for (const [row, prefix] of live.entries()) prefix.row = row;
    for (const beam of beams) if (beam.live.length > 0) beam.advance(rows, length);
  }
}
