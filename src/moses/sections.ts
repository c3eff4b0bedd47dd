import { InputError } from '../core/errors.js';
import { wordSet } from '../text/language.js';
import type { MosesConfig } from './config.js';

const FOLLOWED = wordSet(`feature weight weight-overwrite mapping distortion-limit stack search-algorithm
  cube-pruning-pop-limit beam-threshold max-phrase-length`);
/** These say how Moses runs and what else it writes, or are checked with the features. */
const HARMLESS = wordSet(`input-factors output-factors threads th verbose v description minphr-memory minlexr-memory
  clean-lm-cache use-persistent-cache persistent-cache-size n-best-list n-best-factor labeled-n-best-list
  print-alignment-info-in-n-best include-segmentation-in-n-best start-translation-id`);
/** These do nothing while they are off. */
const SWITCHES = wordSet(`drop-unknown mark-unknown monotone-at-punctuation minimum-bayes-risk lminimum-bayes-risk
  consensus-decoding early-distortion-cost decoding-graph-backoff inputtype xml-input report-segmentation
  stack-diversity cube-pruning-diversity`);
const OFF = /^(?:0|false|no|pass-through)$/i;

/** Refuses any section that could make Moses translate otherwise than we do, a misspelt one included. */
export function checkSections({ sections }: MosesConfig, file: string): void {
  for (const [name, lines] of sections) {
    const isOff = SWITCHES.has(name) && lines.length > 0 && lines.every(({ text }) => OFF.test(text));
    if (FOLLOWED.has(name) || HARMLESS.has(name) || isOff) continue;
    throw new InputError(`[${name}] is not supported`, lines[0]?.place ?? { file });
  }
}

/** Moses joins the tables of one path by the pairs they share. We pool options, as it does between paths. */
export function checkMapping({ sections }: MosesConfig): void {
  const paths = new Set<string>();
  for (const { text, place } of sections.get('mapping') ?? []) {
    const path = /^\d+/.exec(text)?.[0] ?? '0';
    if (paths.has(path)) {
      throw new InputError(
        'a decoding path may have only one step; to pool two tables, write "0 T 0" and "1 T 1"',
        place,
      );
    }
    paths.add(path);
  }
}
