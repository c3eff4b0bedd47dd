import { InputError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { readLineBatches } from '../core/read.js';
import { type Rows, RowsBuilder, rowCount } from '../core/rows.js';
import type { Vocabulary } from '../core/vocabulary.js';
import { scanTokenized, tokenize } from '../text/tokenize.js';
import { escapeArpaWord, MAY_NEED_ESCAPE } from './arpa-words.js';

export interface LanguageModelTextOptions extends CommonOptions {
  /** The text is split at spaces and tabs only, and otherwise left as it is. */
  tokenized?: boolean;
  /** Whose rules tokenise raw text. Defaults to `en`. */
  lang?: string;
}

/** A sentence per line, spelt as in an ARPA file. Words are added to `vocabulary`. */
export async function readSentences(
  path: string,
  vocabulary: Vocabulary,
  { tokenized, lang = 'en', encoding }: LanguageModelTextOptions,
): Promise<Rows> {
  const builder = new RowsBuilder();
  let line = '';
  const addSpan = (start: number, end: number): void => builder.push(vocabulary.add(line, start, end));
  const addWord = (word: string): void => builder.push(vocabulary.add(escapeArpaWord(word)));
  for await (const lines of readLineBatches(path, { encoding })) {
    for (line of lines) {
      if (!tokenized) for (const word of tokenize(line, lang)) addWord(word);
      else scanTokenized(line, MAY_NEED_ESCAPE.test(line) ? (start, end) => addWord(line.slice(start, end)) : addSpan);
      builder.endRow();
    }
  }
  const sentences = builder.finish();
  if (rowCount(sentences) === 0) throw new InputError('the text is empty', { file: path });
  return sentences;
}
