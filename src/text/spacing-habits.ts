import type { ScannedLine } from './scanned-line.js';
import { attachesByRule } from './spacing.js';

/** Two spacing roles between which a corpus mostly does the opposite of the rules. */
export type SpacingHabit = [left: string, right: string];

/** How many more gaps must go against a rule than with it. */
const LEAST_MAJORITY = 3;

export class SpacingHabitLearner {
  /** Attached gaps less spaced ones, by left role and right role. */
  private readonly balances = new Map<string, Map<string, number>>();

  count({ roles, attached, length }: ScannedLine): void {
    for (let at = 1; at < length; at++) {
      if (roles[at] === 'word' && roles[at - 1] === 'word') continue;
      let byRight = this.balances.get(roles[at - 1]);
      if (!byRight) {
        byRight = new Map();
        this.balances.set(roles[at - 1], byRight);
      }
      byRight.set(roles[at], (byRight.get(roles[at]) ?? 0) + (attached[at] === 1 ? 1 : -1));
    }
  }

  habits(language: string): SpacingHabit[] {
    const habits: SpacingHabit[] = [];
    for (const [left, byRight] of this.balances) {
      for (const [right, balance] of byRight) {
        if ((attachesByRule(left, right, language) ? -balance : balance) >= LEAST_MAJORITY) habits.push([left, right]);
      }
    }
    return habits;
  }
}

/** The rules of the language, amended by `habits`. */
export function spacingWithHabits(habits: SpacingHabit[], language: string): (left: string, right: string) => boolean {
  const reversed = new Set(habits.map((roles) => roles.join(' ')));
  return (left, right) => attachesByRule(left, right, language) !== reversed.has(`${left} ${right}`);
}
