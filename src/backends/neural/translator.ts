import pLimit, { type LimitFunction } from 'p-limit';
import { mean } from '../../core/numbers.js';
import type { CommonOptions } from '../../core/options.js';
import type { PieceTokenizer } from '../../models/neural/tokenizers/tokenizer.js';
import type { Explanation, SourceSegment } from '../backend.js';
import { type RequiredTerm, termsByPiece, withTargets } from '../required-terms.js';
import { joinCandidates, type NeuralCandidate } from './candidates.js';
import type { NeuralModel } from './model.js';
import type { Source } from './network/network.js';
import { inBatches } from './search/batches.js';
import { beamSearch, type Hypothesis, type LogitsProcessor, type SearchRequest } from './search/beam-search.js';
import { required, spellingsOf } from './search/required.js';
import { halvesOf, MOST_CHARACTERS, sentencesOf } from './sentences.js';
import type { Restriction } from './shortlist/restrict.js';
import { StandIns } from './stand-ins.js';

export interface NeuralSearchOptions extends CommonOptions {
  /** Defaults to 4. */
  beam?: number;
  /** A translation scores its log probability over its length to this power. Defaults to 1. */
  lengthPenalty?: number;
}

/** A part of a segment that the model translates in one go. */
export interface Sentence extends SourceSegment {
  standIns: StandIns;
  /** What the model reads. Empty if there is nothing that it could translate. */
  ids: number[];
  /** What it must write: one form of each term, and the stand-ins. */
  demands: string[][];
}

export interface SentenceTranslation {
  /** Best first. */
  candidates: NeuralCandidate[];
  /** The model could not translate some of it, which was copied. */
  hasFailed: boolean;
  /** The mean probability of the best one's pieces. */
  confidence: number;
  explanation?: Explanation;
}

const DEFAULT_BEAM = 4;
const MOST_FORMS = 16;
/** Models drop or repeat text well before their positions run out. */
const LONGEST_SOURCE = 200;
/** The search slows down with each thing that it must place, so a sentence with more is cut. */
const MOST_DEMANDS = 12;
const DEMANDING_BEAM = 4;
/** How far a hypothesis may fall behind the best, in log probability. It spares about a third of the rows. */
const MARGIN = 2;
export const LEAST_CHOICES = 8;

const canSpell = ({ idsOf, markers }: PieceTokenizer, text: string): boolean =>
  !idsOf(text).some((id) => markers.has(id));

/** Takes segments apart into what a neural model can read, and searches for their translations. */
export class NeuralTranslator {
  /** The network holds one batch at a time. */
  private readonly inTurn: LimitFunction = pLimit(1);

  constructor(
    readonly model: NeuralModel,
    private readonly options: NeuralSearchOptions,
    private readonly restrict?: Restriction,
  ) {}

  get beam(): number {
    return this.options.beam ?? DEFAULT_BEAM;
  }

  sentencesOf({ text, terms, examples }: SourceSegment): Sentence[] {
    const parts = sentencesOf(text, (part) => this.fits(this.read(part, [])));
    return termsByPiece(text, parts, terms).map((own, at) => ({ ...this.read(parts[at], own), examples }));
  }

  isReadable(sentence: Sentence): boolean {
    return sentence.ids.length > 0 && this.fits(sentence);
  }

  /** `wanted` is how many translations of each are of use. */
  async translate(
    sentences: Sentence[],
    wanted: number,
    steering?: Map<Sentence, LogitsProcessor>,
  ): Promise<SentenceTranslation[]> {
    const { lengthPenalty = 1 } = this.options;
    const readable = sentences.filter((sentence) => this.isReadable(sentence));
    const requests = readable.map((sentence) => this.requestFor(sentence, wanted, steering?.get(sentence)));
    const { start, end } = this.model;
    const settings = { start, end, lengthPenalty, wanted, margin: wanted > 1 ? Infinity : MARGIN };
    const found = await this.inTurn(() =>
      inBatches(this.model, requests, (forward, batch) => beamSearch(forward, batch, settings)),
    );
    const hypothesesOf = new Map(readable.map((sentence, at) => [sentence, found[at]]));
    const translations: SentenceTranslation[] = [];
    for (const sentence of sentences) {
      const hypotheses = hypothesesOf.get(sentence) ?? [];
      translations.push(hypotheses.length > 0 ? this.written(sentence, hypotheses) : await this.salvage(sentence));
    }
    return translations;
  }

  private written({ standIns }: Sentence, hypotheses: Hypothesis[]): SentenceTranslation {
    const textOf = (tokens: number[]): string =>
      standIns.restore(this.model.target.textOf(tokens).replace(/\s+/g, ' '));
    const [{ tokens, logProbability }] = hypotheses;
    return {
      candidates: hypotheses.map(({ tokens, ...scores }) => ({ text: textOf(tokens), ...scores })),
      hasFailed: false,
      confidence: Math.exp(logProbability / (tokens.length + 1)),
    };
  }

  /** A sentence that the model never ends is tried again in halves. */
  private async salvage({ text, terms, ids }: Sentence): Promise<SentenceTranslation> {
    const halves = ids.length > 0 ? halvesOf(text) : undefined;
    const hasFailed = ids.length > 0 || text.length > MOST_CHARACTERS;
    if (!halves)
      return { candidates: [{ text, logProbability: 0, score: 0 }], hasFailed, confidence: hasFailed ? 0 : 0.5 };
    const sentences = termsByPiece(text, halves, terms).map((own, at) => this.read(halves[at], own));
    const parts = await this.translate(sentences, 1);
    const lists = parts.map(({ candidates }) => candidates);
    return {
      candidates: joinCandidates(lists, 1),
      hasFailed: parts.some((part) => part.hasFailed),
      confidence: mean(parts.map(({ confidence }) => confidence)),
    };
  }

  private fits({ ids, demands }: Sentence): boolean {
    return ids.length <= Math.min(LONGEST_SOURCE, this.model.maxLength / 2) && demands.length <= MOST_DEMANDS;
  }

  private read(text: string, terms: RequiredTerm[]): Sentence {
    const { source, target } = this.model;
    const standIns = new StandIns(text.length > MOST_CHARACTERS ? '' : withTargets(text, terms), (part) =>
      canSpell(source, part),
    );
    const targets = terms.map(({ forms }) => {
      const first = standIns.hide(forms[0]);
      if (!canSpell(target, first)) return [standIns.add(first)];
      return first === forms[0] ? forms.slice(0, MOST_FORMS).filter((form) => canSpell(target, form)) : [first];
    });
    const others = standIns.standIns.filter((standIn) => !targets.some(([each]) => each.split(/\b/).includes(standIn)));
    // Given nothing that it knows, such as a lone emoji, a model invents text.
    const bare = others.reduce((rest, standIn) => rest.replace(standIn, ''), standIns.text);
    const ids = /\p{L}/u.test(bare) ? source.idsOf(standIns.text) : [];
    return { text, terms, standIns, ids, demands: [...targets, ...others.map((standIn) => [standIn])] };
  }

  private requestFor({ ids, demands }: Sentence, wanted: number, steering?: LogitsProcessor): Source & SearchRequest {
    const { target, end, maxLength } = this.model;
    const beam = Math.max(this.beam, wanted, demands.length > 0 ? DEMANDING_BEAM : 1);
    const spellings = demands.map((forms) => forms.flatMap((form) => spellingsOf(form, target)));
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
