import { sharedArray } from '../../core/arrays.js';
import { countIds, countInRows, rankIds } from '../../core/counting.js';
import { Random } from '../../core/random.js';
import { type Rows, RowsBuilder, rowCount } from '../../core/rows.js';
import { Vocabulary, type VocabularyData } from '../../core/vocabulary.js';
import { foldWord } from '../../text/normalize.js';
import { stopWordsFor } from '../../text/stem.js';
import { NO_TERM } from './model.js';

const MAX_TERMS = 100_000;
/** A longer document is thinned evenly to this many words for learning. */
const MAX_DOCUMENT_WORDS = 100_000;
/** With fewer documents, the number that hold a word says little about it. */
const MANY_DOCUMENTS = 100;
const TOPICAL_WORD = /^\p{L}[\p{L}\p{M}\p{N}\p{Cf}'·-]{0,63}$/u;
/** One letter of an alphabet with case. A lone Chinese character is a word. */
const LONE_LETTER = /^\p{Ll}'?$/u;

/** Documents in random order, as many as the two budgets hold. */
export function drawDocuments(documents: Rows, seed: number, maxWords: number, maxDocuments: number): Int32Array {
  const order = new Random(seed, 2).shuffle(Int32Array.from({ length: rowCount(documents) }, (_, row) => row));
  let taken = 0;
  for (let words = 0; taken < Math.min(order.length, maxDocuments) && words < maxWords; taken++) {
    words += Math.min(MAX_DOCUMENT_WORDS, documents.starts[order[taken] + 1] - documents.starts[order[taken]]);
  }
  return order.subarray(0, taken);
}

/** The chosen documents with each id looked up in `termOf`, less the words that have no term. */
export function termRows({ values, starts }: Rows, chosen: Int32Array, termOf: Int32Array): Rows {
  const rows = new RowsBuilder();
  for (const document of chosen) {
    const end = starts[document + 1];
    const stride = Math.ceil((end - starts[document]) / MAX_DOCUMENT_WORDS);
    for (let at = starts[document]; at < end; at += stride) {
      if (values[at] >= 0 && termOf[values[at]] !== NO_TERM) rows.push(termOf[values[at]]);
    }
    rows.endRow();
  }
  return rows.finish();
}

/** The candidates worth keeping, most frequent first. */
function keptCandidates(sample: Rows, size: number, keepsCommon: boolean): number[] {
  const [tokens, documents] = [sample.values.length, rowCount(sample)];
  const counts = countIds(sample.values, size);
  const spreads = countIds(countInRows(sample, size).values, size);
  const least = tokens < 5000 ? 1 : tokens < 200_000 ? 2 : 3;
  const isWellSpread = (candidate: number): boolean =>
    spreads[candidate] >= least && (keepsCommon || spreads[candidate] <= documents * 0.8);
  return rankIds(counts, least)
    .filter((candidate) => documents < MANY_DOCUMENTS || isWellSpread(candidate))
    .slice(0, MAX_TERMS);
}

/** Folds the vocabulary and drops what says nothing about a subject: punctuation, numbers, stop words, rare words. */
export function chooseTerms(
  documents: Rows,
  chosen: Int32Array,
  vocabulary: VocabularyData,
  { language, keepStopWords = false }: { language: string; keepStopWords?: boolean },
): { terms: VocabularyData; termOfWord: Int32Array } {
  const stopWords = keepStopWords ? new Set<string>() : stopWordsFor(language);
  const words = new Vocabulary(vocabulary);
  const candidates = new Vocabulary();
  const termOfWord = sharedArray(Int32Array, words.size);
  for (let id = 0; id < words.size; id++) {
    const word = foldWord(words.wordOf(id), language);
    const isTopical = TOPICAL_WORD.test(word) && (keepStopWords || !(LONE_LETTER.test(word) || stopWords.has(word)));
    termOfWord[id] = isTopical ? candidates.add(word) : NO_TERM;
  }
  const terms = new Vocabulary();
  const termOfCandidate = new Int32Array(candidates.size).fill(NO_TERM);
  for (const candidate of keptCandidates(termRows(documents, chosen, termOfWord), candidates.size, keepStopWords)) {
    termOfCandidate[candidate] = terms.add(candidates.wordOf(candidate));
  }
  for (let id = 0; id < words.size; id++)
    if (termOfWord[id] !== NO_TERM) termOfWord[id] = termOfCandidate[termOfWord[id]];
  return { terms: terms.toData(), termOfWord };
}
