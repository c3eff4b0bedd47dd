import type { CommonOptions } from '../../core/options.js';
import type { GlossaryTerm } from '../../quality/terms/finder.js';
import type { SourceSegment } from '../backend.js';
import { joinCandidates, type NeuralCandidate } from './candidates.js';
import type { NeuralModel } from './model.js';
import type { Source } from './network/network.js';
import { inBatches } from './search/batches.js';
import { beamSearch, type LogitsProcessor, type SearchRequest } from './search/beam-search.js';
import { required, spellingsOf } from './search/required.js';
import { halvesOf, sentencesOf } from './sentences.js';
import type { Restriction } from './shortlist/restrict.js';
import { StandIns } from './stand-ins.js';

export interface NeuralSearchOptions extends CommonOptions {
  /** Defaults to 4. */
  beam?: number;
  /** A translation scores its log probability over its length to this power. Defaults to 1. */
  lengthPenalty?: number;
}

/** A part of a segment that the model translates in one go. */
export interface Sentence {
  text: string;
  terms: GlossaryTerm[];
  standIns: StandIns;
  /** What the model reads. Empty if there is nothing that it could translate. */
  ids: number[];
  /** What it must write: the targets of terms, and stand-ins. */
  demands: string[];
  steering?: LogitsProcessor;
}

export interface SentenceTranslation {
  /** Best first. */
  candidates: NeuralCandidate[];
  /** The model could not translate some of it, which was copied. */
  hasFailed: boolean;
}

export const DEFAULT_BEAM = 4;
/** Models drop or repeat text well before their positions run out. */
const LONGEST_SOURCE = 200;
/** The search slows down with each thing that it must place, so a sentence with more is cut. */
const MOST_DEMANDS = 12;
const DEMANDING_BEAM = 5;
/** Of a hypothesis behind the best. Wider ones took longer and did not translate better. */
const MARGIN = 2;
const LEAST_CHOICES = 8;

/** Takes segments apart into what a neural model can read, and searches for their translations. */
export class NeuralTranslator {
  constructor(
    readonly model: NeuralModel,
    private readonly options: NeuralSearchOptions,
    private readonly restrict?: Restriction,
  ) {}

  sentencesOf({ text, terms }: Pick<SourceSegment, 'text' | 'terms'>): Sentence[] {
    const fits = (part: string): boolean => this.fits(this.read(part, []));
    const parts = sentencesOf(text, fits);
    return shareTerms(parts, terms).map((own, at) => this.read(parts[at], own));
  }

  /** `wanted` is how many translations of each are of use. */
  async translate(sentences: Sentence[], wanted: number): Promise<SentenceTranslation[]> {
    const { lengthPenalty = 1 } = this.options;
    const readable = sentences.filter((sentence) => sentence.ids.length > 0 && this.fits(sentence));
    const requests = readable.map((sentence) => this.requestFor(sentence, wanted));
    const { start, end } = this.model;
    const settings = { start, end, lengthPenalty, wanted, margin: wanted > 1 ? Infinity : MARGIN };
    const found = await inBatches(this.model, requests, (forward, batch) => beamSearch(forward, batch, settings));
    const hypothesesOf = new Map(readable.map((sentence, at) => [sentence, found[at]]));
    const translations: SentenceTranslation[] = [];
    for (const sentence of sentences) {
      const candidates = (hypothesesOf.get(sentence) ?? []).map(({ tokens, ...scores }) => ({
        text: sentence.standIns.restore(this.model.target.textOf(tokens).replace(/\s+/g, ' ')),
        ...scores,
      }));
      translations.push(candidates.length > 0 ? { candidates, hasFailed: false } : await this.salvage(sentence));
    }
    return translations;
  }

  /** A sentence that the model never ends is tried again in halves. */
  private async salvage({ text, terms, ids }: Sentence): Promise<SentenceTranslation> {
    const halves = ids.length > 0 ? halvesOf(text) : undefined;
    if (!halves) return { candidates: [{ text, logProbability: 0, score: 0 }], hasFailed: ids.length > 0 };
    const parts = await this.translate(
      shareTerms(halves, terms).map((own, at) => this.read(halves[at], own)),
      1,
    );
    return {
      candidates: joinCandidates(
        parts.map(({ candidates }) => candidates),
        1,
      ),
      hasFailed: parts.some(({ hasFailed }) => hasFailed),
    };
  }

  private fits({ ids, demands }: Sentence): boolean {
    return ids.length <= Math.min(LONGEST_SOURCE, this.model.maxLength / 2) && demands.length <= MOST_DEMANDS;
  }

  private read(text: string, terms: GlossaryTerm[]): Sentence {
    const { source, target } = this.model;
    const speller =
      ({ idsOf, markers }: typeof source) =>
      (part: string): boolean =>
        !idsOf(part).some((id) => markers.has(id));
    const standIns = new StandIns(text, speller(source));
    const targets = terms.map((term) => term.target);
    for (const unspelt of targets.filter((each) => !speller(target)(each))) standIns.add(unspelt);
    // Given nothing that it knows, such as a lone emoji, a model invents text.
    const bare = standIns.standIns.reduce((rest, standIn) => rest.replace(standIn, ''), standIns.text);
    const ids = /\p{L}/u.test(bare) || terms.length > 0 ? source.idsOf(standIns.text) : [];
    return { text, terms, standIns, ids, demands: [...targets.filter(speller(target)), ...standIns.standIns] };
  }

  private requestFor({ ids, demands, steering }: Sentence, wanted: number): Source & SearchRequest {
    const { target, end, maxLength } = this.model;
    const beam = Math.max(this.options.beam ?? DEFAULT_BEAM, wanted, demands.length > 0 ? DEMANDING_BEAM : 1);
    const spellings = demands.map((text) => spellingsOf(text, target));
    const demanded = spellings.flatMap(([spelling]) => spelling).length;
    return {
      ids,
      beam,
      choices: Math.max(beam + 1, LEAST_CHOICES),
      isAllowed: this.restrict?.(ids),
      processors: [...(steering ? [steering] : []), ...(demands.length > 0 ? [required(spellings, end)] : [])],
      maxLength: Math.min(maxLength, 3 * ids.length + demanded + 10),
    };
  }
}

/** Gives each term to the part that holds its source, or else the start of it, as it may be inflected. */
function shareTerms(parts: string[], terms: GlossaryTerm[]): GlossaryTerm[][] {
  const shares = parts.map((): GlossaryTerm[] => []);
  const lower = parts.map((part) => part.toLowerCase());
  for (const term of terms) {
    let holders: number[] = [];
    for (let length = term.source.length; holders.length === 0 && length >= 0; length--) {
      const start = term.source.toLowerCase().slice(0, length);
      holders = [...lower.keys()].filter((at) => lower[at].includes(start));
    }
    for (const holder of holders) shares[holder].push(term);
  }
  return shares;
}
