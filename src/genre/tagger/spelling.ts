import { sharedArray, withRoom } from '../../core/arrays.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../../core/vocabulary.js';

/** Counts of the character n-grams in the words of the training text, which tell its languages from others. */
export interface SpellingModel {
  grams: VocabularyData;
  counts: Float32Array;
  characters: number;
}

const ORDER = 5;
/** The weight, in counts, of the shorter context. */
const BACKOFF = 6;
const MOST_GRAMS = 65_000;
/** The chance of a letter when nothing is known of a language, mixed into the baseline so that foreign letters cost. */
const ANY_LETTER = 0.01;
/** A name or a piece of code must not outweigh the words around it. */
const WORST_GAIN = -1.5;

/** `words` pairs each lower-case word with the number of documents that have it, commonest first. */
export function learnSpelling(words: readonly [string, number][]): SpellingModel {
  // In ordinary text the median word occurs once. Where it is commoner the text repeats itself, which proves nothing.
  const repetition = words[words.length >> 1]?.[1] ?? 1;
  const seen = new Vocabulary();
  let counts = new Float64Array(1024);
  let characters = 0;
  for (const [word, documents] of words) {
    const weight = documents / repetition;
    const padded = ` ${word} `;
    characters += weight * (padded.length - 1);
    for (let end = 2; end <= padded.length; end++) {
      for (let start = Math.max(0, end - ORDER); start < end; start++) {
        const gram = seen.add(padded, start, end);
        counts = withRoom(counts, gram + 1);
        counts[gram] += weight;
      }
    }
  }
  const tooRare = seen.size > MOST_GRAMS ? counts.slice(0, seen.size).sort()[seen.size - MOST_GRAMS] : 0;
  const kept = Array.from({ length: seen.size }, (_, gram) => gram).filter((gram) => counts[gram] > tooRare);
  const grams = new Vocabulary();
  const keptCounts = sharedArray(Float32Array, kept.length);
  for (const gram of kept) keptCounts[grams.add(seen.wordOf(gram))] = counts[gram];
  return { grams: grams.toData(), counts: keptCounts, characters };
}

/** With a full model, its own languages gain about 1 nat a character, and neighbouring ones lose 0.6. */
const FAMILIAR_WHEN_FULL = 0.25;
const FAMILIAR_PER_LOG_SIZE = 0.15;

/** The mean gain that divides the model's languages from others. A model of little text finds every word stranger. */
export function familiarGain({ counts }: SpellingModel): number {
  return FAMILIAR_WHEN_FULL + FAMILIAR_PER_LOG_SIZE * Math.log((counts.length + 1) / MOST_GRAMS);
}

export class SpellingScorer {
  private readonly grams: Vocabulary;
  /** Counts of the n-grams that end at the previous character, by length. */
  private readonly contexts: Float64Array = new Float64Array(ORDER + 1);

  constructor(private readonly model: SpellingModel) {
    this.grams = new Vocabulary(model.grams);
  }

  /** Nats by which n-grams predict a lower-case word better than letter frequencies do. Negative for foreign words. */
  gain(word: string): number {
    const { contexts } = this;
    const padded = ` ${word} `;
    contexts.fill(0);
    contexts[1] = this.count(padded, 0, 1);
    let ratio = 1;
    for (let end = 2; end <= padded.length; end++) {
      let count = this.count(padded, end - 1, end);
      const letter = (count + ANY_LETTER) / (this.model.characters + 1);
      let probability = letter;
      for (let length = 1; length < ORDER; length++) {
        const context = contexts[length];
        contexts[length] = count;
        count = count > 0 && context > 0 ? this.count(padded, end - length - 1, end) : 0;
        probability = (count + BACKOFF * probability) / (context + BACKOFF);
      }
      ratio *= probability / (letter + ANY_LETTER);
    }
    return Math.max(Math.log(ratio), WORST_GAIN * (word.length + 1));
  }

  private count(text: string, start: number, end: number): number {
    const gram = this.grams.idOf(text, start, end);
    return gram === UNKNOWN_WORD ? 0 : this.model.counts[gram];
  }
}
