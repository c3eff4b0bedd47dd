import type { TranslationDetails } from '../../backends/backend.js';
import { addTo, groupBy } from '../../core/collections.js';
import { linkSource, linkTarget } from '../../core/rows.js';
import { lowerCase } from '../../text/case.js';
import { stemmerFor, stopWordsFor } from '../../text/stem.js';

export interface GenrePhrase {
  source: string;
  /** Its commonest translation in each genre that uses it. */
  translations: Record<string, string>;
}

function contentTest(language: string): (token: string) => boolean {
  const stopWords = stopWordsFor(language);
  return (token) => /^\p{L}{2,}$/u.test(token) && !stopWords.has(lowerCase(token, language));
}

function commonest(texts: string[]): string {
  return [...groupBy(texts, (text) => text).values()].sort((one, other) => other.length - one.length)[0][0];
}

/** The source words that a system translated by unrelated words in different genres, the most varied first. */
export function findGenrePhrases(
  lines: { genre: string; details: TranslationDetails }[],
  { from, to }: { from: string; to: string },
): GenrePhrase[] {
  const [isSourceContent, isTargetContent] = [from, to].map(contentTest);
  const uses = new Map<string, { genre: string; text: string }[]>();
  for (const { genre, details } of lines) {
    for (const [position, links] of groupBy(details.links, linkSource)) {
      const source = details.sourceTokens[position];
      const words = links.map((link) => details.targetTokens[linkTarget(link)]);
      if (!isSourceContent(source) || !words.some(isTargetContent)) continue;
      addTo(uses, source, { genre, text: lowerCase(words.slice(words.findIndex(isTargetContent)).join(' '), to) });
    }
  }
  const stem = stemmerFor(to);
  const senses = ({ translations }: GenrePhrase): number =>
    new Set(Object.values(translations).map((text) => stem(text.split(' ')[0]))).size;
  return [...uses]
    .map(([source, found]) => {
      const byGenre = [...groupBy(found, ({ genre }) => genre)];
      const entries = byGenre.map(([genre, members]) => [genre, commonest(members.map(({ text }) => text))]);
      return { source, translations: Object.fromEntries(entries) };
    })
    .filter((phrase) => senses(phrase) > 1)
    .sort((one, other) => senses(other) - senses(one));
}
