import { commonestFirst } from '../../core/collections.js';
import { sum } from '../../core/numbers.js';
import { detectLanguage } from '../../text/detect-language.js';
import type { FeatureCounter } from './counter.js';
import type { LanguageProfile } from './model.js';
import type { Grammar } from './prose.js';

const COMMON_WORDS = 20;
/** A text in a neighbouring language, such as Danish to Swedish, has less overlap or stranger spelling. */
const SURE_OVERLAP = 0.5;

/** The commonest words of some texts. */
export function profileOf(
  texts: readonly string[],
  counter: FeatureCounter,
  isWord: (feature: number) => boolean,
): Omit<LanguageProfile, 'lang'> {
  const counts = new Map<number, number>();
  let words = 0;
  for (const text of texts) {
    counter.count(text);
    words += counter.tally.words;
    for (const feature of counter.features.subarray(0, counter.size)) {
      counts.set(feature, (counts.get(feature) ?? 0) + counter.countOf(feature));
    }
  }
  const features = commonestFirst(counts).filter(isWord).slice(0, COMMON_WORDS);
  return { features, shares: features.map((feature) => (counts.get(feature) as number) / words) };
}

function overlapWith({ features, shares }: LanguageProfile, counter: FeatureCounter): number {
  let overlap = 0;
  for (let at = 0; at < features.length; at++) {
    overlap += Math.min(shares[at], counter.countOf(features[at]) / counter.tally.words);
  }
  return overlap / sum(shares) || 0;
}

/**
 * The language of the text that was just counted. The detector takes longer than all the rest of tagging, so it is not
 * asked about a text that has the spelling and the commonest words of one of the tagger's own languages.
 */
export function readLanguage(
  text: string,
  counter: FeatureCounter,
  profiles: readonly LanguageProfile[],
): { lang: string; grammar: Grammar } {
  const overlaps = profiles.map((profile) => overlapWith(profile, counter));
  const overlap = Math.max(0, ...overlaps);
  const isFamiliar = counter.familiarity > 0;
  const lang = isFamiliar && overlap >= SURE_OVERLAP ? profiles[overlaps.indexOf(overlap)].lang : detectLanguage(text);
  const own = profiles.find((profile) => profile.lang === lang);
  return { lang, grammar: { overlap, expected: own ? sum(own.shares) * counter.tally.words : 0 } };
}
