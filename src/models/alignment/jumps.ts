import { MAX_ALIGNED_LENGTH } from './word-types.js';

/** A jump of `d` positions has the index `JUMP_ORIGIN + d`. Sentences begin at -1 and end at their length. */
export const JUMP_ORIGIN = MAX_ALIGNED_LENGTH + 1;
export const JUMP_RANGE = 2 * JUMP_ORIGIN + 1;

const EXACT_DISTANCE = 7;
const BUCKETS_EACH_WAY = 12;
export const JUMP_BUCKETS = 2 * BUCKETS_EACH_WAY + 1;
/** How many jumps of evidence the built-in shape is worth. */
const PRIOR_JUMPS = 200;
/** Added to every jump, so that a clear pair of words can be linked across any distance. */
const LONG_JUMP_WEIGHT = 0.005;

function bucketOf(index: number): number {
  const distance = Math.abs(index - JUMP_ORIGIN);
  const rank = distance <= EXACT_DISTANCE ? distance : EXACT_DISTANCE + Math.ceil(Math.log2(distance / EXACT_DISTANCE));
  return BUCKETS_EACH_WAY + Math.sign(index - JUMP_ORIGIN) * Math.min(rank, BUCKETS_EACH_WAY);
}

const BUCKET_OF_JUMP = Uint8Array.from({ length: JUMP_RANGE }, (_, index) => bucketOf(index));

/** Sums values given by jump into buckets. */
export function bucketJumps(byJump: Float64Array): Float64Array {
  const buckets = new Float64Array(JUMP_BUCKETS);
  for (let index = 0; index < JUMP_RANGE; index++) buckets[BUCKET_OF_JUMP[index]] += byJump[index];
  return buckets;
}

const BUCKET_WIDTHS = bucketJumps(new Float64Array(JUMP_RANGE).fill(1));

/** The weight of each jump, from counts by bucket and a prior that favours the next word. */
export function jumpWeights(counts: Float64Array): Float64Array {
  const total = counts.reduce((sum, count) => sum + count, PRIOR_JUMPS);
  return Float64Array.from(BUCKET_OF_JUMP, (bucket, index) => {
    const surprise = 1 + Math.abs(index - JUMP_ORIGIN - 1);
    const prior = (0.45 * PRIOR_JUMPS) / surprise ** 2;
    return (counts[bucket] / BUCKET_WIDTHS[bucket] + prior) / total + LONG_JUMP_WEIGHT / Math.sqrt(surprise);
  });
}
