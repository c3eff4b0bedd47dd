// Sources that the bundled tagger is never trained on, with a model-labelled genre for each.
import { join } from 'node:path';
import { collect } from '../../src/core/read.js';
import { readDocuments } from '../../src/formats/documents.js';
import { markedDocuments } from './extract.js';
import { LANGUAGES, type Language, parallelSide } from './sources.js';

export interface UnseenSet {
  name: string;
  genre: string;
  language: Language;
  texts: string[];
}

/** Settings are chosen on the tuning half and figures are reported on the other. */
export type Half = 'tuning' | 'report';

const PARALLEL_PARTS: readonly [name: string, genre: string, pattern: RegExp][] = [
  ['WMT news', 'news', /^news (?:newstest201[456]|wmt2[24])/],
  ['WMT24 support chat', 'conversation', /^chat wmtchat24/],
  ['Reddit and Mastodon', 'forum', /^social (?:rocs|wmt2[24])/],
  ['WMT23 user reviews', 'review', /^ecommerce wmt23-ende/],
  ['WMT22 product pages', 'promotion', /^ecommerce wmt22/],
  ['Salesforce help, manuals', 'instruction', /^support (?:salesforce|wmt23)/],
  ['TED talks', 'speech', /^talks ted/],
  ['Novels and tales', 'fiction', /^fiction (?:book|wmt24)/],
  ['GNOME interface', 'software', /^software /],
];
const LABELLED_PARTS: readonly [name: string, genre: string, corpus: string, labels: string[]][] = [
  ['EWT reviews', 'review', 'ewt', ['reviews']],
  ['EWT answers', 'forum', 'ewt', ['answers']],
  ['Brown press', 'news', 'brown', ['news']],
  ['Brown learned', 'academic', 'brown', ['learned']],
  ['Brown fiction', 'fiction', 'brown', ['fiction', 'mystery', 'romance', 'adventure', 'science_fiction']],
  ['wikiHow', 'instruction', 'gum', ['whow']],
  ['GUM speeches', 'speech', 'gum', ['speech']],
  ['GUM conversations', 'conversation', 'gum', ['conversation']],
];

/** `data` holds the folders `de-en` and `genre`. */
export async function readUnseen(data: string, half: Half): Promise<UnseenSet[]> {
  const corpus = join(data, 'de-en');
  const halved = (documents: string[][]): string[] =>
    documents.filter((_, index) => index % 2 === Number(half === 'report')).map((lines) => lines.join('\n'));
  const sets: UnseenSet[] = [];
  for (const [name, genre, pattern] of PARALLEL_PARTS) {
    for (const language of LANGUAGES) {
      sets.push({ name, genre, language, texts: halved(await parallelSide(corpus, language, pattern)) });
    }
  }
  const articles = await markedDocuments(join(corpus, 'mono.de.gz'), join(corpus, 'mono.docs.gz'), / 10kgnad\./);
  sets.push({ name: 'Der Standard', genre: 'news', language: 'de', texts: halved(articles) });
  for (const [name, genre, set, labels] of LABELLED_PARTS) {
    const file = join(data, 'genre', `${set}.${half === 'tuning' ? 'train' : 'test'}.jsonl.gz`);
    const documents = (await collect(readDocuments([file]))).filter((document) =>
      labels.includes(document.genre ?? ''),
    );
    sets.push({ name, genre, language: 'en', texts: documents.map(({ text }) => text) });
  }
  return sets;
}
