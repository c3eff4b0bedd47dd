import { withRoom } from '../../../core/arrays.js';
import type { PhraseEntry, PhraseTable } from '../../../models/phrases/phrase-table.js';
import type { SourceLine } from '../../../models/source-line.js';
import type { PairTest } from './option-pruning.js';
import type { OptionRange, Options } from './options.js';

/** Source words whose translation is given. */
export interface ForcedSpan {
  start: number;
  end: number;
  /** Its forms, as tokens. */
  targets: string[][];
  /** Whether a table's translation has it. Such pairs bring their scores and their context. */
  isHeldBy?(words: Int32Array): boolean;
}

/** Limits the options of a sentence. No phrase begins or ends inside a whole; any other word is a whole of its own. */
export interface Guard {
  isInsideWhole(at: number): boolean;
  endOfWhole(start: number): number;
  /** For a whole that the tables cannot translate, where a copy will not do. */
  wordsFor(start: number): string[] | undefined;
  testFor(start: number, end: number): PairTest;
}

export interface Sentence extends Pick<SourceLine, 'words' | 'copies' | 'walls'> {
  /** They do not overlap. */
  forced: ForcedSpan[];
  guard?: Guard;
}

/** Coverage past the first gap is a 32-bit window, so that sentences may be of any length. */
export const MAX_DISTORTION = 30;

export const SPAN_LENGTH = 0;
export const FIRST_OPTION = 1;
export const END_OPTION = 2;
export const SPAN_FIELDS = 3;

/** Also asks of a pair that it has each of the terms. */
const withTerms = (terms: ForcedSpan[], test?: PairTest): PairTest => ({
  isLocal: true,
  allows: (words, start, end) =>
    terms.every(({ isHeldBy }) => isHeldBy?.(words.subarray(start, end))) && (test?.allows(words, start, end) ?? true),
});

/** The options of one sentence by source span. */
export class Spans {
  length = 0;
  longest = 0;
  /** The spans that begin at word `w` are `spans[spanStarts[w] … spanStarts[w + 1])`, shortest first. */
  spans: Int32Array = new Int32Array(256);
  spanStarts: Int32Array = new Int32Array(64);
  /** By first gap: a phrase that leaves the gap open must end by here. */
  reach: Int32Array = new Int32Array(64);

  constructor(
    private readonly options: Options,
    private readonly targetId: (word: string) => number,
    private readonly longestPhrase: number = Number.POSITIVE_INFINITY,
  ) {}

  optionsOf(start: number, end: number): number[] {
    const options: number[] = [];
    for (let span = this.spanStarts[start]; span < this.spanStarts[start + 1]; span += SPAN_FIELDS) {
      if (this.spans[span + SPAN_LENGTH] !== end - start) continue;
      for (let option = this.spans[span + FIRST_OPTION]; option < this.spans[span + END_OPTION]; )
        options.push(option++);
    }
    return options;
  }

  load(sentence: Sentence, tables: PhraseTable[], distortionLimit: number, margin: number): void {
    const { length } = sentence.words;
    this.length = length;
    this.longest = 1;
    this.spanStarts = withRoom(this.spanStarts, length + 1);
    this.reach = withRoom(this.reach, length + 1);
    for (let start = 0; start < length; start++) {
      this.spanStarts[start + 1] = this.spanStarts[start];
      this.collectAt(sentence, start, tables, margin);
      this.reach[start] = Math.min(start + distortionLimit, sentence.walls.find((wall) => wall >= start) ?? length);
    }
  }

  private collectAt(
    { words, copies, forced, guard }: Sentence,
    start: number,
    tables: PhraseTable[],
    margin: number,
  ): void {
    const ahead = forced.length === 0 ? forced : forced.filter(({ end }) => end > start);
    if (guard?.isInsideWhole(start) || ahead.some((each) => each.start < start)) return;
    const term = ahead.find((each) => each.start === start);
    const shortest = (term?.end ?? guard?.endOfWhole(start) ?? start + 1) - start;
    const entries = new Array<(PhraseEntry | undefined)[]>(tables.length);
    let longest = shortest;
    for (let table = 0; table < tables.length; table++) {
      entries[table] = tables[table].lookUp(words, start);
      longest = Math.max(longest, Math.min(entries[table].length, this.longestPhrase));
    }
    for (let length = shortest; length <= longest; length++) {
      const covered = ahead.length === 0 ? ahead : ahead.filter((each) => each.start < start + length);
      if (guard?.isInsideWhole(start + length) || covered.some(({ end }) => end > start + length)) continue;
      const ofFacts = guard?.testFor(start, start + length);
      const test = covered.length > 0 ? withTerms(covered, ofFacts) : ofFacts;
      for (let table = 0; table < tables.length; table++) {
        const entry = entries[table].at(length - 1);
        if (entry && entry.size > 0) this.addSpan(start, length, this.options.ofEntry(table, entry, margin, test));
      }
      if (length > shortest) continue;
      if (term) this.addForms(term);
      else if (this.spanStarts[start + 1] === this.spanStarts[start]) {
        this.addSpan(start, length, this.given(guard?.wordsFor(start) ?? [copies[start]], true));
      }
    }
  }

  /** Given words have no table scores to weigh against a table's, so they serve only where it lacks the bare term. */
  private addForms({ start, end, targets }: ForcedSpan): void {
    const { wordStarts } = this.options;
    const isBare = (option: number): boolean => wordStarts[option + 1] - wordStarts[option] <= targets[0].length;
    if (this.optionsOf(start, end).some(isBare)) return;
    for (const target of targets) this.addSpan(start, end - start, this.given(target, false));
  }

  private given(target: string[], isCopy: boolean): OptionRange {
    return this.options.ofWords(target, Int32Array.from(target, this.targetId), isCopy);
  }

  private addSpan(start: number, length: number, { first, end }: OptionRange): void {
    if (first === end) return;
    const span = this.spanStarts[start + 1];
    this.spans = withRoom(this.spans, span + SPAN_FIELDS);
    this.spans[span + SPAN_LENGTH] = length;
    this.spans[span + FIRST_OPTION] = first;
    this.spans[span + END_OPTION] = end;
    this.spanStarts[start + 1] += SPAN_FIELDS;
    this.longest = Math.max(this.longest, length);
  }
}
