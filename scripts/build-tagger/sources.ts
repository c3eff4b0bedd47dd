// The training sources, with a model-labelled genre for each. data/tagger/CREDITS.md gives their licences.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import {
  conlluSentences,
  csvColumn,
  filesIn,
  type Lines,
  linesOf,
  markdownLines,
  markedDocuments,
  poMessages,
  teiParagraphs,
  untokenized,
} from './extract.js';

export type Language = 'en' | 'de';
export const LANGUAGES: readonly Language[] = ['en', 'de'];

export interface Source {
  name: string;
  genre: string;
  language: Language;
  documents: Lines[];
  /** Of words, where it is not the usual one. */
  budget?: number;
}

const source = (name: string, genre: string, language: Language, documents: Lines[]): Source => ({
  name,
  genre,
  language,
  documents,
});

/** Parts of the German-English training corpus, by `GENRE ID`. */
const PARALLEL_PARTS: readonly [name: string, genre: string, pattern: RegExp][] = [
  ['bcontrast', 'conversation', /^chat bcontrast\./],
  ['europarl', 'speech', /^parliament europarl\./],
  ['gnome-user-docs', 'instruction', /^support gnome-user-docs\./],
  ['ntrex', 'news', /^news ntrex\./],
  ['wikinews', 'news', /^news flores\./],
  ['pud-news', 'news', /^news pud\./],
  ['wikipedia', 'reference', /^wiki (?:pud|geneval)\./],
  ['wikivoyage', 'reference', /^wiki flores\.wikivoyage/],
];
/** Every part of that corpus with an open licence, for learning a dictionary. */
export const OPEN_PARALLEL_TEXT = / (?:bcontrast|europarl|gnome-user-docs|ntrex|flores|pud|geneval|tatoeba)\./;

export const parallelSide = (corpus: string, language: Language, pattern: RegExp): Promise<Lines[]> =>
  markedDocuments(join(corpus, `train.${language}.gz`), join(corpus, 'train.docs.gz'), pattern);

async function corpusSources(corpus: string): Promise<Source[]> {
  const tweets = await markedDocuments(join(corpus, 'mono.de.gz'), join(corpus, 'mono.docs.gz'), / germeval18\./);
  const sources = [source('germeval', 'forum', 'de', tweets)];
  for (const [name, genre, pattern] of PARALLEL_PARTS) {
    for (const language of LANGUAGES)
      sources.push(source(name, genre, language, await parallelSide(corpus, language, pattern)));
  }
  return sources;
}

/** Only the parts of GUM whose texts are under CC BY or CC BY-SA. */
function gumSources(folder: string): Source[] {
  const genres = { academic: 'academic', bio: 'reference', voyage: 'reference', news: 'news' };
  return Object.entries(genres).map(([part, genre]) =>
    source(
      `gum-${part}`,
      genre,
      'en',
      filesIn(join(folder, 'gum', 'dep'), new RegExp(`^GUM_${part}_`)).map(conlluSentences),
    ),
  );
}

function mascSources(folder: string): Source[] {
  const parts = {
    'face-to-face': 'conversation',
    telephone: 'conversation',
    ficlets: 'fiction',
    fiction: 'fiction',
    newspaper: 'news',
    technical: 'academic',
    twitter: 'forum',
    'debate-transcript': 'speech',
    letters: 'promotion',
  };
  const index = linesOf(readFileSync(join(folder, 'categories.txt'), 'utf8')).map((line) => line.split(' '));
  const untagged = (line: string): string => untokenized(line.replace(/_[^\s_]*(?= |$)/g, ''));
  return Object.entries(parts).map(([part, genre]) => {
    const texts = index
      .filter(([, category]) => category === part)
      .map(([file]) => readFileSync(join(folder, file), 'utf8'));
    return source(
      `masc-${part}`,
      genre,
      'en',
      texts.map((text) => linesOf(text).map(untagged)),
    );
  });
}

