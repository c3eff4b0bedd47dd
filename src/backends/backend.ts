import type { Example } from '../models/memory/example.js';
import type { RequiredTerm } from './required-terms.js';

/** A segment with what the engine recalled for it. */
export interface SourceSegment {
  text: string;
  /** The glossary's terms that occur in it. */
  terms: RequiredTerm[];
  /** Its near matches, and the pairs that were learnt lately and share its words. The latest comes first. */
  examples?: Example[];
  /** The memory has its translation, so a slow backend need not draft it. */
  isSettled?: boolean;
}

export interface DraftRequest {
  /** Also lists up to this many translations of each line. */
  nBest?: number;
  /** Picks the translation that agrees most with the other good ones, not the one that scores highest. */
  rerank?: boolean;
  /** The segments come from a resource file, where most are short, so a backend may spend more on each. */
  areMessages?: boolean;
  /** Also gives each line's tokens, word links and phrases, where the backend has them. */
  details?: boolean;
  /** Also says why each phrase won. */
  explain?: boolean;
  /** Also gives what a neural model is steered by, where the backend has it. Citing its training sentences is slower. */
  evidence?: 'bare' | 'cited';
}

export interface Candidate {
  text: string;
  /** Unweighted, in the order of the system's weights. */
  features: number[];
  score: number;
}

export interface TranslationDetails {
  /** As the models see them. */
  sourceTokens: string[];
  targetTokens: string[];
  /** Packed links between those tokens. */
  links: number[];
  /** In target order. */
  phrases: { source: string; target: string }[];
  /** How many words had no translation. */
  copied: number;
}

export interface Rival {
  target: string;
  /** How far the sentence's score falls with this translation in the winner's place. Below 0, the search missed it. */
  margin: number;
  /** The weighted features whose sum is the margin, from the winner's strongest to the rival's strongest. */
  features: { name: string; lead: number }[];
}

export interface PhraseExplanation {
  source: string;
  target: string;
  /** `copied` is an unknown word, or markup. */
  origin: 'table' | 'memory' | 'glossary' | 'copied';
  /** Absent if the table has no other translation of the same words. */
  runnerUp?: Rival;
}

/** Words that steering put in the place of the plain model's. Either may be empty. */
export interface Change {
  plain: string;
  steered: string;
  /** The numbers of training sentences that have the new words. */
  sentences: number[];
}

export interface Explanation {
  source: string;
  text: string;
  /** In target order. */
  phrases: PhraseExplanation[];
  changes?: Change[];
}

export interface Wording {
  text: string;
  weight: number;
  /** The number of a training sentence that has it. */
  sentence?: number;
}

export interface DraftEvidence {
  /** Of the best draft. Every line has the same number. */
  features: number[];
  /** The translations of the line's phrases, each weighted by how often it is expected. */
  options: Wording[];
  /** The translations of the most similar training sentences, weighted by that similarity. */
  neighbours: Wording[];
}

export interface Draft {
  text: string;
  score: number;
  /** The chrF that it is expected to earn, from 0 to 1. */
  confidence?: number;
  /** It is the translation of a near match, changed only where the sources differ. */
  isRepaired?: boolean;
  candidates?: Candidate[];
  details?: TranslationDetails;
  evidence?: DraftEvidence;
  /** One for each piece that the line was translated in. */
  explanations?: Explanation[];
  /** Each completes a sentence that starts "line 3 …". */
  warnings?: string[];
}

/** A way to translate. It knows nothing of files, threads or HTTP, and a document's drafts depend on no other's. */
export interface Backend {
  /** A draft for each segment of each document. */
  draft(documents: SourceSegment[][], request: DraftRequest): Promise<Draft[][]>;
  close?(): Promise<unknown>;
}
