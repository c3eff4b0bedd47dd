import { mean, sum } from '../../core/numbers.js';
import { calibrationError } from './calibration.js';
import type { Verdict } from './judgement.js';

export interface GenreScore {
  genre: string;
  documents: number;
  precision: number;
  recall: number;
  f1: number;
}

/** How a tagger did on labelled documents. Shares run from 0 to 1. */
export interface GenreValidation {
  documents: number;
  accuracy: number;
  /** Over the genres that were given. */
  macroF1: number;
  /** The mean gap between confidence and accuracy. */
  calibrationError: number;
  /** Those given, then any that were only tagged. */
  genres: GenreScore[];
  /** `confusion[given][tagged]`, in the order of `genres`. */
  confusion: number[][];
}

export function validate(
  given: readonly string[],
  tags: readonly Pick<Verdict, 'genre' | 'confidence'>[],
): GenreValidation {
  const names = [...new Set([...given.toSorted(), ...tags.map(({ genre }) => genre).sort()])];
  const confusion = names.map(() => names.map(() => 0));
  const judgements = tags.map(({ genre, confidence }, document) => {
    confusion[names.indexOf(given[document])][names.indexOf(genre)]++;
    return { confidence, isRight: genre === given[document] };
  });
  const genres = names.map((genre, index) => {
    const right = confusion[index][index];
    const documents = sum(confusion[index]);
    const tagged = sum(confusion.map((row) => row[index]));
    const f1 = (2 * right) / (documents + tagged);
    return { genre, documents, precision: right / Math.max(tagged, 1), recall: right / Math.max(documents, 1), f1 };
  });
  return {
    documents: tags.length,
    accuracy: judgements.filter(({ isRight }) => isRight).length / tags.length,
    macroF1: mean(genres.filter(({ documents }) => documents > 0).map(({ f1 }) => f1)),
    calibrationError: calibrationError(judgements),
    genres,
    confusion,
  };
}
