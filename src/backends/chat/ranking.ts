import { maxBy } from '../../core/collections.js';
import { rowAt } from '../../core/rows.js';
import { type WordSpace, wordCosines } from '../../genre/vsm/word-space.js';
import { SentenceFinder, type SentenceIndex } from '../../models/language/mixture/sentence-index.js';
import { joinWords, SourceReader } from '../../models/source-line.js';
import type { TrainingCorpus } from '../../project/training/corpus.js';
import type { Pair } from './prompt.js';

export interface RankingData {
  corpus: TrainingCorpus;
  sentenceIndex: SentenceIndex;
  wordSpace: WordSpace;
}

// Chosen on German-English dev sets of five genres, for the most coverage in examples as long as those of BM25.
const NEIGHBOURS = 200;
const LENGTH_POWER = 1 / 3;
const LIKENESS_POWER = 0.2;
const LEAST_LIKENESS = 0.02;

/** Above every word id. */
const PAIR_BASE = 2 ** 26;

/** A number for each known word and each pair of neighbouring words, or for those `among` others. */
function ngramsOf(words: Int32Array, among?: Set<number>): number[] {
  const ngrams: number[] = [];
  for (let at = 0; at < words.length; at++) {
    if (words[at] < 0 || among?.has(words[at]) === false) continue;
    ngrams.push(words[at]);
    const pair = (words[at - 1] + 1) * PAIR_BASE + words[at];
    if (words[at - 1] >= 0 && among?.has(pair) !== false) ngrams.push(pair);
  }
  return ngrams;
}

/** Ranks training pairs as examples, by greedy set cover. */
export class ExampleRanking {
  private readonly finder: SentenceFinder;
  private readonly source: SourceReader;
  private readonly target: SourceReader;

  constructor(private readonly data: RankingData) {
    this.finder = new SentenceFinder(data.sentenceIndex);
    this.source = new SourceReader(data.corpus.source);
    this.target = new SourceReader(data.corpus.target);
  }

  /** How like a document each training document is. */
  likenessTo(texts: string[]): Float32Array {
    const cosines = new Float32Array(this.data.wordSpace.documentCount);
    wordCosines(this.data.wordSpace, joinWords(texts.map((text) => this.source.read(text))), cosines);
    return cosines;
  }

  /**
   * Yields rows of the table `segments`. Each shows the most of what is still unshown of a segment and of its phrase
   * draft, which tells in what senses its words are used. Short pairs and those of like documents count for more.
   */
  *rank(draft: Pair, likeness: Float32Array): Generator<number> {
    const { source, target, documentOfSentence, segmentOfSentence } = this.data.corpus;
    const { words } = this.source.read(draft.source);
    const [ofSource, ofDraft] = [words, this.target.read(draft.target).words].map((side) => new Set(ngramsOf(side)));
    const candidates = this.finder.neighboursOf(words, NEIGHBOURS).map(({ sentence }) => {
      const [from, to] = [rowAt(source.sentences, sentence), rowAt(target.sentences, sentence)];
      const fit = (LEAST_LIKENESS + likeness[documentOfSentence[sentence]]) ** LIKENESS_POWER;
      // Those of the target side are kept apart by their sign.
      const ngrams = new Set([...ngramsOf(from, ofSource), ...ngramsOf(to, ofDraft).map((ngram) => -1 - ngram)]);
      return { sentence, ngrams, worth: fit / (from.length + to.length) ** LENGTH_POWER };
    });
    while (candidates.length > 0) {
      const best = maxBy(candidates, ({ ngrams, worth }) => ngrams.size * worth);
      candidates.splice(candidates.indexOf(best), 1);
      for (const { ngrams } of candidates) for (const shown of best.ngrams) ngrams.delete(shown);
      yield segmentOfSentence[best.sentence];
    }
  }
}
