import type { Fault } from './filter.js';

export interface AmountResult {
  pairs: number;
  /** Source tokens. */
  words: number;
  bleu: number;
  /** False if it was scored with the weights of another amount. */
  tuned: boolean;
}

export interface RoundResult {
  /** How many lines were left out, by reason. */
  dropped: Record<Fault, number>;
  amounts: AmountResult[];
  /** The best of the amounts; null if no line was usable. */
  best: AmountResult | null;
}

/** Every BLEU is lower-cased, and the mean of the dev sets. */
export interface SelftrainSummary {
  /** Those of the input that hold any text. */
  lines: number;
  /** The system that it started from, with its BLEU as it was and after tuning on the same dev text. */
  start: { name: string; bleu: number; retunedBleu: number };
  rounds: RoundResult[];
  /** The best system with automatic pairs. `gain` and `p` compare it with the better form of `start`. */
  best: { round: number; pairs: number; words: number; bleu: number; gain: number; p: number } | null;
  /** Whether it gained enough to be kept on its merits. */
  improved: boolean;
  /** The name it was stored under; null if it was not. */
  system: string | null;
  defaultSystem: string;
}

const grouped = (count: number): string => count.toLocaleString('en');

export function trialTable({ start, rounds }: SelftrainSummary): { header: string[]; rows: string[][] } {
  const trials = rounds.flatMap(({ amounts }, round) =>
    amounts.map(({ pairs, words, bleu, tuned }) => [
      `round ${round + 1}`,
      grouped(pairs),
      grouped(words),
      bleu.toFixed(2),
      tuned ? 'tuned' : 'borrowed',
    ]),
  );
  return {
    header: ['System', 'Pairs added', 'Words added', 'Dev BLEU', 'Weights'],
    rows: [
      [start.name, '0', '0', start.bleu.toFixed(2), 'as stored'],
      [start.name, '0', '0', start.retunedBleu.toFixed(2), 'tuned'],
      ...trials,
    ],
  };
}

export function verdictOf({ best, improved, system, defaultSystem }: SelftrainSummary): string {
  const stays = `The default system stays "${defaultSystem}".`;
  if (!best) return `No line was fit to train on. ${stays}`;
  const change = `${best.gain < 0 ? '' : '+'}${best.gain.toFixed(2)} BLEU (p = ${best.p.toFixed(3)})`;
  const finding = improved
    ? `${grouped(best.words)} words of round ${best.round} gain ${change} on the dev text.`
    : `Nothing gains on the dev text: the best trial gives ${change}.`;
  if (system === null) return `${finding} ${improved ? 'The default system is better still. ' : ''}${stays}`;
  return `${finding} Saved the system "${system}". ${system === defaultSystem ? 'It is the default.' : stays}`;
}
