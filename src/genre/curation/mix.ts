import { InputError } from '../../core/errors.js';
import { sum } from '../../core/numbers.js';
import { type CommonOptions, DEFAULT_SEED } from '../../core/options.js';
import { Random } from '../../core/random.js';
import type { Spool } from '../../core/spool.js';
import { wordSet } from '../../text/language.js';
import { scanTokens } from '../../text/tokenize.js';
import type { TaggedDocument } from '../tagger/tag-stream.js';

export interface MixOptions {
  /** The share of the words that each genre is to have, in any unit. Other genres are dropped. */
  mix?: Record<string, number>;
  /** The most words to keep. */
  words?: number;
}

export interface SampledGenre {
  genre: string;
  documents: number;
  words: number;
}

/** A document, and why it is dropped if it is. */
export interface Outcome {
  document: TaggedDocument;
  reason?: string;
}

interface Candidate {
  document: TaggedDocument;
  words: number;
  lot: number;
}

const LOTS = 2 ** 14;
const NOT_DRAWN = 'not drawn for the sample';
const UNSPACED_LANGUAGES = wordSet('zh ja th lo km my');

function countWords({ text, judgement: { lang } }: TaggedDocument): number {
  let words = 0;
  if (UNSPACED_LANGUAGES.has(lang)) {
    scanTokens(text, lang, (_start, _end, kind) => {
      if (kind === 'word' || kind === 'number') words++;
    });
  } else for (const word = /\S+/g; word.test(text); ) words++;
  return words;
}

/** Documents draw lots, and the lowest lots fill the quota. Only the words under each lot are held. */
class Stratum {
  offered: number = 0;
  /** Lower lots fit whole, and higher ones cannot be needed. */
  private cutoff: number = LOTS - 1;
  private reserved: number = 0;
  private readonly wordsByLot: Float64Array = new Float64Array(LOTS);

  constructor(
    readonly share: number,
    private quota: number,
  ) {}

  /** Whether the document may yet be drawn. */
  offer({ words, lot }: Candidate): boolean {
    this.offered += words;
    this.wordsByLot[lot] += words;
    if (lot < this.cutoff) this.reserved += words;
    this.lowerQuota(this.quota);
    return lot <= this.cutoff;
  }

  lowerQuota(quota: number): void {
    this.quota = quota;
    while (this.reserved > quota) this.reserved -= this.wordsByLot[--this.cutoff];
  }

  draw({ words, lot }: Candidate): boolean {
    if (lot !== this.cutoff) return lot < this.cutoff;
    if (this.reserved + words > this.quota) return false;
    this.reserved += words;
    return true;
  }
}

/** Draws whole documents at random, to a mix of genres and a budget of words. They stay in their order. */
export class MixSampler {
  readonly sample: Map<string, SampledGenre> = new Map();
  private readonly strata: Map<string | undefined, Stratum>;
  private readonly random: Random;

  constructor(
    private readonly options: MixOptions & CommonOptions,
    private readonly spool: Spool<Candidate>,
  ) {
    const { mix, words = Infinity, seed = DEFAULT_SEED } = options;
    const total = sum(Object.values(mix ?? {}));
    const shares = mix
      ? Object.entries(mix).map(([genre, part]) => [genre, part / total] as const)
      : [[undefined, 1] as const];
    this.strata = new Map(shares.map(([genre, share]) => [genre, new Stratum(share, Math.round(share * words))]));
    this.random = new Random(seed);
  }

  /** Gives back at once the documents that cannot be drawn. */
  async offer(documents: TaggedDocument[]): Promise<Outcome[]> {
    const [candidates, dropped]: [Candidate[], Outcome[]] = [[], []];
    for (const document of documents) {
      const stratum = this.stratumOf(document);
      const candidate = stratum && { document, words: countWords(document), lot: this.random.below(LOTS) };
      if (candidate && stratum.offer(candidate)) candidates.push(candidate);
      else dropped.push({ document, reason: stratum ? NOT_DRAWN : 'genre' });
    }
    await this.spool.add(candidates);
    return dropped;
  }

  /** Decides on the rest. */
  async *draw(): AsyncGenerator<Outcome[]> {
    const words = this.attainableWords();
    for (const stratum of this.strata.values()) stratum.lowerQuota(Math.round(stratum.share * words));
    for await (const candidates of this.spool.read()) yield candidates.map((candidate) => this.decide(candidate));
  }

  private decide(candidate: Candidate): Outcome {
    const { document, words } = candidate;
    if (!this.stratumOf(document)?.draw(candidate)) return { document, reason: NOT_DRAWN };
    const { genre } = document.judgement;
    const before = this.sample.get(genre) ?? { documents: 0, words: 0 };
    this.sample.set(genre, { genre, documents: before.documents + 1, words: before.words + words });
    return { document };
  }

  /** The mix comes before the budget, so the scarcest genre may set the size. */
  private attainableWords(): number {
    const { words = Infinity, reporter } = this.options;
    const [[genre, { offered, share }]] = [...this.strata].sort(
      ([, a], [, b]) => a.offered / a.share - b.offered / b.share,
    );
    if (offered === 0 && genre !== undefined)
      throw new InputError(`no text of "${genre}" is left to make the mix with`);
    if (offered / share < words && words < Infinity) {
      const size = Math.round(offered / share);
      reporter?.warn(`only ${offered} words of ${genre ?? 'text'} were found, so the sample has at most ${size} words`);
    }
    return Math.min(words, offered / share);
  }

  private stratumOf({ judgement }: TaggedDocument): Stratum | undefined {
    return this.strata.get(this.options.mix && judgement.genre);
  }
}
