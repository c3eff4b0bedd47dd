import type { SchemaTree } from 'hyparquet';
import type { InputError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import type { Content, SegmentLabels } from '../text/segments/segment.js';

export interface Pair {
  source: string;
  target: string;
  /** Translations beyond `target`. */
  references?: string[];
  /** Absent when the input has no document marks. */
  document?: string;
  genre?: string;
  file: string;
  line: number;
  /** Only from formats that have keys, tags or line breaks. */
  delivered?: DeliveredPair;
}

/** A pair as its file has it, with line breaks and inline tags. */
export interface DeliveredPair extends SegmentLabels {
  source: Content;
  target: Content;
}

/** A key or column title, and its value as JSON text, in which long numbers keep their digits. Parquet adds its type. */
export type Field = [name: string, json: string, column?: SchemaTree];

/** A record that could not be read, as its file has it. */
export interface Reject {
  error: InputError;
  record: string | Buffer;
}

export interface RecordOptions {
  /** The key or column that holds the text. Dots lead into nested objects. */
  textField?: string;
  /** Keeps all that each record or row holds. */
  keepFields?: boolean;
  /** Is given each bad record of JSON Lines, Parquet or a table, and the rest of the file is still read. */
  onReject?: (reject: Reject) => void;
  /** Is told of each record that holds no text to read, such as an image in a crawl. */
  onSkip?: (reason: string) => void;
}

export interface TextRecord {
  text: string;
  /** All that the record holds, the text among it. */
  fields: Field[];
}

export interface TextDocument {
  id: string;
  text: string;
  genre?: string;
  lang?: string;
  /** With `keepFields`: its record, or one for each of its rows or pairs. Running text has none. */
  records?: TextRecord[];
  file: string;
}

export interface DocumentMark {
  id: string;
  genre?: string;
}

export interface LanguagePair {
  from?: string;
  to?: string;
}

export interface CorpusOptions extends CommonOptions, LanguagePair {}

/** `only` is the text of a monolingual record. */
export type Role = 'source' | 'target' | 'only';

/** One wording of a unit, with whatever the file says about its language and side. */
export interface Variant {
  /** One line, without inline tags. */
  text: string;
  content?: Content;
  language?: string;
  role?: Role;
  /** A fuzzy or unreviewed machine translation, which is scored but not learnt from. A missing one is an empty draft. */
  isDraft?: boolean;
  /** What a term base notes of a term, such as `deprecated`. */
  status?: string;
}

/** What every reader yields: a row, record, cue or translation unit in all the languages it has. */
export interface Unit {
  variants: Variant[];
  line: number;
  document?: string;
  genre?: string;
  /** The unit is a whole document, not a segment of one. */
  isWhole?: boolean;
  labels?: SegmentLabels;
  fields?: Field[];
}

export interface ReaderOptions extends CorpusOptions, RecordOptions {
  /** Guides the reading of a table with no header. Defaults to pairs. */
  purpose?: 'documents' | 'glossary';
}
