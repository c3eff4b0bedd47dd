import { defineTask } from '../../core/threads/task.js';
import { type IndexedText, PhraseExtractor } from './extract.js';
import type { PhraseRange } from './suffix-array.js';

/** Extracts the records of a batch of phrases. */
export default defineTask('frequent', ({ index, limit }: { index: IndexedText; limit: number }) => {
  const extractor = new PhraseExtractor(index);
  return (phrases: PhraseRange[]): Int32Array[] => phrases.map((phrase) => extractor.extract(phrase, limit).slice());
});
