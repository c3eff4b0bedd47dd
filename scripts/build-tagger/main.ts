// Rebuilds the bundled tagger: npx tsx scripts/build-tagger/main.ts SOURCES DATA
// data/tagger/CREDITS.md says what the two folders hold.
import { join } from 'node:path';
import { saveModel } from '../../src/core/model-file.js';
import { learnFeatureSpace, type SpaceSettings } from '../../src/genre/tagger/feature-space.js';
import { bundledTaggerPath, TAGGER_FORMAT } from '../../src/genre/tagger/model.js';
import { trainTagger } from '../../src/genre/tagger/train.js';
import { adjusted } from './adjust.js';
import { gatherBatches, labelBatches } from './examples.js';
import { LANGUAGES } from './sources.js';

// Openings, layout and topics tell a source better than a genre, so they are left out.
const SPACE: SpaceSettings = {
  languages: [...LANGUAGES],
  mix: { words: 0.37, wordParts: 0.23, patterns: 0.4, opening: 0, style: 0, topics: 0 },
  functionWords: 300,
  mostFeatures: 32_000,
};
// Far stronger than for a user's tagger, as new text will come from other sources.
const REGULARIZATION = 5;
const FOLDS = 3;

const [sources, data] = process.argv.slice(2);
if (data === undefined) throw new Error('Name two folders: SOURCES and DATA. See data/tagger/CREDITS.md.');

const batches = await gatherBatches(sources, join(data, 'de-en'));
const texts = batches.flatMap((batch) => batch.texts);
const space = learnFeatureSpace(texts, SPACE);
const { model } = await trainTagger(space, labelBatches(batches), {
  regularization: REGULARIZATION,
  folds: FOLDS,
  threads: 1,
});
await saveModel(bundledTaggerPath(), TAGGER_FORMAT, adjusted(model));
console.log(`Wrote ${bundledTaggerPath()} from ${texts.length} passages.`);
