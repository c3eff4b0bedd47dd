import { primaryLanguage } from '../../text/language.js';
import type { Segment } from '../../text/segments/segment.js';
import { error, type Rule, warning, wordingOf } from './rule.js';

/** How long a text comes out, against English, by the measure below. */
const EXPANSION: Partial<Record<string, number>> = {
  ...{ de: 1.2, nl: 1.15, fr: 1.25, es: 1.2, it: 1.2, pt: 1.15 },
  ...{ ru: 1.15, uk: 1.1, pl: 1.1, el: 1.2, ar: 0.85, he: 0.8, zh: 0.95 },
};
/** The spread of the log of the ratio is that of long texts, plus this much chance in each character. */
const [SPREAD, CHANCE] = [0.1, 1.1];
const [SUSPECT_SPREADS, WRONG_SPREADS] = [2.5, 5];
const SHORTEST_JUDGED = 15;
const SENTENCE_END = /[.!?](?=\s+[^\p{Ll}\s]|["”»)<]|$)|[。！？।؟]/gu;

const sentencesIn = ({ text }: Segment): number => text.match(SENTENCE_END)?.length ?? 0;

/** In Latin letters: a Chinese character says as much as three, and a syllable sign nearly two. */
function sizeOf(segment: Segment, language: string): number {
  const text = wordingOf(segment);
  let size = text.length;
  for (let at = 0; at < text.length; at++) {
    const unit = text.charCodeAt(at);
    if (unit >= 0x4e00 && unit <= 0xd7af) size += unit <= 0x9fff ? 2 : 1.2;
    else if (unit >= 0x3040 && unit <= 0x30ff) size += 0.6;
  }
  return size / (EXPANSION[primaryLanguage(language)] ?? 1);
}

/** A translation is neither cut off nor running on. The shorter the source, the less its length tells (Gale and Church 1993). */
export const length: Rule = {
  kind: 'length',
  check(source, target, { from, to }) {
    // Languages differ in their number of branches.
    if (source.codes.some(({ kind }) => kind === 'branch')) return [];
    const [given, taken] = [sizeOf(source, from), sizeOf(target, to)];
    const ratio = taken / given;
    const spreads = Math.log(ratio) / Math.hypot(SPREAD, CHANCE / Math.sqrt(given));
    if (spreads > WRONG_SPREADS) {
      const breach = ratio > 3 && taken > 200 ? error : warning;
      return [breach(`the translation is ${ratio.toFixed(1)} times as long as usual`)];
    }
    if (spreads > -1 || given < SHORTEST_JUDGED) return [];
    const lacksSentence = sentencesIn(target) < sentencesIn(source);
    if (!lacksSentence && spreads > -SUSPECT_SPREADS) return [];
    const isWrong = spreads < -WRONG_SPREADS && given >= 40 && (lacksSentence || ratio < 0.3);
    const share = `${Math.round(100 * ratio)}% of the usual length`;
    return [(isWrong ? error : warning)(`the translation has ${share}, and may be cut off`)];
  },
};
