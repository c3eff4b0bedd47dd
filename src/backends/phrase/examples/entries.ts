import { groupBy } from '../../../core/collections.js';
import { sumBy } from '../../../core/numbers.js';
import type { ExamplePhrase } from '../../../models/memory/example-phrases.js';
import type { PhraseEntry } from '../../../models/phrases/phrase-table.js';
import { ORIENTATIONS } from '../../../models/phrases/record.js';
import type { KnownPairs } from './known-pairs.js';
import type { Repair } from './repair.js';
import { type Evidence, EXAMPLE_SCORES } from './scores.js';

/** Of the orientations, for a pair that no table has. */
const USUAL_ORDER = [0.6, 0.1, 0.3, 0.6, 0.1, 0.3].map(Math.log);
/** How many sightings a table's orientation scores are worth. */
const PRIOR_STRENGTH = 2;

function reorderingScores(phrases: ExamplePhrase[], prior: ArrayLike<number>): number[] {
  return Array.from(prior, (score, way) => {
    const seen = sumBy(phrases, ({ orientations }) => +(orientations[+(way >= ORIENTATIONS)] === way % ORIENTATIONS));
    return Math.log((seen + PRIOR_STRENGTH * Math.exp(score)) / (phrases.length + PRIOR_STRENGTH));
  });
}

export interface TableSetting {
  known: KnownPairs;
  /** By position in the sentence. */
  isContentWord: boolean[];
  /** By position too: see `correctionsOf`. */
  corrections: string[][];
  targetId(token: string): number;
}

function entryOf(rivals: ExamplePhrase[], repairs: Repair[], setting: TableSetting): PhraseEntry {
  const { known, isContentWord, corrections, targetId } = setting;
  const { start, end } = rivals[0];
  const pairs = [...groupBy(rivals, ({ target }) => target.join(' ')).values()];
  const targets = pairs.map(([{ target }]) => target.map(targetId));
  const scores = pairs.flatMap((phrases, pair) => {
    const inTable = known.find(start, end, targets[pair]);
    const repair = repairs.find((each) => phrases.includes(each));
    const evidence: Evidence = {
      phrases,
      rivals,
      repair,
      gapLoss: repair ? repair.gapScore - sumBy(repair.gaps, (gap) => known.bestScore(gap.start, gap.end)) : 0,
      tableScore: inTable?.score ?? known.bestScore(start, end),
      isInTable: inTable !== undefined,
      sourceWords: end - start,
      contentWords: sumBy(isContentWord.slice(start, end), Number),
      correctedWords: sumBy(
        corrections.slice(start, end),
        (words) => +(words.length > 0 && words.every((word) => phrases[0].target.includes(word))),
      ),
    };
    return [
      ...EXAMPLE_SCORES.map(([, , value]) => value(evidence)),
      ...reorderingScores(phrases, inTable?.reordering ?? USUAL_ORDER),
    ];
  });
  return {
    size: pairs.length,
    scores: Float32Array.from(scores),
    // All alike, since the background's opinion would rule out a new word unseen.
    fluencies: new Float32Array(pairs.length).fill(-1),
    targetWords: Int32Array.from(targets.flat()),
    targetStart: (pair) => sumBy(targets.slice(0, pair), ({ length }) => length),
    targetLength: (pair) => targets[pair].length,
    links: (pair) => pairs[pair][0].links,
  };
}

/** What a sentence's examples offer, as the entries of a phrase table by start and by length - 1. */
export function exampleEntries(
  phrases: ExamplePhrase[],
  repairs: Repair[],
  setting: TableSetting,
): (PhraseEntry | undefined)[][] {
  const entries: (PhraseEntry | undefined)[][] = setting.isContentWord.map(() => []);
  for (const rivals of groupBy([...repairs, ...phrases], ({ start, end }) => (start << 16) | end).values()) {
    const [{ start, end }] = rivals;
    entries[start][end - start - 1] = entryOf(rivals, repairs, setting);
  }
  return entries;
}
