import { sharedCopy } from '../../../core/arrays.js';
import { countIds, rankIds, type WeightedRows } from '../../../core/counting.js';
import { sum } from '../../../core/numbers.js';
import { type CommonOptions, silentReporter } from '../../../core/options.js';
import type { Rows } from '../../../core/rows.js';
import { countNeighbours, type Neighbours } from './neighbours.js';

export interface WordClassOptions extends CommonOptions {
  classes: number;
}

const DEALT_PER_CLASS = 16;
const TABLED_COUNTS = 2 ** 16;
const X_LOG_X = Float64Array.from({ length: TABLED_COUNTS }, (_, x) => (x === 0 ? 0 : x * Math.log(x)));
const xLogX = (x: number): number => (x < TABLED_COUNTS ? X_LOG_X[x] : x * Math.log(x));

/** One side of the word being moved, and the class bigram counts as seen from that side. */
class Side {
  /** How often the word has a neighbour of each class. */
  readonly counts: Int32Array;
  private readonly present: Int32Array;
  private size = 0;
  /** Neighbour's class × the word's class. */
  readonly cells: Int32Array;
  /** The gain in x log x if a cell grew by one, which is the usual case. */
  private readonly unitGains: Float32Array;

  constructor(
    private readonly neighbours: WeightedRows,
    private readonly width: number,
  ) {
    this.counts = new Int32Array(width);
    this.present = new Int32Array(width);
    this.cells = new Int32Array(width * width);
    this.unitGains = new Float32Array(width * width);
  }

  change(neighbourClass: number, wordClass: number, amount: number): void {
    const cell = neighbourClass * this.width + wordClass;
    const count = this.cells[cell] + amount;
    this.cells[cell] = count;
    this.unitGains[cell] = xLogX(count + 1) - xLogX(count);
  }

  /** Takes up a word. Returns how often it stands next to itself. */
  gather(word: number, classOf: Int32Array): number {
    const { counts, present } = this;
    const { values, starts, weights } = this.neighbours;
    for (let at = 0; at < this.size; at++) counts[present[at]] = 0;
    let size = 0;
    let repeats = 0;
    for (let at = starts[word]; at < starts[word + 1]; at++) {
      if (values[at] === word) {
        repeats = weights[at];
        continue;
      }
      const neighbourClass = classOf[values[at]];
      if (counts[neighbourClass] === 0) present[size++] = neighbourClass;
      counts[neighbourClass] += weights[at];
    }
    this.size = size;
    return repeats;
  }

  /** Adds the word's counts to a class (`sign` 1) or takes them out (-1). */
  apply(wordClass: number, sign: number, opposite: Side): void {
    for (let at = 0; at < this.size; at++) {
      const neighbourClass = this.present[at];
      this.change(neighbourClass, wordClass, sign * this.counts[neighbourClass]);
      opposite.change(wordClass, neighbourClass, sign * this.counts[neighbourClass]);
    }
  }

  addGains(gains: Float64Array): void {
    const { cells, unitGains, present, counts, width } = this;
    const table = X_LOG_X;
    const classes = gains.length;
    let waitingRow = -1;
    for (let at = 0; at < this.size; at++) {
      const row = present[at] * width;
      const count = counts[present[at]];
      if (count > 1) {
        for (let to = 0; to < classes; to++) {
          const cell = cells[row + to];
          const grown = cell + count;
          gains[to] += grown < TABLED_COUNTS ? table[grown] - table[cell] : xLogX(grown) - xLogX(cell);
        }
      } else if (waitingRow < 0) waitingRow = row;
      else {
        // Two rows at a time halve the writes.
        for (let to = 0; to < classes; to++) gains[to] += unitGains[waitingRow + to] + unitGains[row + to];
        waitingRow = -1;
      }
    }
    if (waitingRow >= 0) for (let to = 0; to < classes; to++) gains[to] += unitGains[waitingRow + to];
  }
}

/**
 * The exchange algorithm (Kneser and Ney 1993). It raises the likelihood of a class bigram model, which is
 * Σ f(n(c, c')) − 2 Σ f(n(c)) plus a constant, with f(x) = x log x. The sentence edge has a fixed class of its own.
 */
