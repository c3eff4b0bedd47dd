import { InputError } from '../../core/errors.js';
import { sumBy } from '../../core/numbers.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { counted } from '../database/add-corpus.js';
import type { Project, Side } from '../database/project.js';
import { sampleWords, wordsOf } from '../database/word-sample.js';
import { type DevSet, passagesOf } from './sets.js';

export interface TuningSet extends DevSet {
  /** Whether it is training text: `held-out` text can be kept from the models while tuning, and `seen` text cannot. */
  overlap?: 'held-out' | 'seen';
}

const TELLING_WORDS = 100;
/** Text in the right language has well over this share of the corpus's rate of common words, even in an odd genre. */
const LEAST_SHARE = 0.25;
/** With fewer words than this, their absence proves nothing. */
const LEAST_WORDS = 30;
/** Fewer words of the corpus do not show which are common in its language. */
const LEAST_KNOWN_WORDS = 200;

const shareOf = (words: string[], common: Set<string>): number =>
  words.filter((word) => common.has(word)).length / words.length;

function commonWords(words: string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = [...counts].sort((one, other) => other[1] - one[1]);
  return new Set(ranked.slice(0, TELLING_WORDS).map(([word]) => word));
}

export const linesOf = (set: DevSet, side: Side): string[] =>
  passagesOf([set]).flatMap(({ lines, references }) =>
    side === 'source' ? lines : references.map(([first]) => first),
  );

/** Refuses a set whose text lacks the common words of the project's language, as swapped or foreign files do. */
export function checkLanguages(project: Project, sets: DevSet[]): void {
  const sample = sampleWords(project);
  for (const side of ['source', 'target'] as const) {
    const language = project.languages[side];
    const known = sample[side];
    if (known.length < LEAST_KNOWN_WORDS) continue;
    const common = commonWords(known);
    for (const set of sets) {
      const words = wordsOf(linesOf(set, side), language);
      if (words.length < LEAST_WORDS || !(shareOf(words, common) < LEAST_SHARE * shareOf(known, common))) continue;
      const advice = 'check that its files are in the right languages and not swapped';
      throw new InputError(`its ${side} side does not read like the project's "${language}" text; ${advice}`, {
        file: set.path,
      });
    }
  }
}

/** Those of a set's source lines that are also in the training text, other than as the held-out set itself. */
export function seenLines({ db }: Project, set: TuningSet): string[] {
  const lines = linesOf(set, 'source');
  const select = db.prepare<[string, number], string>(
    `SELECT DISTINCT source FROM segments s JOIN documents d ON d.id = document_id JOIN corpora c ON c.id = corpus_id
     WHERE source IN (SELECT value FROM json_each(?)) AND kind <> 'dev' AND NOT (held_out AND ?)`,
  );
  const seen = new Set(select.pluck().all(JSON.stringify(lines), +(set.overlap === 'held-out')));
  return lines.filter((line) => seen.has(line));
}

export const describeOverlap = (set: DevSet, seen: number): string =>
  `${set.name}: ${seen} of ${counted(linesOf(set, 'source').length, 'line')} also occur in the training text`;

/** Checks sets against the project's text, and returns how many of their lines occur in it. */
export function checkDevSets(project: Project, sets: DevSet[], { reporter = silentReporter }: CommonOptions): number {
  checkLanguages(project, sets);
  return sumBy(sets, (set) => {
    const seen = seenLines(project, set).length;
    const message = describeOverlap(set, seen);
    if (seen > linesOf(set, 'source').length / 2) reporter.warn(`${message}, so its scores will not hold for new text`);
    else if (seen > 0) reporter.note(message);
    return seen;
  });
}
