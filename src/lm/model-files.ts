import { loadModel, type ModelFormat, saveModel } from '../core/model-file.js';
import type { CommonOptions } from '../core/options.js';
import { Vocabulary, type VocabularyData } from '../core/vocabulary.js';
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

/** Reads a model with a vocabulary of its own, which a `.glm` file holds ready. */
export async function readSoleModel(
  path: string,
  options: ModelFileOptions,
): Promise<{ vocabulary: Vocabulary; ngrams: NgramData }> {
  if (isBinaryPath(path)) {
    const stored = loadModel<BinaryModel>(path, BINARY_FORMAT);
    return { vocabulary: new Vocabulary(stored.vocabulary), ngrams: stored.ngrams };
  }
  const vocabulary = new Vocabulary();
  return { vocabulary, ngrams: await readModelFile(path, vocabulary, options) };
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
