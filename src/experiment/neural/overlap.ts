import { lowerCase } from '../../text/case.js';
import { scanTokens } from '../../text/tokenize.js';

export interface VocabularyOverlap {
  name: string;
  /** The distinct words that occur more than once, ignoring case. */
  words: number;
  /** How many of them each domain has too, in the order of the domains. */
  shared: number[];
}

function repeatedWords(lines: string[], language: string): Set<string> {
  const seen = new Set<string>();
  const repeated = new Set<string>();
  for (const line of lines) {
    scanTokens(line, language, (start, end, kind) => {
      const word = lowerCase(line.slice(start, end), language);
      if (kind === 'word') (seen.has(word) ? repeated : seen).add(word);
    });
  }
  return repeated;
}

export function vocabularyOverlap(domains: { name: string; lines: string[] }[], language: string): VocabularyOverlap[] {
  const vocabularies = domains.map(({ lines }) => repeatedWords(lines, language));
  return vocabularies.map((words, at) => ({
    name: domains[at].name,
    words: words.size,
    shared: vocabularies.map((other) => [...words].filter((word) => other.has(word)).length),
  }));
}
