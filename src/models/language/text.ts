import { InputError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { type ReadOptions, readLineBatches } from '../../core/read.js';
import { type Rows, RowsBuilder, rowCount } from '../../core/rows.js';
import type { Vocabulary } from '../../core/vocabulary.js';
import { WordCache } from '../../core/word-cache.js';
import { normalizeWord } from '../../text/normalize.js';
import { scanTokens } from '../../text/tokenize.js';
import { escapeArpaWord } from './arpa-words.js';
import { FieldScanner } from './field-scanner.js';

type WordNumbering = (word: string) => number;

export interface LanguageModelTextOptions extends CommonOptions {
  /** The text is split at spaces and tabs only, and otherwise left as it is. */
  tokenized?: boolean;
  /** Whose rules tokenise raw text. Defaults to `en`. */
  lang?: string;
}

async function readTokenized(path: string, idOf: WordNumbering, options: ReadOptions): Promise<Rows> {
  const builder = new RowsBuilder();
  const scanner = new FieldScanner(idOf);
  const ids = new Int32Array(256);
  await scanner.scan(path, options, () => {
    for (; scanner.startLine(); scanner.endLine()) {
      while (scanner.findField()) {
        const count = scanner.readWords(ids, ids.length);
        for (let at = 0; at < count; at++) builder.push(ids[at]);
      }
      builder.endRow();
    }
  });
  return builder.finish();
}

async function readRaw(path: string, idOf: WordNumbering, options: LanguageModelTextOptions): Promise<Rows> {
  const builder = new RowsBuilder();
  const ids = new WordCache((word) => idOf(normalizeWord(word)));
  let line = '';
  const addToken = (start: number, end: number): void => builder.push(ids.get(line, start, end));
  for await (const lines of readLineBatches(path, options)) {
    for (line of lines) {
      scanTokens(line, options.lang ?? 'en', addToken);
      builder.endRow();
    }
  }
  return builder.finish();
}

/** A sentence per line, spelt as in an ARPA file. Words are added to `vocabulary`. */
export async function readSentences(
  path: string,
  vocabulary: Vocabulary,
  options: LanguageModelTextOptions,
): Promise<Rows> {
  const idOf: WordNumbering = (word) => vocabulary.add(escapeArpaWord(word));
  const sentences = await (options.tokenized ? readTokenized : readRaw)(path, idOf, options);
  if (rowCount(sentences) === 0) throw new InputError('the text is empty', { file: path });
  return sentences;
}
