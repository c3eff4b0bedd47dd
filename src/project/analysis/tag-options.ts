import { type Check, type Checks, FILE, listOf, NAME, numberIn, oneOf, PATH, wholeNumber } from '../../core/checks.js';
import type { InputError } from '../../core/errors.js';
import type { QueueOptions } from '../../core/options.js';
import type { Curated, CurationOptions } from '../../genre/curation/curate.js';
import type { TagCounts } from '../../genre/curation/ledger.js';
import { TAG_FORMATS } from '../../genre/curation/tag-formats.js';
import type { GenreShare } from '../../genre/tagger/census.js';
import type { StyleGroup } from '../../genre/tagger/discover.js';
import { MOST_GENRES } from '../../genre/tagger/model.js';

export interface TagOptions extends CurationOptions, QueueOptions {
  /** `web`, `web-multilingual` or a file made by `learnGenres`. Defaults to the bundled tagger of 12 genres. */
  model?: string;
  /** In place of a tagger, groups the documents into this many styles. */
  discover?: number;
  /** Goes by the tags that an earlier run with the same `model` put in the records. */
  tagged?: boolean;
  /** The language of documents that name none, and the side to read from bilingual files. */
  lang?: string;
  /** A file with `GENRE<TAB>ID` or `ID` for each line of the one text. */
  docs?: string;
  /** The key or column that holds the text. */
  textField?: string;
  /** Where bad records go. Defaults to a file beside `out` or within `split`. */
  rejects?: string;
  /** A project to store tags and signals in. It is made if need be. */
  project?: string;
  /** Where to write an HTML page. */
  report?: string;
}

export interface TagResult extends Curated {
  /** Of all documents, kept or not. */
  genres: GenreShare[];
  counts: TagCounts;
  /** With `discover`. */
  groups?: StyleGroup[];
  /** Which tagger to use, if many documents are in languages that this one lacks. */
  advice?: string;
  /** Bad records, and the damaged files among several. All else was tagged. */
  failures: InputError[];
  /** The file of bad records, if there were any. `failures` then has only the first. */
  rejects?: string;
  /** For a folder of shards. `resumed` were finished by an earlier run. */
  shards?: { written: number; resumed: number; failed: number };
}

const MIX: Check = {
  expected: 'genres with shares above 0, such as news=60,forum=40',
  accepts: (mix) => listOf(numberIn(Number.MIN_VALUE, Number.MAX_SAFE_INTEGER)).accepts(Object.values(mix ?? {})),
};

export const TAG_CHECKS: Checks<TagOptions> = {
  model: PATH,
  discover: wholeNumber(2, MOST_GENRES),
  format: oneOf(TAG_FORMATS),
  split: PATH,
  splitFormat: oneOf(TAG_FORMATS.filter((format) => format !== 'table')),
  dropped: FILE,
  rejects: FILE,
  textField: NAME,
  keep: listOf(NAME),
  drop: listOf(NAME),
  keepLang: listOf(NAME),
  dropLang: listOf(NAME),
  minConfidence: numberIn(0, 1),
  mix: MIX,
  words: wholeNumber(1),
};
