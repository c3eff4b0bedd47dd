import { accessSync } from 'node:fs';
import { explainFileError } from '../../core/errors.js';
import { loadModel, type ModelFormat, saveModel } from '../../core/model-file.js';
import type { CommonOptions } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import { Vocabulary, type VocabularyData } from '../../core/vocabulary.js';
import { readArpa } from './arpa.js';
import { renumberWords } from './assemble.js';
import type { NgramData } from './ngram-data.js';
import { writeArpa } from './write-arpa.js';

const BINARY_FORMAT: ModelFormat = { kind: 'n-gram model', version: 1 };

interface BinaryModel {
  vocabulary: VocabularyData;
  ngrams: NgramData;
}

export interface ModelFileOptions extends CommonOptions {
  /** The encoding of ARPA files that are read. `encoding` is that of the text. */
  arpaEncoding?: string;
}

const isBinaryPath = (path: string): boolean => /\.glm(\.gz)?$/i.test(path);

/** Reads an ARPA or `.glm` file, adding its words to `vocabulary`. */
export async function readModelFile(
  path: string,
  vocabulary: Vocabulary,
  options: ModelFileOptions,
): Promise<NgramData> {
  if (!isBinaryPath(path)) return readArpa(path, vocabulary, { ...options, encoding: options.arpaEncoding });
  const stored = loadModel<BinaryModel>(path, BINARY_FORMAT);
  const ids = new Vocabulary(stored.vocabulary).words().map((word) => vocabulary.add(word));
  return ids.every((id, own) => id === own) ? stored.ngrams : renumberWords(stored.ngrams, ids, vocabulary.size);
}

/** Reads a model and a text that it will score. Of an ARPA file, only what the text needs is kept. */
export async function readModelForText(
  path: string,
  readText: (vocabulary: Vocabulary) => Promise<Rows>,
  options: ModelFileOptions,
): Promise<{ ngrams: NgramData; sentences: Rows }> {
  if (isBinaryPath(path)) {
    const stored = loadModel<BinaryModel>(path, BINARY_FORMAT);
    const vocabulary = new Vocabulary(stored.vocabulary);
    return { ngrams: stored.ngrams, sentences: await readText(vocabulary) };
  }
  try {
    // A wrong name should not wait for the end of standard input.
    if (path !== '-') accessSync(path);
  } catch (error) {
    throw explainFileError(error);
  }
  const vocabulary = new Vocabulary();
  const sentences = await readText(vocabulary);
  const ngrams = await readArpa(path, vocabulary, { ...options, encoding: options.arpaEncoding, only: sentences });
  return { ngrams, sentences };
}

export async function writeModelFile(
  path: string,
  ngrams: NgramData,
  vocabulary: Vocabulary,
  options: CommonOptions,
): Promise<void> {
  if (isBinaryPath(path)) await saveModel(path, BINARY_FORMAT, { vocabulary: vocabulary.toData(), ngrams });
  else await writeArpa(path, ngrams, vocabulary.words(), options);
}
