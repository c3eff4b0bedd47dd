import type { Random } from '../../src/core/random.js';
import type { TrainingLabel } from '../../src/genre/tagger/cross-validation.js';
import { layOut, samplePassages } from './passages.js';
import type { Source } from './sources.js';

export interface Batch {
  name: string;
  genre: string;
  language: string;
  texts: string[];
  isGlossed: boolean;
}

/** Of each English source, this many passages are glossed into German. */
const GLOSSED_PASSAGES = 150;
const GLOSSED_WEIGHT = 0.5;
const SIZE_EXPONENT = 0.25;

export function batchesOf(sources: Source[], gloss: (line: string) => string, random: Random): Batch[] {
  return sources.flatMap(({ name, genre, language, documents, budget }) => {
    const passages = samplePassages(documents, random, budget);
    const own = { name, genre, language, texts: passages.map((passage) => layOut(passage, random)), isGlossed: false };
    const hasGerman = sources.some((other) => other.name === name && other.language === 'de');
    if (hasGerman) return [own];
    const texts = passages.slice(0, GLOSSED_PASSAGES).map((passage) => layOut(passage.map(gloss), random));
    return [own, { name, genre, language: 'de', texts, isGlossed: true }];
  });
}

/**
 * Every genre weighs the same in each language, and a large source counts for little more than a small one.
 * A source is one group, so confidence is calibrated on sources that were left out.
 */
export function labelBatches(batches: Batch[]): TrainingLabel[] {
  const shareOf = ({ texts, isGlossed }: Batch): number =>
    texts.length ** SIZE_EXPONENT * (isGlossed ? GLOSSED_WEIGHT : 1);
  const cellOf = ({ genre, language }: Batch): string => `${genre} ${language}`;
  const cells = new Map<string, number>();
  for (const batch of batches) cells.set(cellOf(batch), (cells.get(cellOf(batch)) ?? 0) + shareOf(batch));
  const perCell = batches.reduce((sum, { texts }) => sum + texts.length, 0) / cells.size;
  return batches.flatMap((batch) => {
    const weight = (perCell * shareOf(batch)) / (cells.get(cellOf(batch)) as number) / batch.texts.length;
    return batch.texts.map(() => ({ genre: batch.genre, group: batch.name, weight }));
  });
}
