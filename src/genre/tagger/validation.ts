import { mean, sum } from '../../core/numbers.js';
import { bestOf, calibrationError, probabilityOf } from './calibration.js';

export interface GenreScore {
  genre: string;
  documents: number;
  precision: number;
  recall: number;
  f1: number;
}

/** How a tagger did on documents that were held out of its training. Shares run from 0 to 1. */
export interface GenreValidation {
  documents: number;
  folds: number;
  accuracy: number;
  macroF1: number;
  /** The mean gap between confidence and accuracy. */
  calibrationError: number;
  genres: GenreScore[];
  /** `confusion[given][tagged]`, in the order of `genres`. */
  confusion: number[][];
}

export function validate(
  names: string[],
  genreOf: Int32Array,
  scores: readonly Float64Array[],
  sharpness: number,
): Omit<GenreValidation, 'folds'> {
  const confusion = names.map(() => names.map(() => 0));
  const judgements = scores.map((row, document) => {
    const tagged = bestOf(row);
    confusion[genreOf[document]][tagged]++;
    return { confidence: probabilityOf(tagged, row, sharpness), isRight: tagged === genreOf[document] };
  });
  const genres = names.map((genre, index) => {
    const right = confusion[index][index];
    const documents = sum(confusion[index]);
    const tagged = sum(confusion.map((row) => row[index]));
    const f1 = (2 * right) / (documents + tagged);
    return { genre, documents, precision: right / Math.max(tagged, 1), recall: right / documents, f1 };
  });
  return {
    documents: scores.length,
    accuracy: judgements.filter(({ isRight }) => isRight).length / scores.length,
    macroF1: mean(genres.map(({ f1 }) => f1)),
    calibrationError: calibrationError(judgements),
    genres,
    confusion,
  };
}
