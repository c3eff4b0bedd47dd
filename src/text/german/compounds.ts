// Compound splitting after Koehn and Knight 2003: the split whose parts have the highest geometric mean frequency.
import { wordSet } from '../language.js';
import type { Lexicon } from '../lexicon.js';

const SHORTEST_PART = 3;
const MOST_PARTS = 5;
/** A word seen this often has a good translation of its own. */
const FREQUENT = 20;
/** What each cut costs in mean log frequency, so that a near tie leaves a word whole. */
const PART_PENALTY = 0.5;
/** The least frequency of a part, by its length: short strings are words by accident. */
const leastFrequency = (length: number): number => (length === 3 ? 20 : length === 4 ? 6 : 2);

/** What a modifier ends in, and what its own word has in that place: `Arbeit-s-markt`, `Schul(e)-buch`. */
const LINKS: readonly (readonly [written: string, restored: string])[] = [
  ['', ''],
  ['s', ''],
  ['es', ''],
  ['n', ''],
  ['en', ''],
  ['', 'e'],
  ['', 'en'],
];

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

interface Split {
  parts: string[];
  logFrequencies: number;
}

class CompoundSearch {
  best: string[] | undefined;
  private bestScore: number;

  constructor(
    private readonly lower: string,
    private readonly isNoun: boolean,
    private readonly lexicon: Lexicon,
  ) {
    this.bestScore = Math.log(lexicon.frequency(lower));
  }

  extend(from: number, { parts, logFrequencies }: Split): void {
    const { lower } = this;
    if (parts.length > 0) this.tryHead(lower.slice(from), { parts, logFrequencies });
    if (parts.length + 2 > MOST_PARTS) return;
    for (let end = from + SHORTEST_PART; end <= lower.length - SHORTEST_PART; end++) {
      const modifier = this.modifierFor(lower.slice(from, end));
      if (modifier === undefined) continue;
      const logFrequency = Math.log(this.lexicon.frequency(modifier));
      this.extend(end, { parts: [...parts, modifier], logFrequencies: logFrequencies + logFrequency });
    }
  }

  private isPart(part: string): boolean {
    if (part.length < SHORTEST_PART || this.lexicon.frequency(part) < leastFrequency(part.length)) return false;
    return !NEVER_PARTS.has(part) && (part.length > SHORTEST_PART || this.lexicon.usualForm(part) !== part);
  }

  /** The most frequent word that `written` can stand for before another part. */
  private modifierFor(written: string): string | undefined {
    let best: string | undefined;
    let bestFrequency = 0;
    for (const [link, restored] of LINKS) {
      if (!written.endsWith(link) || (restored !== '' && (written.length < 4 || best !== undefined))) continue;
      const word = written.slice(0, written.length - link.length) + restored;
      const frequency = this.lexicon.frequency(word);
      if (frequency <= bestFrequency || !this.isPart(word) || NEVER_PARTS.has(written)) continue;
      best = word;
      bestFrequency = frequency;
    }
    return best;
  }

  private tryHead(head: string, { parts, logFrequencies }: Split): void {
    if (!this.isPart(head) || NAME_ENDINGS.has(head)) return;
    // The last part decides the word class.
    const isNoun =
      this.lexicon.ownCaseCount(head) * 2 < this.lexicon.frequency(head) && this.lexicon.usualForm(head) !== head;
    if (this.isNoun ? !isNoun : isNoun || head.length < 5) return;
    const score =
      (logFrequencies + Math.log(this.lexicon.frequency(head))) / (parts.length + 1) - PART_PENALTY * parts.length;
    if (score <= this.bestScore) return;
    this.bestScore = score;
    this.best = [...parts, head];
  }
}

/** The parts of a German word, each a known word in its usual case, or the word alone. */
export function splitCompound(word: string, lexicon: Lexicon): string[] {
  if (word.length <= 2 * SHORTEST_PART) return [word];
  const lower = word.toLowerCase();
  if (lexicon.frequency(lower) >= FREQUENT) return [word];
  const search = new CompoundSearch(lower, word !== lower, lexicon);
  search.extend(0, { parts: [], logFrequencies: 0 });
  // A part that is itself split wherever it occurs has no translation.
  return search.best?.flatMap((part) => splitCompound(lexicon.usualForm(part) as string, lexicon)) ?? [word];
}
