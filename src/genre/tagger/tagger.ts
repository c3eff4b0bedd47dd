import { UsageError } from '../../core/errors.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { UNDETERMINED_LANGUAGE } from '../../text/language.js';
import { bestOf } from './calibration.js';
import { FeatureCounter } from './counter.js';
import { findEvidence } from './evidence.js';
import { type GenreJudgement, noJudgement, verdictOf } from './judgement.js';
import { readLanguage } from './languages.js';
import { scoreInto } from './linear.js';
import { FEW_WORDS, type TaggerModel } from './model.js';
import { flawOf } from './prose.js';
import { DenseEncoder, weighCounts } from './vectors.js';

/** Judges texts in memory, one at a time. */
export class GenreTagger {
  /** The scores of the last text that was judged, in the order of the model's genres. */
  readonly scores: Float64Array;
  private readonly counter: FeatureCounter;
  private readonly encoder: DenseEncoder;

  constructor(readonly model: TaggerModel) {
    if (model.head) throw new UsageError('a tagger with an encoder cannot answer at once; use startJudge');
    const features = new Vocabulary(model.weighting.features);
    this.counter = new FeatureCounter(model.reading, (name) => features.idOf(name));
    this.encoder = new DenseEncoder(model.weighting, model.topics);
    this.scores = new Float64Array(model.genres.length);
  }

  tag(text: string, explain: boolean = false): GenreJudgement {
    const { model, counter, encoder, scores } = this;
    const { limits, tolerance, profiles = [] } = model;
    counter.count(text);
    const { lang, grammar } = readLanguage(text, counter, profiles);
    if (counter.tally.words < limits.words) return noJudgement('too few words', lang);
    const flaw = tolerance && flawOf(text, counter.tally, grammar);
    if (!this.knows(lang)) return noJudgement(flaw ?? 'unfamiliar language', lang);

    const sparse = { features: counter.features, values: counter.counts, start: 0, end: counter.size };
    weighCounts(sparse, model.weighting);
    scoreInto(scores, model.weights, sparse, encoder.encode(sparse, counter.style));
    const judgement = Object.assign(verdictOf(model.genres, scores, model.sharpness), { lang });
    if (flaw && !tolerance[flaw]?.includes(judgement.genre)) return noJudgement(flaw, lang);
    return explain ? { ...judgement, evidence: findEvidence(model, bestOf(scores), sparse, encoder) } : judgement;
  }

  /** Where the text's language or the tagger's own are in doubt, spelling decides. */
  private knows(lang: string): boolean {
    const { profiles = [], limits } = this.model;
    if (profiles.some((profile) => profile.lang === lang)) return true;
    const isNamed = lang !== UNDETERMINED_LANGUAGE && this.counter.tally.words >= FEW_WORDS;
    return !(isNamed && profiles.length > 0) && this.counter.familiarity >= limits.familiarity;
  }
}
