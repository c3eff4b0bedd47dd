import { hashPair } from '../../../core/arrays.js';
import { defineTask } from '../../../core/threads/task.js';
import type { DevPassage } from '../../../project/dev/sets.js';
import { BLEU_STATISTICS, BleuReference } from '../../../quality/metrics/bleu.js';
import { modelText, translationModelText } from '../../../text/segments/model-text.js';
import type { Derivation } from '../search/decoder.js';
import type { SystemModels } from '../system.js';
import { Translator } from '../translator.js';
import { type MetricToken, MetricWords } from './metric-words.js';
import type { Candidates } from './pool.js';

export interface CandidateShard {
  passages: DevPassage[];
  parameters: Float64Array;
}

const CANDIDATES_PER_ROUND = 60;

const coded = ({ lines, references }: DevPassage): DevPassage => ({
  lines: lines.map(modelText),
  references: references.map((texts, at) => texts.map((text) => translationModelText(text, () => lines[at]))),
});

/** Decodes dev passages into scored candidates, a set per line. */
export default defineTask('candidates', (system: SystemModels) => {
  const translator = new Translator(system);
  const metric = new MetricWords(system.target.preparation);
  const featureCount = translator.layout.size;

  function candidatesOf(derivations: Derivation[], references: string[]): Candidates {
    const reference = new BleuReference(references.map((text) => Int32Array.from(metric.ofText(text))));
    const hashes = new Int32Array(derivations.length);
    const features = new Float32Array(derivations.length * featureCount);
    const featureBits = new Int32Array(features.buffer);
    const statistics = new Int32Array(derivations.length * BLEU_STATISTICS);
    const tokensOfOption = new Map<number, MetricToken[]>();
    derivations.forEach((derivation, row) => {
      const ids: number[] = [];
      let before: MetricToken | undefined;
      for (const option of derivation.options) {
        if (!tokensOfOption.has(option))
          tokensOfOption.set(
            option,
            translator.tokensOf(option).map((token) => metric.ofToken(token)),
          );
        for (const token of tokensOfOption.get(option) as MetricToken[]) {
          metric.append(ids, before, token);
          before = token;
        }
      }
      reference.statistics(new Int32Array(ids), statistics, row * BLEU_STATISTICS);
      features.set(derivation.features, row * featureCount);
      for (let at = row * featureCount; at < (row + 1) * featureCount; at++)
        hashes[row] = hashPair(hashes[row], featureBits[at]);
    });
    return { hashes, features, statistics };
  }

  return ({ passages, parameters }: CandidateShard): Candidates[] =>
    passages.flatMap((passage) => {
      const { lines, references } = system.source.preparation.tokenized ? passage : coded(passage);
      return translator
        .beginDocument(lines, parameters)
        .map((line, at) => candidatesOf(translator.decode(line, CANDIDATES_PER_ROUND), references[at]));
    });
});
