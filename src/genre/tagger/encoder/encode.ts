import { loadModel, type ModelFormat } from '../../../core/model-file.js';
import { type CommonOptions, silentReporter } from '../../../core/options.js';
import { packagePath } from '../../../core/package-files.js';
import { fetchEncoder, openTextEncoder } from '../../../models/neural/text-encoder.js';
import type { Encodings } from './train-head.js';

/** The encoder of `web-multilingual`, and the one whose language shifts come with genrewise. */
export const BUNDLED_ENCODER = 'FacebookAI/xlm-roberta-base';
export const SHIFTS_FORMAT: ModelFormat = { kind: 'language shifts', version: 1 };

export const shiftsPath = (): string => packagePath('data', 'tagger', 'language-shifts.model');

export async function encodeTexts(name: string, texts: readonly string[], options: CommonOptions): Promise<Encodings> {
  const files = await fetchEncoder(name, options);
  const encode = await openTextEncoder(files, options);
  const stage = (options.reporter ?? silentReporter).stage('Encoding documents', texts.length);
  const vectors: Float32Array[] = [];
  for (const text of texts) {
    vectors.push(await encode(text));
    stage.advance();
  }
  stage.done();
  const hasShifts = files.pinned.startsWith(`${BUNDLED_ENCODER}@`);
  return { encoder: files.pinned, vectors, languageShifts: hasShifts ? loadModel(shiftsPath(), SHIFTS_FORMAT) : [] };
}