function nltkSources(folder: string): Source[] {
  const recased = (line: string): string =>
    untokenized(line).replace(/^\p{Ll}|\bi\b/gu, (letter) => letter.toUpperCase());
  const products = filesIn(join(folder, 'product_reviews_2'), /^(?!README).*\.txt$/, 'latin1')
    .flatMap((text) => text.split('[t]'))
    .map((review) => [...review.matchAll(/##(.*)/g)].map((match) => recased(match[1].trim())));
  const films = filesIn(join(folder, 'movie_reviews'), /cv\d\d0_.*txt$/).map((text) => linesOf(text).map(recased));
  const addresses = filesIn(join(folder, 'state_union'), /^(?:19[6-9]|20).*txt$/, 'latin1').map(linesOf);
  return [
    ...mascSources(join(folder, 'masc_tagged')),
    source('product-reviews', 'review', 'en', products),
    source('film-reviews', 'review', 'en', films),
    source('state-of-the-union', 'speech', 'en', addresses),
  ];
}

function interfaceSources(folder: string): Source[] {
  const [jupyter] = filesIn(join(folder, 'jupyterlab_language_pack_de_DE'), /\/jupyterlab\.json$/);
  const entries = Object.entries<string[]>(JSON.parse(jupyter)).filter(([key, texts]) => key && texts[0]);
  const catalogues = new Map<string, [string, string][][]>([
    ['jupyterlab', [entries.map(([key, [text]]) => [key.slice(key.indexOf('\u0004') + 1), text])]],
  ]);
  for (const name of ['django', 'wagtail', 'oscar']) {
    catalogues.set(name, filesIn(join(folder, name), /\/de\/LC_MESSAGES\/.*\.po$/).map(poMessages));
  }
  return [...catalogues].flatMap(([name, files]) =>
    LANGUAGES.map((language, side) =>
      source(
        name,
        'software',
        language,
        files.map((messages) => messages.flatMap((message) => linesOf(message[side]))),
      ),
    ),
  );
}

function wikipediaSource(folder: string, language: Language): Source {
  const { data } = JSON.parse(readFileSync(join(folder, 'xquad', `xquad.${language}.json`), 'utf8'));
  const articles = data as { paragraphs: { context: string }[] }[];
  return source(
    'xquad',
    'reference',
    language,
    articles.map(({ paragraphs }) => paragraphs.map(({ context }) => context)),
  );
}

function repositorySources(folder: string): Source[] {
  const files = (name: string, pattern: RegExp): string[] => filesIn(join(folder, name), pattern);
  const comments = linesOf(files('GoEmotions-pytorch', /original\/dev\.tsv$/)[0].replace(/\t.*|\[[A-Z]+\]/g, ''));
  const speeches = Object.values<string>(JSON.parse(files('codecentric.AI-bootcamp', /\/speeches\.json$/)[0]).speech);
  const goods: { title: string; description: string }[] = JSON.parse(
    files('DummyJSON', /^database\/products\.json$/)[0],
  );
  const shop = (pattern: RegExp, column: string): Lines[] =>
    files('magento2-sample-data', pattern).flatMap((csv) => csvColumn(csv, column));
  return [
    source('eltec', 'fiction', 'en', files('ELTeC-eng', /^level1\/ENG19.*xml$/).map(teiParagraphs)),
    source('eltec', 'fiction', 'de', files('ELTeC-deu', /^level1\/.*xml$/).map(teiParagraphs)),
    source('oa-stm', 'academic', 'en', files('OA-STM-Corpus', /SimpleText_auto\/.*txt$/).map(linesOf)),
    source('dhd', 'academic', 'de', files('DHd-Abstracts-2020', /^XML-files\/.*xml$/).map(teiParagraphs)),
    source(
      'site-policy',
      'legal',
      'en',
      files('site-policy', /^Policies\/(?:github-terms|privacy).*md$/).map(markdownLines),
    ),
    source(
      'gesetze',
      'legal',
      'de',
      files('gesetze', /^.\/(?:bgb|gg|stgb|hgb|bdsg_2018|urhg|kschg|vwvfg|vvg_2008)\/index\.md$/).map(markdownLines),
    ),
    source('recipes', 'instruction', 'en', files('public-domain-recipes', /^content\/[a-c].*md$/).map(markdownLines)),
    source('kochbuch', 'instruction', 'de', files('kochbuch', /^content\/rezepte\/.*md$/).map(markdownLines)),
    source('goemotions', 'forum', 'en', [comments]),
    source('political-speeches', 'speech', 'de', speeches.map(linesOf)),
    source(
      'dummyjson',
      'promotion',
      'en',
      goods.map(({ title, description }) => [title, description]),
    ),
    source(
      'magento-products',
      'promotion',
      'en',
      shop(/(?:Catalog|Configurable)SampleData\/fixtures\/(?:\w+\/)?products\w*\.csv$/, 'description'),
    ),
    source('magento-reviews', 'review', 'en', shop(/fixtures\/products_reviews\.csv$/, 'review')),
  ];
}

/** Samples beside this file: `# genre` starts a genre, each line is a document, and ` | ` is a line break. They
 * are short, so each genre's samples also make one long document. */
function modelWrittenSources(language: Language): Source[] {
  const text = readFileSync(fileURLToPath(new URL(`model-written.${language}.txt`, import.meta.url)), 'utf8');
  return text
    .split(/^# /m)
    .slice(1)
    .map(linesOf)
    .map(([genre, ...samples]) =>
      source(
        `model-written-${genre}`,
        genre,
        language,
        [...samples, samples.join(' | ')].map((sample) => sample.split(' | ')),
      ),
    );
}

export async function readSources(folder: string, corpus: string): Promise<Source[]> {
  return [
    ...(await corpusSources(corpus)),
    ...gumSources(folder),
    ...nltkSources(join(folder, 'nltk_data')),
    ...interfaceSources(folder),
    ...repositorySources(folder),
    ...LANGUAGES.flatMap((language) => [wikipediaSource(folder, language), ...modelWrittenSources(language)]),
  ];
}
