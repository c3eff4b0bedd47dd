// Rebuilds the bundled tagger: npx tsx scripts/build-tagger/main.ts SOURCES DATA
// data/tagger/CREDITS.md says what the two folders hold.
import { join } from 'node:path';
import { saveModel } from '../../src/core/model-file.js';
import { DEFAULT_SEED } from '../../src/core/options.js';
import { Random } from '../../src/core/random.js';
import { learnFeatureSpace, type SpaceSettings } from '../../src/genre/tagger/feature-space.js';
import { TAGGER_FORMAT, type TaggerModel, taggerPath } from '../../src/genre/tagger/model.js';
import { GenreTagger } from '../../src/genre/tagger/tagger.js';
import { trainTagger } from '../../src/genre/tagger/train.js';
import { adjusted, STRAY_SHARE } from './adjust.js';
import { learnGlosser } from './carry.js';
import { type Batch, batchesOf, labelBatches } from './examples.js';
import { LANGUAGES, readSources } from './sources.js';
import { readWebPages, webSources } from './web-pages.js';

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

async function train(batches: Batch[]): Promise<TaggerModel> {
  const space = learnFeatureSpace(
    batches.flatMap(({ texts }) => texts),
    SPACE,
  );
  const options = { regularization: REGULARIZATION, folds: FOLDS, strayShare: STRAY_SHARE, threads: 1 };
  return adjusted((await trainTagger(space, labelBatches(batches), options)).model);
}

const [sources, data] = process.argv.slice(2);
if (data === undefined) throw new Error('Name two folders: SOURCES and DATA. See data/tagger/CREDITS.md.');

const random = new Random(DEFAULT_SEED);
const gloss = await learnGlosser(join(data, 'de-en'), random);
const batches = batchesOf(await readSources(sources, join(data, 'de-en')), gloss, random);
const web = webSources(await readWebPages(data, ['en']), new GenreTagger(await train(batches)));
await saveModel(taggerPath(), TAGGER_FORMAT, await train([...batches, ...batchesOf(web, gloss, random)]));
