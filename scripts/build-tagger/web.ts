// Rebuilds the web taggers: npx tsx scripts/build-tagger/web.ts SOURCES DATA
import { countEach } from '../../src/core/collections.js';
import { saveModel } from '../../src/core/model-file.js';
import type { TrainingLabel } from '../../src/genre/tagger/cross-validation.js';
import { learnFeatureSpace, type SpaceSettings } from '../../src/genre/tagger/feature-space.js';
import { TAGGER_FORMAT, taggerPath } from '../../src/genre/tagger/model.js';
import { FEW_WORDS } from '../../src/genre/tagger/screening.js';
import { trainTagger } from '../../src/genre/tagger/train.js';
import { readWebPages, type WebPage } from './web-pages.js';

const SPACE: SpaceSettings = {
  languages: ['en', 'sv', 'fi', 'fr'],
  mix: { words: 0.3, wordParts: 0.35, patterns: 0.2, opening: 0.1, style: 0.04, topics: 0 },
  functionWords: 500,
  mostFeatures: 60_000,
};
const REGULARIZATION = 0.35;
const REGISTERS = 8;
/** Keeps a register with two pages from weighing as much as one with hundreds. */
const SMOOTHING = 0.05;

/** Within a language, all registers weigh about the same. */
function labelsOf(pages: WebPage[]): TrainingLabel[] {
  const sizes = countEach(pages.flatMap(({ lang, genre }) => [lang, `${lang} ${genre}`]));
  return pages.map(({ id, lang, genre }) => {
    const share = (sizes.get(`${lang} ${genre}`) as number) / (sizes.get(lang) as number);
    return { genre, group: id, weight: 1 / (REGISTERS * share + SMOOTHING) };
  });
}

const [, data] = process.argv.slice(2);
if (data === undefined) throw new Error('Name two folders: SOURCES and DATA. See data/tagger/CREDITS.md.');

const pages = await readWebPages(data, SPACE.languages);
const space = learnFeatureSpace(
  pages.map(({ text }) => text),
  SPACE,
);
const { model, validation } = await trainTagger(space, labelsOf(pages), { regularization: REGULARIZATION, threads: 1 });
await saveModel(taggerPath('web'), TAGGER_FORMAT, { ...model, limits: { ...model.limits, words: FEW_WORDS } });
console.log(
  validation.accuracy,
  validation.calibrationError,
  model.limits,
  model.tolerance,
  model.profiles?.map((p) => p.lang),
);
