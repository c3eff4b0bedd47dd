/**
 * Extends row `parents[r]` of the last call by `tokens[r]`, and returns the logits of each new row, end to end. In the
 * first call the parents are the numbers of the source sentences.
 */
export type Forward = (parents: number[], tokens: number[]) => Promise<Float32Array>;

export interface SearchRequest {
  /** The number of the source sentence. */
  source: number;
  /** The pieces that may be written, the end marker among them. Probabilities are normalised over these alone. */
  allowed: Int32Array;
  /** In pieces, with the end marker. */
  maxLength: number;
}

export interface SearchSettings {
  beam: number;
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
  /** The row that holds its logits or, until those are computed, its parent's. */
  row: number;
}

/** A logit this far below the best adds less to a sum than single precision could show. */
const NEGLIGIBLE = 17;

function logSumExp(logits: Float32Array, allowed: Int32Array, highest: number): number {
  let sum = 0;
  for (let at = 0; at < allowed.length; at++) {
    const gap = logits[allowed[at]] - highest;
    if (gap > -NEGLIGIBLE) sum += Math.exp(gap);
  }
  return highest + Math.log(sum);
}

/** The `count` allowed pieces with the highest logits, best first. */
function bestPieces(logits: Float32Array, allowed: Int32Array, count: number): number[] {
  const best: number[] = [];
  let least = Number.NEGATIVE_INFINITY;
  for (let at = 0; at < allowed.length; at++) {
    const logit = logits[allowed[at]];
    if (!(logit > least)) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && logits[best[place - 1]] < logit; place--) best[place] = best[place - 1];
    best[place] = allowed[at];
    if (best.length === count) least = logits[best[count - 1]];
  }
  return best;
}

class Beam {
  live: Prefix[];
  finished: Hypothesis[] = [];

  constructor(
    private readonly request: SearchRequest,
    private readonly settings: SearchSettings,
  ) {
    this.live = [{ tokens: [], logProbability: 0, row: request.source }];
  }

  /** Extends every live prefix to `length` pieces. */
  advance(logitsOf: (row: number) => Float32Array, length: number): void {
    const { beam, end, lengthPenalty } = this.settings;
    const { allowed, maxLength } = this.request;
    const extensions = this.live.flatMap((prefix) => {
      const logits = logitsOf(prefix.row);
      const best = bestPieces(logits, allowed, beam + 1);
      const base = prefix.logProbability - logSumExp(logits, allowed, logits[best[0]]);
      return (length < maxLength ? best : [end])
        .filter((piece) => piece !== end || length > 1)
        .map((piece) => ({ prefix, piece, logProbability: base + logits[piece] }));
    });
    extensions.sort((one, other) => other.logProbability - one.logProbability);

    const divisor = length ** lengthPenalty;
    this.live = [];
    for (const [rank, { prefix, piece, logProbability }] of extensions.entries()) {
      const { tokens, row } = prefix;
      if (piece !== end) this.live.push({ tokens: [...tokens, piece], logProbability, row });
      else if (rank < beam) this.finished.push({ tokens, logProbability, score: logProbability / divisor });
      if (this.live.length === beam) break;
    }
    this.finished = this.finished.sort((one, other) => other.score - one.score).slice(0, beam);
    const isSettled = ({ logProbability }: Prefix): boolean =>
      logProbability / divisor <= this.finished[beam - 1].score;
    if (this.finished.length === beam && this.live.every(isSettled)) this.live = [];
  }
}

/**
 * The best hypotheses of each request, best first. All requests share each forward pass, and those on one source share
 * the prefixes they have in common, so trying several shortlists costs little more than trying one.
 */
export async function beamSearch(
  forward: Forward,
  requests: SearchRequest[],
  settings: SearchSettings,
): Promise<Hypothesis[][]> {
  const beams = requests.map((request) => new Beam(request, settings));
  for (let length = 1; beams.some(({ live }) => live.length > 0); length++) {
    const rows = new Map<string, number>();
    const parents: number[] = [];
    const tokens: number[] = [];
    for (const prefix of beams.flatMap(({ live }) => live)) {
      const token = prefix.tokens.at(-1) ?? settings.start;
      const key = `${prefix.row} ${token}`;
      if (!rows.has(key)) {
        rows.set(key, rows.size);
        parents.push(prefix.row);
        tokens.push(token);
      }
      prefix.row = rows.get(key) as number;
    }
    const logits = await forward(parents, tokens);
    const width = logits.length / rows.size;
    for (const beam of beams) beam.advance((row) => logits.subarray(row * width, (row + 1) * width), length);
  }
  return beams.map(({ finished }) => finished);
}
