import type { PhraseSystem } from '../../backends/phrase/system.js';
import { MetricWords } from '../../backends/phrase/tuning/metric-words.js';
import type { CommonOptions } from '../../core/options.js';
import { collect } from '../../core/read.js';
import { withEngine } from '../../engine/engine.js';
import { phraseSystem } from '../../engine/system.js';
import { type DevSet, passagesOf } from '../../project/dev/sets.js';
import { BLEU_STATISTICS, BleuReference, bleuFromStatistics } from '../../quality/metrics/bleu.js';
import { sumStatistics } from '../../quality/metrics/statistics.js';
import { pValues } from '../significance.js';

export interface DevScore {
  /** Lower-cased, as tuning counts it, and the mean of the sets. */
  bleu: number;
  /** Of every line, set after set. */
  statistics: Float64Array;
}

export async function scoreOnDev(system: PhraseSystem, sets: DevSet[], { threads }: CommonOptions): Promise<DevScore> {
  const metric = new MetricWords(system.target.preparation);
  const wordsOf = (text: string): Int32Array => Int32Array.from(metric.ofText(text));
  const passages = passagesOf(sets);
  // Numbering the passages keeps each one apart, as it is in tuning.
  const batches = passages.map(({ lines }, at) => ({ lines, marks: lines.map(() => ({ id: String(at) })) }));
  const translated = await withEngine(phraseSystem(system), (engine) =>
    collect(engine.translate(batches, { threads })),
  );
  const translations = translated.flatMap((passage) => passage.translations);
  const statistics = new Float64Array(translations.length * BLEU_STATISTICS);
  let line = 0;
  let sum = 0;
  for (const set of sets) {
    const lines: number[] = [];
    for (const references of passagesOf([set]).flatMap((passage) => passage.references)) {
      const reference = new BleuReference(references.map(wordsOf));
      reference.statistics(wordsOf(translations[line].text), statistics, line * BLEU_STATISTICS);
      lines.push(line++);
    }
    sum += bleuFromStatistics(sumStatistics(statistics, BLEU_STATISTICS, lines));
  }
  return { bleu: sum / sets.length, statistics };
}

/** The chance of so large a difference, over all dev lines, if the two systems were equally good. */
export function chanceOfDifference(one: DevScore, other: DevScore, { seed }: CommonOptions): number {
  const lines = Array.from({ length: one.statistics.length / BLEU_STATISTICS }, (_, line) => line);
  return pValues([{ lines, statistics: [one.statistics, other.statistics] }], { seed })[1] as number;
}
