import type { DocumentMark } from '../../formats/types.js';
import type { TextRange } from '../../text/morphology/words.js';
import type { SegmentLabels } from '../../text/segments/segment.js';

export type { TextRange };

/** Shares from 0 to 1. They are null where nothing is repeated. */
export interface ConsistencyScores {
  /** The share of repeated items with a single rendering (Carpuat and Simard 2012). */
  consistency: number | null;
  /** The Herfindahl-Hirschman index of renderings, weighted by occurrences (Guillou 2013). */
  hhi: number | null;
  /** The share of pairs of occurrences that are rendered alike (Lyu et al. 2021). */
  ltcr: number | null;
  /** How many repeated items the shares rest on. */
  items: number;
}

export interface GroupConsistency extends ConsistencyScores {
  name: string;
}

export interface ConsistencyMeasures extends ConsistencyScores {
  genres: GroupConsistency[];
  documents: (GroupConsistency & { genre?: string })[];
}

export interface TermOccurrence {
  /** Counted from 1. */
  line: number;
  source: TextRange;
  /** Absent when no counterpart was found. */
  target?: TextRange;
}

export interface Rendering {
  text: string;
  /** Counted from 1, each once. */
  lines: number[];
  occurrences: TermOccurrence[];
}

export interface ConsistencyFinding {
  /** docs/consistency.md explains them. */
  kind: 'term' | 'segment' | 'glossary' | 'memory' | 'shared' | 'address';
  document: string;
  source: string;
  /** The commonest first. */
  renderings: Rendering[];
  /** What the glossary allows, or the memory has. */
  expected?: string[];
  /** The glossary's forbidden terms that were used. */
  forbidden?: string[];
  /** From 0 to 1: how sure and how important the finding is. It orders findings, and is not a probability. */
  priority: number;
}

export interface SystemConsistency extends ConsistencyMeasures {
  name: string;
  /** From 0 to 100, when a reference is given. */
  bleu?: number;
  chrf?: number;
  /** Worst first. */
  findings: ConsistencyFinding[];
}

export interface ConsistencyResult {
  systems: SystemConsistency[];
}

export interface TranslatedText {
  source: readonly string[];
  /** The document of each line. Without marks the text is one document. */
  marks?: readonly DocumentMark[];
  /** The context, key and plural form of each line. */
  labels?: readonly SegmentLabels[];
  /** For a job of several files: each one's first line, counted from 1. */
  files?: readonly { name: string; firstLine: number }[];
  systems: readonly { name: string; lines: readonly string[] }[];
}
