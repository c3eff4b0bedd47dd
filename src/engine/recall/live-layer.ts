import { addTo } from '../../core/collections.js';
import { flatten } from '../../formats/spacing.js';
import type { PairAligner } from '../../models/alignment/pair-aligner.js';
import type { Example } from '../../models/memory/example.js';
import { ExamplePool } from '../../models/memory/example-pool.js';
import type { StoredPair } from '../../project/database/stored-pairs.js';
import type { PairReader } from './pair-reader.js';

type AlignedPair = Omit<Example, 'match' | 'kind'>;

/** In a literal translation: a corrected term of up to two words, and one word more. */
const MOST_SURPRISES = 3;

/** Pairs that are used without the big models. Each is aligned when a segment first draws on it. */
export class LiveLayer {
  private readonly bySource: Map<string, StoredPair[]> = new Map();
  private readonly pool = new ExamplePool<StoredPair>();
  private readonly aligned: Map<StoredPair, AlignedPair> = new Map();

  constructor(private readonly reader: PairReader) {}

  get isEmpty(): boolean {
    return this.pool.size === 0;
  }

  /** Oldest first. */
  add(pairs: StoredPair[]): this {
    for (const pair of pairs) {
      addTo(this.bySource, flatten(pair.source), pair);
      if (!pair.isTooLong) this.pool.add(pair, this.reader.sourceTokens(this.reader.codedSource(pair)));
    }
    return this;
  }

  withSource(source: string): StoredPair[] {
    return this.bySource.get(source) ?? [];
  }

  /** The pairs that bear on a sentence, the latest first. */
  examplesFor(
    tokens: string[],
    document: string | null,
    aligner: PairAligner,
  ): { pair: StoredPair; example: Example }[] {
    return this.pool.find(tokens, document).map(({ pair, match }) => {
      const aligned = this.aligned.get(pair) ?? this.align(pair, aligner);
      return { pair, example: { ...aligned, match, kind: pair.document === document ? 'document' : 'live' } };
    });
  }

  private align(pair: StoredPair, aligner: PairAligner): AlignedPair {
    const { reader } = this;
    const [source, target] = [reader.codedSource(pair), reader.codedTarget(pair)];
    const [sourceTokens, targetTokens] = [reader.sourceTokens(source), reader.targetTokens(target)];
    const { links, surprises } = aligner.align(sourceTokens, targetTokens);
    const stored = { source: pair.source, target: pair.target };
    const aligned = {
      source,
      target,
      stored,
      sourceTokens,
      targetTokens,
      links,
      isLiteral: surprises <= MOST_SURPRISES,
    };
    this.aligned.set(pair, aligned);
    return aligned;
  }
}
