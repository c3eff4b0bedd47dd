// Rebuilds the web taggers: npx tsx scripts/build-tagger/web.ts SOURCES DATA

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { countEach } from '../../src/core/collections.js';
import { loadModel, saveModel } from '../../src/core/model-file.js';
import type { TrainingLabel } from '../../src/genre/tagger/cross-validation.js';
import { BUNDLED_ENCODER, encodeTexts, SHIFTS_FORMAT, shiftsPath } from '../../src/genre/tagger/encoder/encode.js';
import type { Encodings } from '../../src/genre/tagger/encoder/train-head.js';
import { learnFeatureSpace, type SpaceSettings } from '../../src/genre/tagger/feature-space.js';
import { FEW_WORDS, TAGGER_FORMAT, taggerPath } from '../../src/genre/tagger/model.js';
import { trainTagger } from '../../src/genre/tagger/train.js';
import { STRAY_SHARE } from './adjust.js';
import { readTranslations, shiftsOf } from './language-shifts.js';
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

/** Encoding takes minutes, so its result is kept in `cache`. */
async function encodeOnce(texts: string[], cache: string): Promise<Encodings> {
  const format = { kind: 'encoded texts', version: 1 };
  if (!existsSync(cache)) await saveModel(cache, format, await encodeTexts(BUNDLED_ENCODER, texts, {}));
  return loadModel(cache, format);
}

const [sources, data] = process.argv.slice(2);
if (data === undefined) throw new Error('Name two folders: SOURCES and DATA. See data/tagger/CREDITS.md.');

const pages = await readWebPages(data, SPACE.languages);
const texts = pages.map(({ text }) => text);
const translations = readTranslations(join(sources, 'NTREX'));
const { encoder, vectors } = await encodeOnce([...translations, ...texts], join(sources, 'web-vectors.model'));
const encodings = { encoder, vectors: vectors.slice(translations.length), languageShifts: shiftsOf(vectors) };
const options = { regularization: REGULARIZATION, strayShare: STRAY_SHARE, threads: 1, encodings };
const { model, validation } = await trainTagger(learnFeatureSpace(texts, SPACE), labelsOf(pages), options);
await saveModel(shiftsPath(), SHIFTS_FORMAT, encodings.languageShifts);
await saveModel(taggerPath('web'), TAGGER_FORMAT, { ...model, limits: { ...model.limits, words: FEW_WORDS } });
console.log(`Cross-validated accuracy: ${validation.accuracy.toFixed(3)}`);
