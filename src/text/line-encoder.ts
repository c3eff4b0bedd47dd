import { Vocabulary } from '../core/vocabulary.js';
import { splitArabicClitics } from './arabic-clitics.js';
import { lowerCase } from './case.js';
import { GermanReorderer } from './german/reorder.js';
import { splitGermanWord } from './german/split-word.js';
import { primaryLanguage } from './language.js';
import { Lexicon } from './lexicon.js';
import type { Preparation } from './preparation.js';
import { capitalizesNouns, type ScannedLine } from './scanned-line.js';
import { POSSIBLE_START, START } from './sentence-starts.js';
import { JOINER } from './spacing.js';
import type { WordType } from './word-types.js';

type WordSplitter = (word: string, lexicon: Lexicon) => string[];

const WORD_SPLITTERS: ReadonlyMap<string, WordSplitter> = new Map([
  ['de', splitGermanWord],
  ['ar', splitArabicClitics],
]);

/** A source form seen less often than this inside sentences is a slip or an emphasis. */
const LEAST_OWN_CASE_COUNT = 2;

// The ways to encode a word type.
const AS_TYPED = 0;
const TRUECASED = 1;
const AS_JOINER = 2;
const WAYS = 3;

/** Turns scanned lines into the tokens that models see. Training and translation share it, so they cannot differ. */
export class LineEncoder {
  readonly vocabulary = new Vocabulary();
  private readonly lexicon: Lexicon;
  private readonly splitWord: WordSplitter | undefined;
  private readonly reorderer: GermanReorderer | undefined;
  /** By type and way: one id, or the ids of a word's parts. */
  private readonly encodings: (number | number[] | undefined)[] = [];

  constructor(private readonly preparation: Preparation) {
    const { language, side, splitCompounds, reorderClauses } = preparation;
    this.lexicon = new Lexicon(preparation.lexicon);
    this.splitWord = side === 'source' && splitCompounds ? WORD_SPLITTERS.get(primaryLanguage(language)) : undefined;
    const reorders = side === 'source' && reorderClauses && primaryLanguage(language) === 'de';
    this.reorderer = reorders ? new GermanReorderer(this.lexicon) : undefined;
  }

  /** Calls `visit` with the id of each token, the scanned token it comes from, and whether it is all of that. */
  encode(line: ScannedLine, visit: (id: number, origin: number, isWhole: boolean) => void): void {
    const { encodings } = this;
    const { types, roles, places, length } = line;
    // A target capital is dropped only where finishing puts it back.
    const truecasedFrom = line.lineCase !== 'plain' ? 0 : this.preparation.side === 'source' ? POSSIBLE_START : START;
    const order = this.reorderer?.orderOf(line);
    for (let step = 0; step < length; step++) {
      const at = order ? order[step] : step;
      const type = types[at];
      // A sentence start explains one capital, not those of `US`.
      const isTruecased = places[at] >= truecasedFrom && (type.shape !== 'upper' || line.lineCase === 'upper');
      let way = isTruecased ? TRUECASED : AS_TYPED;
      if (type.joiner !== undefined && roles[at] === JOINER) way = AS_JOINER;
      while (encodings.length < (type.id + 1) * WAYS) encodings.push(undefined);
      encodings[type.id * WAYS + way] ??= this.encodeType(type, way);
      const encoding = encodings[type.id * WAYS + way] as number | number[];
      if (typeof encoding === 'number') visit(encoding, at, way !== AS_JOINER);
      else for (const id of encoding) visit(id, at, false);
    }
  }

  private encodeType(type: WordType, way: number): number | number[] {
    if (way === AS_JOINER) return this.vocabulary.add(type.joiner as string);
    if (type.kind !== 'word') return this.vocabulary.add(type.form);
    const { language } = this.preparation;
    let word = type.form;
    if (way === TRUECASED || this.hasStrayCase(type, word)) {
      word = this.lexicon.truecase(lowerCase(word, language)) ?? word;
    }
    const ids = (this.splitWord?.(word, this.lexicon) ?? [word]).map((part) => this.vocabulary.add(part));
    return ids.length === 1 ? ids[0] : ids;
  }

  private hasStrayCase({ shape }: WordType, word: string): boolean {
    const { side, language } = this.preparation;
    // Where nouns have no capital, one marks a name: `Mr Baker` is no baker.
    if (side === 'target' || (shape === 'capitalized' && !capitalizesNouns(language))) return false;
    return this.lexicon.ownCaseCount(word) < LEAST_OWN_CASE_COUNT;
  }
}
