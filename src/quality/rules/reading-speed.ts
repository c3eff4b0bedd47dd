import { primaryLanguage } from '../../text/language.js';
import { textOfContent } from '../../text/segments/segment.js';
import { type Rule, warning } from './rule.js';

/** In characters a second, at the generous end of what subtitlers allow. */
const LIMIT = 21;
const DENSE_SCRIPT_LIMITS: Partial<Record<string, number>> = { ja: 8, ko: 14, zh: 11 };

export const readingSpeed: Rule = {
  kind: 'reading-speed',
  check({ seconds }, { content }, { to }) {
    if (seconds === undefined || seconds <= 0) return [];
    const speed = Math.round([...textOfContent(content)].length / seconds);
    const limit = DENSE_SCRIPT_LIMITS[primaryLanguage(to)] ?? LIMIT;
    return speed > limit ? [warning(`the subtitle has ${speed} characters a second, and the limit is ${limit}`)] : [];
  },
};