class Exchange {
  private readonly before: Side;
  private readonly after: Side;
  private readonly classSizes: Int32Array;
  private readonly sizeTerms: Float64Array;
  private readonly gains: Float64Array;

  constructor(
    neighbours: Neighbours,
    private readonly classOf: Int32Array,
    private readonly frequencies: Int32Array,
    classes: number,
  ) {
    this.before = new Side(neighbours.before, classes + 1);
    this.after = new Side(neighbours.after, classes + 1);
    this.classSizes = new Int32Array(classes + 1);
    this.gains = new Float64Array(classes);
    const { values, starts, weights } = neighbours.after;
    for (let word = 0; word < classOf.length; word++) {
      this.classSizes[classOf[word]] += frequencies[word];
      for (let at = starts[word]; at < starts[word + 1]; at++) {
        this.before.change(classOf[word], classOf[values[at]], weights[at]);
        this.after.change(classOf[values[at]], classOf[word], weights[at]);
      }
    }
    this.sizeTerms = Float64Array.from(this.classSizes, xLogX);
  }

  /** Puts a word in its best class. */
  improve(word: number): void {
    const { before, after, gains, classOf, classSizes, sizeTerms } = this;
    const frequency = this.frequencies[word];
    const repeats = before.gather(word, classOf);
    after.gather(word, classOf);
    const from = classOf[word];
    this.apply(from, -1, frequency, repeats);

    for (let to = 0; to < gains.length; to++) {
      gains[to] = 2 * (sizeTerms[to] - xLogX(classSizes[to] + frequency));
      const left = before.counts[to];
      const right = after.counts[to];
      if (repeats === 0 && (left === 0 || right === 0)) continue;
      // Both sides and the repeats meet in the diagonal cell.
      const own = before.cells[to * (gains.length + 2)];
      gains[to] += xLogX(own + left + right + repeats) - xLogX(own + left) - xLogX(own + right) + xLogX(own);
    }
    before.addGains(gains);
    after.addGains(gains);
    let best = from;
    for (let to = 0; to < gains.length; to++) if (gains[to] > gains[best]) best = to;

    this.apply(best, 1, frequency, repeats);
    classOf[word] = best;
  }

  private apply(wordClass: number, sign: number, frequency: number, repeats: number): void {
    const { before, after } = this;
    before.apply(wordClass, sign, after);
    after.apply(wordClass, sign, before);
    before.change(wordClass, wordClass, sign * repeats);
    after.change(wordClass, wordClass, sign * repeats);
    this.classSizes[wordClass] += sign * frequency;
    this.sizeTerms[wordClass] = xLogX(this.classSizes[wordClass]);
  }
}

/** How many of the most frequent words each pass visits: they settle first, and the long tail follows them. */
function passSizes(words: number, classes: number): number[] {
  const sizes: number[] = [];
  for (let size = classes * 2; size < words / 8; size *= 4) sizes.push(size, size);
  return [...sizes, Math.ceil(words / 4), words, Math.ceil(words / 8), words];
}

/** A class from 0 to `classes` − 1 for each word id, such that words of a class have like neighbours. */
export async function learnWordClasses(
  sentences: Rows,
  vocabularySize: number,
  { classes, reporter = silentReporter }: WordClassOptions,
): Promise<Int32Array> {
  const neighbours = countNeighbours(sentences, vocabularySize);
  const frequencies = countIds(sentences.values, vocabularySize + 1);
  const ranked = rankIds(frequencies, 1);

  // The most frequent words are dealt round the classes, and the rest wait in the last.
  const classOf = new Int32Array(vocabularySize + 1).fill(classes - 1);
  for (let rank = 0; rank < Math.min(classes * DEALT_PER_CLASS, ranked.length); rank++)
    classOf[ranked[rank]] = rank % classes;
  classOf[vocabularySize] = classes;

  const exchange = new Exchange(neighbours, classOf, frequencies, classes);
  const sizes = passSizes(ranked.length, classes);
  const stage = reporter.stage('Clustering words', sum(sizes));
  for (const size of sizes) {
    for (let rank = 0; rank < size; rank++) exchange.improve(ranked[rank]);
    stage.advance(size);
  }
  stage.done();
  return sharedCopy(classOf, vocabularySize);
}
