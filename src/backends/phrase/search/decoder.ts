import { hashPair } from '../../../core/arrays.js';
import { ORIENTATIONS } from '../../../models/phrases/record.js';
import { DISTORTION, type FeatureLayout, REORDERING } from '../features/layout.js';
import { END, NONE, OPTION, START } from './lattice.js';
import { pathsByScore } from './n-best.js';
import type { Models } from './option-pruning.js';
import { Options } from './options.js';
import { orientationBetween, Search, type SearchSettings } from './search.js';
import { type Sentence, Spans } from './spans.js';

/** One way to translate a sentence, phrase by phrase in target order. Its options last until the next sentence. */
export interface Derivation {
  options: number[];
  starts: number[];
  ends: number[];
  features: number[];
  score: number;
}

type Steps = Pick<Derivation, 'options' | 'starts' | 'ends'>;

const byScore = (one: Derivation, other: Derivation): number => other.score - one.score;

/** Many derivations spell the same words; this many are tried for each distinct translation wanted. */
const PATHS_PER_TRANSLATION = 10;

export class Decoder {
  readonly options: Options;
  readonly spans: Spans;
  private readonly search: Search;

  constructor(
    readonly layout: FeatureLayout,
    private readonly settings: SearchSettings,
    targetId: (word: string) => number,
  ) {
    this.options = new Options(layout);
    this.spans = new Spans(this.options, targetId, settings.longestPhrase);
    this.search = new Search(this.options, this.spans, settings);
  }

  /** Gathers a sentence's options. */
  load(sentence: Sentence, models: Models): void {
    this.options.reset(models);
    this.spans.load(sentence, models.tables, this.settings.distortionLimit, this.settings.optionMargin);
  }

  /** Up to `count` derivations with distinct words, best first. */
  decode(sentence: Sentence, models: Models, count: number): Derivation[] {
    this.load(sentence, models);
    const best = this.search.run(models.weights[DISTORTION], count > 1);
    const derivations: Derivation[] = [];
    const spelt = new Set<number>();
    let tried = 0;
    for (const path of pathsByScore(this.search.lattice, best)) {
      if (spelt.size < spelt.add(this.hashWords(path)).size)
        derivations.push(this.scoreSteps(this.stepsOf(path), models.weights));
      if (derivations.length === count || ++tried === count * PATHS_PER_TRANSLATION) break;
    }
    // Recombination may overlook an orientation score, so full scores settle the order.
    return derivations.sort(byScore);
  }

  private hashWords(path: number[]): number {
    const { words, wordStarts } = this.options;
    const { lattice } = this.search;
    let hash = 1;
    for (const step of path) {
      const option = lattice.field(step, OPTION);
      for (let at = wordStarts[option + 1] - 1; at >= wordStarts[option]; at--) {
        hash = hashPair(hash, words[at] >= 0 ? words[at] : ~lattice.field(step, START));
      }
    }
    return hash;
  }

  /** The options of a span of the last sentence, those of the first table first. */
  optionsOf(start: number, end: number): number[] {
    return this.spans.optionsOf(start, end);
  }

  /** The derivation with one phrase translated in each of the other ways, best first. */
  alternatives({ options, starts, ends }: Derivation, phrase: number, weights: Float64Array): Derivation[] {
    return this.spans
      .optionsOf(starts[phrase], ends[phrase])
      .filter((option) => option !== options[phrase])
      .map((option) => this.scoreSteps({ options: options.with(phrase, option), starts, ends }, weights))
      .sort(byScore);
  }

  private stepsOf(path: number[]): Steps {
    const { lattice } = this.search;
    const steps: Steps = { options: [], starts: [], ends: [] };
    for (let at = path.length - 1; at >= 0; at--) {
      steps.options.push(lattice.field(path[at], OPTION));
      steps.starts.push(lattice.field(path[at], START));
      steps.ends.push(lattice.field(path[at], END));
    }
    return steps;
  }

  private scoreSteps({ options, starts, ends }: Steps, weights: Float64Array): Derivation {
    const features = new Array<number>(this.layout.size).fill(0);
    for (let at = 0; at < options.length; at++) {
      const lastEnd = at === 0 ? 0 : ends[at - 1];
      const way = orientationBetween(at === 0 ? NONE : starts[at - 1], lastEnd, starts[at], ends[at]);
      this.options.addOwnFeatures(options[at], features);
      features[DISTORTION] -= Math.abs(starts[at] - lastEnd);
      features[REORDERING + way] += this.options.reorderingScore(options[at], way);
      if (at === 0) continue;
      features[REORDERING + ORIENTATIONS + way] += this.options.reorderingScore(options[at - 1], ORIENTATIONS + way);
    }
    for (const model of this.options.languageModels) model.addFeatures(options, features);
    let score = 0;
    for (let at = 0; at < features.length; at++) score += features[at] * weights[at];
    return { options, starts, ends, features, score };
  }
}
