import { hashPair } from '../core/arrays.js';
import { ORIENTATIONS } from '../phrases/record.js';
import { DISTORTION, type FeatureLayout, REORDERING } from './features.js';
import { END, NONE, OPTION, START } from './lattice.js';
import { pathsByScore } from './n-best.js';
import { type Models, Options } from './options.js';
import { orientationBetween, Search, type SearchSettings } from './search.js';
import { type Sentence, Spans } from './spans.js';

/** One way to translate a sentence, phrase by phrase in target order. Its options last until the next sentence. */
export interface Derivation {
  options: number[];
  starts: number[];
  ends: number[];
  features: Float32Array;
  score: number;
}

/** Many derivations spell the same words; this many are tried for each distinct translation wanted. */
const PATHS_PER_TRANSLATION = 10;

export class Decoder {
  readonly options: Options;
  private readonly spans: Spans;
  private readonly search: Search;

  constructor(
    readonly layout: FeatureLayout,
    private readonly settings: SearchSettings,
    targetId: (word: string) => number,
  ) {
    this.options = new Options(layout);
    this.spans = new Spans(this.options, targetId);
    this.search = new Search(this.options, this.spans, settings);
  }

  /** Up to `count` derivations with distinct words, best first. */
  decode(sentence: Sentence, models: Models, count: number): Derivation[] {
    this.options.reset(models);
    this.spans.load(sentence, models.tables, this.settings.distortionLimit, this.settings.optionMargin);
    const best = this.search.run(models.weights[DISTORTION], count > 1);
    const derivations: Derivation[] = [];
    const spelt = new Set<number>();
    let tried = 0;
    for (const path of pathsByScore(this.search.lattice, best)) {
      if (spelt.size < spelt.add(this.hashWords(path)).size) derivations.push(this.derivationOf(path, models.weights));
      if (derivations.length === count || ++tried === count * PATHS_PER_TRANSLATION) break;
    }
    // Recombination may overlook an orientation score, so full scores settle the order.
    return derivations.sort((one, other) => other.score - one.score);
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

  private derivationOf(path: number[], weights: Float64Array): Derivation {
    const { lattice } = this.search;
    const features = new Float32Array(this.layout.size);
    const derivation: Derivation = { options: [], starts: [], ends: [], features, score: 0 };
    let lastStart = NONE;
    let lastEnd = 0;
    let lastOption = NONE;
    for (let at = path.length - 1; at >= 0; at--) {
      const option = lattice.field(path[at], OPTION);
      const start = lattice.field(path[at], START);
      const end = lattice.field(path[at], END);
      const way = orientationBetween(lastStart, lastEnd, start, end);
      this.options.addOwnFeatures(option, features);
      features[DISTORTION] -= Math.abs(start - lastEnd);
      features[REORDERING + way] += this.options.reorderingScore(option, way);
      if (lastOption !== NONE) {
        features[REORDERING + ORIENTATIONS + way] += this.options.reorderingScore(lastOption, ORIENTATIONS + way);
      }
      derivation.options.push(option);
      derivation.starts.push(start);
      derivation.ends.push(end);
      lastOption = option;
      lastStart = start;
      lastEnd = end;
    }
    for (const model of this.options.languageModels) model.addFeatures(derivation.options, features);
    for (let at = 0; at < features.length; at++) derivation.score += features[at] * weights[at];
    return derivation;
  }
}
