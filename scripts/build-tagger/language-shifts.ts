import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../../src/core/collections.js';
import { mean } from '../../src/core/numbers.js';

const LANGUAGES = `eng-US swe fin fra arb ben bul cat ces dan deu ell spa est fas heb hin hrv hun ind ita jpn kor lit
  nld nob pol por ron rus swa tam tha tur ukr urd vie zho-CN`.split(/\s+/);
const [ARTICLES, STRIDE] = [8, 15];

/** The same few articles of NTREX in each language, language after language. */
export function readTranslations(folder: string): string[] {
  const linesIn = (...path: string[]): string[] => readFileSync(join(folder, ...path), 'utf8').split('\n');
  const ids = linesIn('DOCUMENT_IDS.tsv');
  const articles = [...groupBy(ids.keys(), (line) => ids[line]).values()];
  return LANGUAGES.flatMap((language) => {
    const lines = linesIn('NTREX-128', `newstest2019-ref.${language}.txt`);
    return Array.from({ length: ARTICLES }, (_, at) =>
      articles[at * STRIDE].map((line) => lines[line].trim()).join(' '),
    );
  });
}

/** From the vectors of those articles: how far each other language lies from English. */
export function shiftsOf(vectors: Float32Array[]): Float32Array[] {
  const [english, ...others] = LANGUAGES.map((_, language) => {
    const own = vectors.slice(language * ARTICLES, (language + 1) * ARTICLES);
    return own[0].map((_, at) => mean(own.map((vector) => vector[at])));
  });
  return others.map((centre) => centre.map((value, at) => value - english[at]));
}
