import { InputError } from '../../core/errors.js';
import { type CommonOptions, silentReporter } from '../../core/options.js';
import { scanTokens } from '../../text/tokenize.js';
import { counted } from '../database/add-corpus.js';
import type { Project, Side } from '../database/project.js';
import { type DevSet, passagesOf } from './sets.js';

const SAMPLED_PAIRS = 2000;
const TELLING_WORDS = 100;
/** Text in the right language has well over this share of the corpus's rate of common words, even in an odd genre. */
const LEAST_SHARE = 0.25;
/** With fewer words than this, their absence proves nothing. */
const LEAST_WORDS = 30;
/** Fewer words of the corpus do not show which are common in its language. */
const LEAST_KNOWN_WORDS = 200;

function wordsOf(lines: string[], language: string): string[] {
  const words: string[] = [];
  for (const line of lines) {
    scanTokens(line, language, (start, end, kind) => {
      if (kind === 'word') words.push(line.slice(start, end).toLowerCase());
    });
  }
  return words;
}

const shareOf = (words: string[], common: Set<string>): number =>
  words.filter((word) => common.has(word)).length / words.length;

function commonWords(words: string[]): Set<string> {
  const counts = new Map<string, number>();
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const ranked = [...counts].sort((one, other) => other[1] - one[1]);
  return new Set(ranked.slice(0, TELLING_WORDS).map(([word]) => word));
}

const linesOf = (set: DevSet, side: Side): string[] =>
  passagesOf([set]).flatMap(({ lines, references }) =>
    side === 'source' ? lines : references.map(([first]) => first),
  );

/** Refuses a set whose text lacks the common words of the project's language, as swapped or foreign files do. */
function checkLanguages(project: Project, sets: DevSet[]): void {
  const sample = project.db
    .prepare<[], Record<Side, string>>(
      `SELECT source, target FROM segments
       WHERE source <> '' AND id % (SELECT max(id) / ${SAMPLED_PAIRS} + 1 FROM segments) = 0`,
    )
    .all();
  for (const side of ['source', 'target'] as const) {
    const language = project.languages[side];
    const known = wordsOf(
      sample.map((pair) => pair[side]),
      language,
    );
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

/** How many of each set's source lines are also in the training text. */
function countSeenLines({ db }: Project, sets: DevSet[]): number[] {
  const sources = sets.map((set) => linesOf(set, 'source'));
  const seen = new Set(
    db
      .prepare<[string], string>(
        `SELECT DISTINCT s.source FROM segments s JOIN document_overview d ON d.id = s.document_id
         WHERE s.source IN (SELECT value FROM json_each(?)) AND d.kind <> 'dev'`,
      )
      .pluck()
      .all(JSON.stringify(sources.flat())),
  );
  return sources.map((lines) => lines.filter((line) => seen.has(line)).length);
}

/** Checks sets against the project's text, and returns how many of their lines occur in it. */
export function checkDevSets(project: Project, sets: DevSet[], { reporter = silentReporter }: CommonOptions): number {
  checkLanguages(project, sets);
  const counts = countSeenLines(project, sets);
  sets.forEach((set, at) => {
    if (counts[at] === 0) return;
    const { length } = linesOf(set, 'source');
    const message = `${set.name}: ${counts[at]} of ${counted(length, 'line')} also occur in the training text`;
    if (counts[at] > length / 2) reporter.warn(`${message}, so its scores will not hold for new text`);
    else reporter.note(message);
  });
  return counts.reduce((sum, count) => sum + count, 0);
}
