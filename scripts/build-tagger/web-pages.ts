import { join } from 'node:path';
import { groupBy, maxBy } from '../../src/core/collections.js';
import { collect } from '../../src/core/read.js';
import { readDocuments } from '../../src/formats/documents.js';
import type { TextDocument } from '../../src/formats/types.js';
import type { GenreTagger } from '../../src/genre/tagger/tagger.js';
import type { Source } from './sources.js';

export type WebPage = TextDocument & { genre: string; lang: string };

/** The pages that people gave exactly one register. */
export async function readWebPages(
  data: string,
  languages: string[],
  part: 'train' | 'test' = 'train',
): Promise<WebPage[]> {
  const files = languages.map((language) => join(data, 'web', `${language}.${part}.jsonl.gz`));
  return (await collect(readDocuments(files))).filter((page): page is WebPage => page.genre !== undefined);
}

/** The default tagger's genres that a page of each web register can have. It has none for verse. */
export const GENRES_OF_REGISTER: Record<string, string[]> = {
  narrative: ['news', 'fiction'],
  informational: ['reference', 'academic', 'legal'],
  opinion: ['review'],
  discussion: ['forum'],
  'how-to': ['instruction'],
  persuasion: ['promotion'],
  spoken: ['speech', 'conversation'],
};
/** These also hold kinds of page that none of their genres fits, such as diaries and sermons. */
const WIDE_REGISTERS = ['narrative', 'opinion'];
const LEAST_CHANCE = 0.1;

/** A source for each genre. Among the genres that a page's register allows, a tagger chooses. */
export function webSources(pages: WebPage[], tagger: GenreTagger): Source[] {
  const labelled = pages.flatMap(({ genre: register, text }) => {
    if (!(register in GENRES_OF_REGISTER)) return [];
    const { scores } = tagger.tag(text);
    const genre = maxBy(GENRES_OF_REGISTER[register], (each) => scores[each]);
    return scores[genre] >= (WIDE_REGISTERS.includes(register) ? LEAST_CHANCE : 0) ? [{ genre, text }] : [];
  });
  return [...groupBy(labelled, ({ genre }) => genre)].map(([genre, own]) => ({
    name: `web-${genre}`,
    genre,
    language: 'en',
    documents: own.map(({ text }) => [text]),
    budget: Number.POSITIVE_INFINITY,
  }));
}
