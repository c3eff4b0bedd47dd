import { createHash } from 'node:crypto';
import { checkLists, checkOptions, PATH, required, wholeNumber } from '../../core/checks.js';
import { InputError } from '../../core/errors.js';
import { saveModel } from '../../core/model-file.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { readDocuments } from '../../formats/documents.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import type { TextDocument } from '../../formats/types.js';
import { languagesOf, learnFeatureSpace } from './feature-space.js';
import { MOST_GENRES, TAGGER_FORMAT, UNKNOWN_GENRE } from './model.js';
import { MOST_CHARACTERS_READ } from './token-forms.js';
import { DEFAULT_SPACE, trainTagger } from './train.js';
import type { GenreValidation } from './validation.js';

export interface LearnGenresOptions extends CommonOptions {
  /** Where the tagger is written. */
  out: string;
  /** The language of documents that name none, and the side to read from bilingual files. */
  lang?: string;
  /** A file with `GENRE<TAB>ID` for each line of the one text. */
  docs?: string;
  /** Of cross-validation. Defaults to 5. */
  folds?: number;
}

export interface LearnedGenres extends GenreValidation {
  /** Documents with no label or no text. */
  skipped: number;
}

type Labelled = TextDocument & { genre: string };

/** About 80 million words. Training holds its texts in memory. */
const MOST_TRAINING_CHARACTERS = 5e8;
const FEW_EXAMPLES = 5;
const LABEL_ADVICE = 'label documents with a "genre" field or column, with --docs, or by a subfolder per genre';

async function readLabelled(paths: string[], options: LearnGenresOptions): Promise<[Labelled[], number]> {
  const labelled: Labelled[] = [];
  // `News` and `news ` are one genre, spelled as it first came.
  const spellings = new Map<string, string>();
  let [skipped, characters] = [0, 0];
  for await (const batch of readDocuments(paths, { ...options, genreFromFolders: true })) {
    for (const document of batch) {
      const { file, text } = document;
      const spelling = document.genre?.trim().normalize('NFC') ?? '';
      const key = spelling.toLowerCase();
      if (key === '' || key === UNKNOWN_GENRE || !/\S/.test(text)) {
        skipped++;
        continue;
      }
      if (!spellings.has(key)) spellings.set(key, spelling);
      if (spellings.size > MOST_GENRES) {
        throw new InputError(`more than ${MOST_GENRES} genres, the last being "${spelling}"; are these ids?`, { file });
      }
      characters += Math.min(text.length, MOST_CHARACTERS_READ);
      if (characters > MOST_TRAINING_CHARACTERS) {
        throw new InputError(`more than ${MOST_TRAINING_CHARACTERS} characters to learn from; use a sample`, { file });
      }
      labelled.push({ ...document, genre: spellings.get(key) as string });
    }
  }
  if (spellings.size < 2) {
    const found =
      spellings.size === 0 ? 'no document has both text and a genre' : `the only genre is "${labelled[0].genre}"`;
    throw new InputError(`${found}, and a tagger needs two or more; ${LABEL_ADVICE}`);
  }
  return [labelled, skipped];
}

/** Trains a tagger on labelled documents, saves it, and reports how it does on documents held out in turn. */
export async function learnGenres(paths: string[], options: LearnGenresOptions): Promise<LearnedGenres> {
  checkLists({ paths });
  checkOptions(options, { out: required(PATH), folds: wholeNumber(2, 20) });
  const { out, docs, lang, reporter = silentReporter } = options;
  await refuseOverwrite([out], [docs], paths);
  const [documents, skipped] = await readLabelled(paths, options);
  if (skipped > 0) reporter.warn(`documents left out for having no text or no genre: ${skipped}`);
  // A copy of a training text would flatter the figures, so copies are held out together.
  const labels = documents.map(({ genre, text }) => ({ genre, group: createHash('sha1').update(text).digest('hex') }));
  if (labels.every(({ group }) => group === labels[0].group)) throw new InputError('all documents have the same text');

  const texts = documents.map(({ text }) => text);
  const space = learnFeatureSpace(texts, { ...DEFAULT_SPACE, languages: languagesOf(documents, lang) });
  const { model, validation } = await trainTagger(space, labels, options);
  const rare = validation.genres.filter((genre) => genre.documents < FEW_EXAMPLES).map(({ genre }) => genre);
  if (rare.length > 0) reporter.warn(`too few documents to learn well (under ${FEW_EXAMPLES}): ${rare.join(', ')}`);
  await saveModel(out, TAGGER_FORMAT, model);
  return { ...validation, skipped };
}
