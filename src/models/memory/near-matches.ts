import { sumBy } from '../../core/numbers.js';
import { type LinkedText, sentenceAt } from '../phrases/linked-text.js';
import { MAX_PHRASE_LENGTH, PhraseFinder, type PhraseRange, type SuffixArray } from '../phrases/suffix-array.js';
import { similarity } from './similarity.js';

export interface NearMatches {
  match: number;
  /** All that have this match, the latest first. */
  sentences: number[];
}

/** A stretch of the query, from `start` on, with its occurrences. */
type Probe = PhraseRange & { start: number };

/** Keeps rounding from losing a match that lies just on a bound. */
const SLACK = 1e-9;
const QUICK_VISITS = 3000;

const occurrences = (phrase?: PhraseRange): number => (phrase ? phrase.end - phrase.first : 0);

/** Of all choices of `count` stretches that do not overlap, the one with the fewest occurrences, less those with none. */
function rarestProbes(phrases: PhraseRange[][], count: number): Probe[] {
  const width = phrases.length + 1;
  // By number of stretches and first free word: their least cost, and the length of the one that starts there.
  const costs = new Float64Array((count + 1) * width).fill(Number.POSITIVE_INFINITY, width);
  const lengths = new Uint8Array(costs.length);
  for (let row = width; row < costs.length; row += width) {
    for (let start = phrases.length - 1; start >= 0; start--) {
      costs[row + start] = costs[row + start + 1];
      const longest = Math.min(phrases[start].length + 1, phrases.length - start, MAX_PHRASE_LENGTH);
      for (let length = 1; length <= longest; length++) {
        const cost = occurrences(phrases[start].at(length - 1)) + costs[row - width + start + length];
        if (cost >= costs[row + start]) continue;
        costs[row + start] = cost;
        lengths[row + start] = length;
      }
    }
  }
  const probes: Probe[] = [];
  for (let row = count * width, start = 0; row > 0; row -= width) {
    while (lengths[row + start] === 0) start++;
    const phrase = phrases[start].at(lengths[row + start] - 1);
    if (phrase) probes.push({ ...phrase, start });
    start += lengths[row + start];
  }
  return probes;
}

/**
 * Finds the best matches by word edit distance, through the suffix array of the phrase index. A sentence within k edits
 * of the query holds one of any k + 1 separate stretches of it unchanged, so only their occurrences need a look.
 */
export class NearMatcher {
  private readonly finder: PhraseFinder;
  /** By word: whether the query has it. */
  private readonly isInQuery: Uint8Array;

  constructor(
    private readonly text: Pick<LinkedText, 'source' | 'sentenceMarks'>,
    private readonly suffixArray: SuffixArray,
  ) {
    this.finder = new PhraseFinder(text.source.words, suffixArray);
    this.isInQuery = new Uint8Array(suffixArray.wordStarts.length);
  }

  /**
   * Finds any match from `sure` up, and one from `least` up where that is quick. Both must be above a half. An unknown
   * word is negative.
   */
  find(words: Int32Array, least: number, sure: number = least): NearMatches {
    const phrases = Array.from(words, (_, start) => this.finder.phrasesAt(words, start));
    const best: NearMatches = { match: least, sentences: [] };
    const scored = new Set<number>();
    const mostEdits = (match: number): number => Math.floor((words.length * (1 - match)) / match + SLACK);
    let searched = words.length === 0 ? 0 : -1;
    const search = (edits: number, mostVisits: number = Number.POSITIVE_INFINITY): void => {
      if (edits <= searched) return;
      const probes = rarestProbes(phrases, edits + 1);
      if (sumBy(probes, occurrences) > mostVisits) return;
      for (const probe of probes) this.visit(probe, words, best, scored);
      searched = edits;
    };
    for (const word of words) this.isInQuery[word] = 1;
    // A close match is cheap to find, and spares the search for distant ones.
    search(Math.min(1, mostEdits(sure)));
    search(mostEdits(Math.max(best.match, sure)));
    search(mostEdits(best.match), QUICK_VISITS);
    for (const word of words) this.isInQuery[word] = 0;
    best.sentences.sort((one, other) => other - one);
    return best;
  }

  private visit(probe: Probe, words: Int32Array, best: NearMatches, scored: Set<number>): void {
    const { isInQuery, text } = this;
    const { words: stored, starts } = text.source;
    for (let at = probe.first; at < probe.end; at++) {
      const position = this.suffixArray.suffixes[at];
      const sentence = sentenceAt(text, position);
      const [start, end] = [starts[sentence], starts[sentence + 1] - 1];
      const longer = Math.max(words.length, end - start);
      const allowed = longer * (1 - best.match) + SLACK;
      const shift = position - start - probe.start;
      if (Math.abs(shift) + Math.abs(end - start - words.length - shift) > allowed) continue;
      let unshared = longer;
      for (let word = start; word < end; word++) unshared -= isInQuery[stored[word]];
      if (unshared > allowed || scored.size === scored.add(sentence).size) continue;
      const match = similarity(words, stored.subarray(start, end));
      if (match > best.match) Object.assign(best, { match, sentences: [] });
      if (match === best.match) best.sentences.push(sentence);
    }
  }
}
