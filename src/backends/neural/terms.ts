import type { GlossaryTerm } from '../../quality/terms/finder.js';

/** Finds a term's source with any short ending on its words, as it may be inflected. */
function patternOf({ source }: GlossaryTerm): RegExp {
  const words = source.split(/\s+/).map((word) => `${word.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}\\p{Ll}{0,3}`);
  return new RegExp(`(?<![\\p{LC}\\p{N}])${words.join('\\s+')}(?![\\p{LC}\\p{N}])`, 'giu');
}

/** The terms of each part of a segment. One that cannot be found goes to the first. */
export function shareTerms(parts: string[], terms: GlossaryTerm[]): GlossaryTerm[][] {
  const shares = parts.map((): GlossaryTerm[] => []);
  for (const term of terms) {
    const pattern = patternOf(term);
    const holders = shares.filter((_, at) => parts[at].search(pattern) >= 0);
    for (const share of holders.length > 0 ? holders : shares.slice(0, 1)) share.push(term);
  }
  return shares;
}

/**
 * The text with each term's target in the place of its source. A model copies such words, and fits the sentence to
 * them. If they were only demanded, it would often write its own word as well.
 */
export function withTargets(text: string, terms: GlossaryTerm[]): string {
  if (terms.length === 0) return text;
  const longestFirst = terms.toSorted((one, other) => other.source.length - one.source.length);
  const any = new RegExp(longestFirst.map((term) => `(${patternOf(term).source})`).join('|'), 'giu');
  return text.replace(any, (_, ...groups) => longestFirst[groups.findIndex((group) => group !== undefined)].target);
}
