import { sumBy } from '../../../core/numbers.js';
import { linkSource, linkTarget } from '../../../core/rows.js';
import type { Example, ExampleKind } from '../../../models/memory/example.js';
import type { ExamplePhrase } from '../../../models/memory/example-phrases.js';
import { latestOf } from './corrections.js';
import type { Repair } from './repair.js';

/** All that is known of one translation of one stretch of the sentence. */
export interface Evidence {
  /** Its sightings, the latest first. */
  phrases: ExamplePhrase[];
  /** Those of all translations of the stretch. */
  rivals: ExamplePhrase[];
  repair?: Repair;
  /** How far the table scores of a repair's gaps fall short of the best for those words. */
  gapLoss: number;
  /** The weighted scores that the system's tables give it, or else their best for these words. */
  tableScore: number;
  isInTable: boolean;
  sourceWords: number;
  /** Of those, the ones that are no function words, and the ones that it renders as a person corrected them. */
  contentWords: number;
  correctedWords: number;
}

export const TRUST: Record<ExampleKind, number> = { trained: 0.3, live: 0.3, document: 1, plural: 2 };

/** How much an example counts beside others. */
export const trustIn = ({ kind, match }: Example): number => TRUST[kind] * (1 + 4 * match ** 2);

const trustOf = (phrases: ExamplePhrase[]): number => sumBy(phrases, ({ example }) => trustIn(example));
const comesFrom = ({ phrases }: Evidence, ...kinds: ExampleKind[]): number =>
  +phrases.some(({ example }) => kinds.includes(example.kind));
const matchOf = ({ phrases }: Evidence): number => Math.max(...phrases.map(({ example }) => example.match));
const isLatest = ({ phrases, rivals }: Evidence): number => {
  const latest = latestOf(rivals);
  return +phrases.some(({ example }) => example === latest?.example);
};
const linkedWords = ({ phrases }: Evidence, side: (link: number) => number): number =>
  new Set(phrases[0].links.map(side)).size;

type Score = [name: string, weight: number, value: (evidence: Evidence) => number];

/**
 * The scores of a pair that examples offer. The weights are the same for every system, since the first score carries a
 * system's own. They were tuned on the dev sets of five genres and five languages, learning each line once drafted.
 * Three were set by hand: those of plural forms, of changed numbers, and of corrections, which must outweigh all that
 * the language models hold against a word that they never saw.
 */
export const EXAMPLE_SCORES: Score[] = [
  ['table scores', 1, (it) => it.tableScore],
  ['recalled phrase', -1.5, () => 1],
  ['recalled source words', 0.4, (it) => it.sourceWords],
  ['recalled target words', 0, (it) => it.phrases[0].target.length],
  ['new pair', -2.1, (it) => +!it.isInTable],
  ['new pair, by length', 0, (it) => +!it.isInTable * it.sourceWords],
  ['new pair of common words', -1.9, (it) => +(!it.isInTable && it.contentWords === 0)],
  ['share of examples', 1.4, (it) => Math.log(trustOf(it.phrases) / trustOf(it.rivals))],
  ['number of examples', 0.8, (it) => Math.log(it.phrases.length)],
  ['match', 0.4, (it) => matchOf(it) ** 2 * it.sourceWords],
  ['learnt words', 0.7, (it) => comesFrom(it, 'live', 'document') * it.contentWords],
  ['same document', 1.3, (it) => comesFrom(it, 'document') * it.contentWords],
  ['latest wording', 0.6, (it) => isLatest(it) * it.contentWords],
  ['correction', 16, (it) => it.correctedWords],
  ['plural form', 2, (it) => comesFrom(it, 'plural') * it.contentWords],
  ['unlinked source words', -0.7, (it) => it.sourceWords - linkedWords(it, linkSource)],
  ['unlinked target words', -1.8, (it) => it.phrases[0].target.length - linkedWords(it, linkTarget)],
  ['repair', -0.1, (it) => +!!it.repair],
  ['repair, by length', 0.1, (it) => +!!it.repair * it.sourceWords],
  ['repaired words', -0.6, (it) => +!!it.repair * it.sourceWords * (1 - matchOf(it))],
  ['gaps', 0.2, (it) => it.repair?.gaps.length ?? 0],
  ['gap scores', 1.5, (it) => it.gapLoss],
  ['changed numbers only', 3, (it) => +!!it.repair?.isSubstitution * it.sourceWords],
  ['margin', 0.2, (it) => it.repair?.margin ?? 0],
];

/** Those, and the score of the examples' language model. */
export const EXAMPLE_WEIGHTS: [name: string, weight: number][] = [
  ...EXAMPLE_SCORES.map(([name, weight]): [string, number] => [name, weight]),
  ['recalled wording', 0.8],
];
