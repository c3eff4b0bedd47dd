// Compound splitting after Koehn and Knight 2003: the split whose parts have the highest geometric mean frequency.
import { wordSet } from '../language.js';
import type { Lexicon } from '../lexicon.js';

const SHORTEST_PART = 3;
/** For a last part that is no noun. */
const SHORTEST_OTHER_HEAD = 5;
const MOST_PARTS = 4;
/** A word seen this often has a good translation of its own. */
const FREQUENT = 20;
/** What each cut costs in mean log frequency, so that a near tie leaves a word whole. */
const PART_PENALTY = 0.5;
/** The least frequency of a part, by its length: short strings are words by accident. */
const leastFrequency = (length: number): number => (length === 3 ? 20 : length === 4 ? 6 : 2);

/** What may join two parts: `Arbeit-s-markt`. */
const FILLERS = ['', 's', 'es', 'n', 'en'];
/** What a part may lose: `Schul(e)-buch`, `Tauch(en)-boot`. */
const DROPPED_ENDINGS = ['e', 'en'];

/** Affixes and function words, which are frequent yet make no compounds. */
const NEVER_PARTS = wordSet(`
  ver ent zer miss ung ungen heit keit schaft schaften lich liche lichen licher isch ische ischen bar bare baren haft
  ion ionen ren ten ter tor ton ern ende enden ender ers ste sten ster chen lein ling innen inne isten ismus ieren
  der die das den dem des ein eine einen einer eines und oder aber ist sind war sein seine sie ich wir ihr man wer was
  wie als auf aus bei mit nach vor von zur zum über unter durch gegen hin her hinter wider wieder um ums ans ins per pro
  dar fort weg zurück zusammen heraus hervor herum inter trans con kon sub the and for ing son ger gen sen ben ber mer
  beige zuge ausge weise haften loses losen loser rich ian`);
/** Last parts that mostly end the names of people and places. */
const NAME_ENDINGS = wordSet('berg burg dorf hausen heim bach stein mann meier meyer mayer berger burger furt ville');

/** Tries every known last part, and from each every known part before it. */
class CompoundSearch {
  best: string[] | undefined;
  private bestScore: number;

  constructor(
    private readonly lower: string,
    private readonly lexicon: Lexicon,
  ) {
    this.bestScore = Math.log(lexicon.frequency(lower));
  }

  tryHeads(isNoun: boolean): void {
    const { lower, lexicon } = this;
    for (let start = SHORTEST_PART; start <= lower.length - SHORTEST_PART; start++) {
      const frequency = lexicon.frequency(lower, start);
      if (frequency === 0) continue;
      const head = lower.slice(start);
      // The last part decides the word class.
      const isNounHead = lexicon.ownCaseCount(head) * 2 < frequency && lexicon.truecase(head) !== head;
      if (isNounHead !== isNoun || (!isNoun && head.length < SHORTEST_OTHER_HEAD)) continue;
      if (this.isPart(head) && !NAME_ENDINGS.has(head)) this.extend(start, [head], Math.log(frequency));
    }
  }

  /** `parts` cover the word from `end` on. */
  private extend(end: number, parts: string[], logFrequencies: number): void {
    if (end === 0) {
      const score = logFrequencies / parts.length - PART_PENALTY * (parts.length - 1);
      if (score > this.bestScore) [this.best, this.bestScore] = [parts, score];
      return;
    }
    const lastStart = parts.length + 1 === MOST_PARTS ? 0 : end - SHORTEST_PART;
    for (let start = 0; start <= lastStart; start = Math.max(start + 1, SHORTEST_PART)) {
      const modifier = this.modifierFor(this.lower.slice(start, end));
      if (modifier === undefined) continue;
      this.extend(start, [modifier, ...parts], logFrequencies + Math.log(this.lexicon.frequency(modifier)));
    }
  }

  private isPart(part: string): boolean {
    if (part.length < SHORTEST_PART || this.lexicon.frequency(part) < leastFrequency(part.length)) return false;
    return !NEVER_PARTS.has(part) && (part.length > SHORTEST_PART || this.lexicon.truecase(part) !== part);
  }

  /** The most frequent word that `written` can stand for before another part. */
  private modifierFor(written: string): string | undefined {
    if (NEVER_PARTS.has(written)) return undefined;
    let best: string | undefined;
    let bestFrequency = 0;
    for (const filler of FILLERS) {
      const frequency = written.endsWith(filler)
        ? this.lexicon.frequency(written, 0, written.length - filler.length)
        : 0;
      if (frequency <= bestFrequency) continue;
      const word = written.slice(0, written.length - filler.length);
      if (this.isPart(word)) [best, bestFrequency] = [word, frequency];
    }
    if (best !== undefined || written.length === SHORTEST_PART) return best;
    return DROPPED_ENDINGS.map((ending) => written + ending).find((word) => this.isPart(word));
  }
}

/** The parts of a German word, each a known word in its usual case, or the word alone. */
export function splitCompound(word: string, lexicon: Lexicon): string[] {
  if (word.length <= 2 * SHORTEST_PART) return [word];
  const lower = word.toLowerCase();
  if (lexicon.frequency(lower) >= FREQUENT) return [word];
  const search = new CompoundSearch(lower, lexicon);
  search.tryHeads(word !== lower);
  // A part that is itself split wherever it occurs has no translation.
  return search.best?.flatMap((part) => splitCompound(lexicon.truecase(part) as string, lexicon)) ?? [word];
}
