import { createHash } from 'node:crypto';
import { checkLists, checkOptions, NAME, PATH, required, wholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { saveModel } from '../../core/model-file.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { BUNDLED_ENCODER, encodeTexts } from './encoder/encode.js';
import { languagesOf, learnFeatureSpace } from './feature-space.js';
import { LABEL_ADVICE, type LabelOptions, readLabelled } from './labelled.js';
import { TAGGER_FORMAT } from './model.js';
import { DEFAULT_SPACE, trainTagger } from './train.js';
import type { GenreValidation } from './validation.js';

export interface LearnGenresOptions extends CommonOptions, LabelOptions {
  /** Where the tagger is written. */
  out: string;
  /** A multilingual encoder to build on: a folder or a name on the hub, or `true` for that of `web-multilingual`. */
  encoder?: string | true;
  /** Of cross-validation. Defaults to 5. */
  folds?: number;
}

export interface LearnedGenres extends GenreValidation {
  folds: number;
  /** Documents with no label or no text. */
  skipped: number;
}

const FEW_EXAMPLES = 5;

/** Trains a tagger on labelled documents, saves it, and reports how it does on documents held out in turn. */
export async function learnGenres(paths: string[], options: LearnGenresOptions): Promise<LearnedGenres> {
  checkLists({ paths });
  const encoder = options?.encoder === true ? BUNDLED_ENCODER : options?.encoder;
  checkOptions({ ...options, encoder }, { out: required(PATH), folds: wholeNumber(2, 20), encoder: NAME });
  const { out, docs, lang, reporter = silentReporter } = options;
  await refuseOverwrite([out], [docs], paths);
  const { documents, skipped } = await readLabelled(paths, options);
  if (documents.every(({ genre }) => genre === documents[0].genre)) {
    throw new InputError(`the only genre is "${documents[0].genre}", and a tagger needs two or more; ${LABEL_ADVICE}`);
  }
  // A copy of a training text would flatter the figures, so copies are held out together.
  const labels = documents.map(({ genre, text }) => ({ genre, group: createHash('sha1').update(text).digest('hex') }));
  if (labels.every(({ group }) => group === labels[0].group)) throw new InputError('all documents have the same text');

  const texts = documents.map(({ text }) => text);
  const encodings = encoder === undefined ? undefined : await encodeTexts(encoder, texts, options);
  const space = learnFeatureSpace(texts, { ...DEFAULT_SPACE, languages: languagesOf(documents, lang) });
  const { model, validation } = await trainTagger(space, labels, { ...options, encodings });
  const rare = validation.genres.filter((genre) => genre.documents < FEW_EXAMPLES).map(({ genre }) => genre);
  if (rare.length > 0) reporter.warn(`too few documents to learn well (under ${FEW_EXAMPLES}): ${rare.join(', ')}`);
  await saveModel(out, TAGGER_FORMAT, model);
  return { ...validation, skipped };
}
