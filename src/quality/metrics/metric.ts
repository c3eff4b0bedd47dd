import type { TokenizerName } from './tokenizers/rules.js';

export interface MetricSettings {
  tokenizer: TokenizerName;
  /** `usual` follows the tool that defines each metric: BLEU and chrF keep case, and the others ignore it. */
  letterCase: 'usual' | 'lower' | 'mixed';
  /** Chooses the stemmer of METEOR. */
  language: string;
}

/** The whole of each reference translation, with null where it skips a segment. */
export type ReferenceCorpus = (string | null)[][];

/** Writes a hypothesis's statistics from `out[at]` on. */
export type HypothesisCounter = (hypothesis: string, out: Float64Array, at: number) => void;

/** Takes a segment's references. The counter that it returns is valid until the next segment. */
export type SegmentCounter = (references: string[]) => HypothesisCounter;

/** A segment gives statistics, and the sum of any segments' statistics gives their score. */
export interface Metric {
  /** Statistics per segment. */
  readonly size: number;
  /** Every setting that moves the score, as `key:value|…`. */
  signature(settings: MetricSettings): string;
  counter(settings: MetricSettings, corpus: ReferenceCorpus): SegmentCounter | Promise<SegmentCounter>;
  score(statistics: ArrayLike<number>): number;
  /** Where one segment is scored differently from a sum. */
  segmentScore?(statistics: ArrayLike<number>): number;
}

export const foldedIf = (isFolded: boolean, line: string): string => (isFolded ? line.toLowerCase() : line);

export const caseSignature = (isFolded: boolean): string => (isFolded ? 'case:lc' : 'case:mixed');
