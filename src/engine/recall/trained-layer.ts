import type { Sides } from '../../backends/phrase/system.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { flatten } from '../../formats/spacing.js';
import type { Example } from '../../models/memory/example.js';
import { NearMatcher } from '../../models/memory/near-matches.js';
import { GOOD_MATCH, LEAST_MATCH } from '../../models/memory/similarity.js';
import { rowsWithSource } from '../../models/memory/source-keys.js';
import { linksOfSentence } from '../../models/phrases/linked-text.js';
import type { PhraseIndexData } from '../../models/phrases/phrase-index.js';
import type { Text } from '../../models/phrases/suffix-array.js';
import type { StoredPair, StoredPairs } from '../../project/database/stored-pairs.js';
import type { MemoryIndex } from '../../project/training/memory-index.js';
import type { PairReader } from './pair-reader.js';

/** A corpus may hold `Yes.` thousands of times. */
const MOST_EXACT_MATCHES = 200;
const MOST_NEAR_MATCHES = 6;
const LEAST_TELLING_TOKENS = 7;

export interface TrainedModels extends Sides {
  phrases: PhraseIndexData;
  index: MemoryIndex;
}

const tokensOf = ({ words, starts }: Text, sentence: number, vocabulary: Vocabulary): string[] =>
  Array.from(words.subarray(starts[sentence], starts[sentence + 1] - 1), (word) => vocabulary.wordOf(word));

/** The pairs that the models were trained on. The models find them, and the database has the last word. */
export class TrainedLayer {
  private readonly matcher: NearMatcher;
  private readonly sourceWords: Vocabulary;
  private readonly targetWords: Vocabulary;

  constructor(
    private readonly models: TrainedModels,
    private readonly stored: StoredPairs,
    private readonly reader: PairReader,
  ) {
    this.matcher = new NearMatcher(models.phrases.text, models.phrases.suffixArray);
    this.sourceWords = new Vocabulary(models.source.vocabulary);
    this.targetWords = new Vocabulary(models.target.vocabulary);
  }

  withSource(source: string): StoredPair[] {
    return rowsWithSource(this.models.index.keys, source, MOST_EXACT_MATCHES)
      .flatMap((id) => this.stored.get(id) ?? [])
      .filter((pair) => flatten(pair.source) === source);
  }

  /** The best matches of a sentence, the latest first. */
  examplesFor(tokens: string[]): { pair: StoredPair; example: Example }[] {
    const { text } = this.models.phrases;
    const words = Int32Array.from(tokens, (token) => this.sourceWords.idOf(token));
    const { match, sentences } = this.matcher.find(words, LEAST_MATCH, GOOD_MATCH);
    return sentences.slice(0, MOST_NEAR_MATCHES).flatMap((sentence) => {
      const pair = this.stored.get(this.models.index.segmentOfSentence[sentence]);
      if (!pair) return [];
      const example: Example = {
        source: this.reader.codedSource(pair),
        target: this.reader.codedTarget(pair),
        stored: { source: pair.source, target: pair.target },
        sourceTokens: tokensOf(text.source, sentence, this.sourceWords),
        targetTokens: tokensOf(text.target, sentence, this.targetWords),
        links: linksOfSentence(text, sentence),
        match,
        kind: 'trained',
        mayBeChance: pair.origin === 'bulk' && (match < GOOD_MATCH || tokens.length < LEAST_TELLING_TOKENS),
      };
      return { pair, example };
    });
  }
}
