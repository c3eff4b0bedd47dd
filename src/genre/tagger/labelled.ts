import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { readDocuments } from '../../formats/documents.js';
import type { TextDocument } from '../../formats/types.js';
import { UNKNOWN_GENRE } from './judgement.js';
import { MOST_GENRES } from './model.js';
import { MOST_CHARACTERS_READ } from './token-forms.js';

export interface LabelOptions {
  /** The language of documents that name none, and the side to read from bilingual files. */
  lang?: string;
  /** A file with `GENRE<TAB>ID` for each line of the one text. */
  docs?: string;
  /** The key or column that holds the text. */
  textField?: string;
}

type Labelled = TextDocument & { genre: string };

/** About 80 million words. They are held in memory. */
const MOST_CHARACTERS = 5e8;
export const LABEL_ADVICE = 'label documents with a "genre" field or column, with --docs, or by a subfolder per genre';

/** The documents that have text and a label. A label that matches one of `genres` is spelled as it is there. */
export async function readLabelled(
  paths: string[],
  options: CommonOptions & LabelOptions,
  genres: string[] = [],
): Promise<{ documents: Labelled[]; skipped: number }> {
  const { reporter = silentReporter } = options;
  const labelled: Labelled[] = [];
  // `News` and `news ` are one genre, spelled as it first came.
  const spellings = new Map(genres.map((genre) => [genre.toLowerCase(), genre]));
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
      if (characters > MOST_CHARACTERS) {
        throw new InputError(`more than ${MOST_CHARACTERS} characters of labelled text; use a sample`, { file });
      }
      labelled.push({ ...document, genre: spellings.get(key) as string });
    }
  }
  if (labelled.length === 0) throw new InputError(`no document has both text and a genre; ${LABEL_ADVICE}`);
  if (skipped > 0) reporter.warn(`documents left out for having no text or no genre: ${skipped}`);
  return { documents: labelled, skipped };
}
