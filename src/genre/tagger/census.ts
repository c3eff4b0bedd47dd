import { SIGNAL_NAMES, type SignalName, type Signals } from '../signals/signals.js';
import { Reservoir, startOf } from './reservoir.js';
import type { TaggedDocument } from './tag-stream.js';

export interface GenreShare {
  genre: string;
  documents: number;
  meanConfidence: number;
}

export interface GenreSignals {
  genre: string;
  tokens: number;
  /** Per token. Null for pronouns where no document's language has a list. */
  rates: Record<SignalName, number | null>;
}

export interface SampledDocument {
  id: string;
  genre: string;
  confidence: number;
  excerpt: string;
  scores: Record<string, number>;
}

interface Totals {
  documents: number;
  confidence: number;
  tokens: number;
  counts: Float64Array;
  /** The tokens of the documents in which each signal could be counted. */
  bases: Float64Array;
}

const SAMPLE_SIZE = 1500;
const EXCERPT_LENGTH = 200;

function addSignals(totals: Totals, { tokens, counts }: Signals): void {
  totals.tokens += tokens;
  for (const [index, name] of SIGNAL_NAMES.entries()) {
    const count = counts[name];
    if (count === null) continue;
    totals.counts[index] += count;
    totals.bases[index] += tokens;
  }
}

/** Sums up a tagged corpus in constant memory. */
export class Census {
  readonly sample: Reservoir<SampledDocument>;
  /** Documents in languages that the tagger lacks, by language. */
  readonly unfamiliar: Map<string, number> = new Map();
  private readonly totals = new Map<string, Totals>();

  constructor(seed: number) {
    this.sample = new Reservoir(SAMPLE_SIZE, seed);
  }

  add(documents: readonly TaggedDocument[]): void {
    for (const { id, text, judgement, signals } of documents) {
      const { genre, confidence, scores, lang, reason } = judgement;
      if (reason === 'unfamiliar language') this.unfamiliar.set(lang, (this.unfamiliar.get(lang) ?? 0) + 1);
      const totals = this.totals.get(genre) ?? this.startGenre(genre);
      totals.documents++;
      totals.confidence += confidence;
      if (signals === undefined) continue;
      addSignals(totals, signals);
      this.sample.offer(() => ({
        id: startOf(id, EXCERPT_LENGTH),
        genre,
        confidence,
        excerpt: startOf(text, EXCERPT_LENGTH),
        scores,
      }));
    }
  }

  /** Commonest first. */
  shares(): GenreShare[] {
    return [...this.totals]
      .map(([genre, { documents, confidence }]) => ({ genre, documents, meanConfidence: confidence / documents }))
      .sort((first, second) => second.documents - first.documents);
  }

  signals(): GenreSignals[] {
    return this.shares().map(({ genre }) => {
      const { tokens, counts, bases } = this.totals.get(genre) as Totals;
      const rates = SIGNAL_NAMES.map((name, index) => [name, bases[index] > 0 ? counts[index] / bases[index] : null]);
      return { genre, tokens, rates: Object.fromEntries(rates) };
    });
  }

  private startGenre(genre: string): Totals {
    const [counts, bases] = [new Float64Array(SIGNAL_NAMES.length), new Float64Array(SIGNAL_NAMES.length)];
    const totals = { documents: 0, confidence: 0, tokens: 0, counts, bases };
    this.totals.set(genre, totals);
    return totals;
  }
}
