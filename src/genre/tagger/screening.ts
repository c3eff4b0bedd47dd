// Learns which texts a tagger should decline to judge.
import { countEach, groupBy } from '../../core/collections.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { detectLanguage } from '../../text/detect-language.js';
import { UNDETERMINED_LANGUAGE } from '../../text/language.js';
import { FeatureCounter } from './counter.js';
import type { FeatureSpace } from './feature-space.js';
import { profileOf, readLanguage } from './languages.js';
import { FEW_WORDS, featureName, type LanguageProfile, type TaggerModel, WORD } from './model.js';
import { flawOf, type Tolerance } from './prose.js';
import { familiarGain } from './spelling.js';

// A limit gives way where more than this share of the examples would fall below it.
const TOO_SHORT_SHARE = 0.002;
const UNFAMILIAR_SHARE = 0.01;
const PROFILED_TEXTS = 1000;
/** A rarer language is taken for the detector's mistake, or for a stray. */
const LEAST_LANGUAGE_SHARE = 0.005;
const CHECKED_PER_GENRE = 200;

const lowEnd = (values: Int32Array | Float32Array, share: number): number =>
  values.toSorted()[Math.floor(values.length * share)];

function evenSample<Item>(items: readonly Item[], size: number): Item[] {
  const count = Math.min(size, items.length);
  return Array.from({ length: count }, (_, index) => items[Math.floor((index * items.length) / count)]);
}

/** None if the detector cannot name the language of most texts. */
function learnProfiles(texts: readonly string[], counter: FeatureCounter, names: Vocabulary): LanguageProfile[] {
  const sample = evenSample(texts, PROFILED_TEXTS);
  const textsOf = groupBy(sample, detectLanguage);
  if ((textsOf.get(UNDETERMINED_LANGUAGE)?.length ?? 0) > sample.length / 2) return [];
  const word = new RegExp(`^${featureName(WORD, '\\p{L}')}`, 'u');
  return [...textsOf]
    .filter(([lang, own]) => lang !== UNDETERMINED_LANGUAGE && own.length >= LEAST_LANGUAGE_SHARE * sample.length)
    .map(([lang, own]) => ({ lang, ...profileOf(own, counter, (feature) => word.test(names.wordOf(feature))) }));
}

/** `genres` follow the texts of `space`. A genre tolerates a flaw that more than `strayShare` of its examples have. */
export function learnScreening(
  { texts, reading, weighting, words, familiarity }: FeatureSpace,
  genres: readonly string[],
  strayShare: number = 0,
): Pick<TaggerModel, 'limits' | 'profiles' | 'tolerance'> {
  const names = new Vocabulary(weighting.features);
  const counter = new FeatureCounter(reading, (name) => names.idOf(name));
  const profiles = learnProfiles(texts, counter, names);
  const tolerance: Tolerance = {};
  for (const [genre, documents] of groupBy(texts.keys(), (document) => genres[document])) {
    const flaws = evenSample(documents, CHECKED_PER_GENRE).map((document) => {
      counter.count(texts[document]);
      return flawOf(texts[document], counter.tally, readLanguage(texts[document], counter, profiles).grammar);
    });
    for (const [flaw, count] of countEach(flaws)) {
      if (flaw && count > strayShare * flaws.length) tolerance[flaw] = [...(tolerance[flaw] ?? []), genre];
    }
  }
  const limits = {
    words: Math.max(1, Math.min(FEW_WORDS, lowEnd(words, TOO_SHORT_SHARE))),
    familiarity: Math.min(familiarGain(reading.spelling), lowEnd(familiarity, UNFAMILIAR_SHARE)),
  };
  return { limits, profiles, tolerance };
}
