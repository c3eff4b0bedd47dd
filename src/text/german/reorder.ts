import { withRoom } from '../../core/arrays.js';
import type { Lexicon } from '../lexicon.js';
import type { ScannedLine } from '../scanned-line.js';
import { REACH } from './clause-starts.js';
import { reorderClauses } from './clauses.js';
import { GermanTagger } from './tagging.js';
import { BARRIER } from './word-classes.js';
import { WordOrder } from './word-order.js';

/** Puts the words of German lines in English order. */
export class GermanReorderer {
  private readonly tagger: GermanTagger;
  private readonly order = new WordOrder();
  private tags: Int32Array = new Int32Array(0);

  constructor(lexicon: Lexicon) {
    this.tagger = new GermanTagger(lexicon);
  }

  /** The typed position of each token in the new order. The array is valid until the next call. */
  orderOf(line: ScannedLine): Int32Array {
    const { length } = line;
    // Barriers past the end let the rules look ahead without a check.
    this.tags = withRoom(this.tags, length + REACH).fill(BARRIER, length, length + REACH);
    this.tagger.tag(line, this.tags);
    this.order.reset(length);
    reorderClauses(this.tags, length, this.order);
    return this.order.typedPositions();
  }
}
