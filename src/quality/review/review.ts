import { remembered } from '../../core/collections.js';
import type { Decision } from '../../formats/decisions.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import { wordsOf } from '../../text/morphology/words.js';
import { parseLine } from '../../text/segments/parse.js';
import { withoutMarkers } from '../../text/segments/segment.js';
import { stemmerFor } from '../../text/stem.js';
import type { Languages } from '../terms/same-term.js';

/** These all ask which of several translations is right, so one decision answers them all. */
const CHOICES = new Set(['term', 'segment', 'memory']);
/** `check` and `consistency` both report these, and see codes and access keys differently. */
const WORDED = new Set(['glossary', 'shared', 'address']);

/** The decisions of earlier reviews, as the next run obeys them. */
export class Review {
  private readonly settled: Set<string>;
  private readonly stem: (word: string) => string;

  constructor(
    readonly decisions: readonly Decision[],
    readonly languages: Languages,
  ) {
    this.stem = decisions.length > 0 ? remembered(stemmerFor(languages.from)) : String;
    this.settled = new Set(decisions.map((decision) => this.keyOf(decision)));
  }

  /** Whether a finding was dismissed, or answered with a pick. */
  settles(finding: Decision): boolean {
    return this.settled.size > 0 && this.settled.has(this.keyOf(finding));
  }

  /** A pick takes the place of the translations that the glossary allows for its source. */
  enforcedWith(glossary: readonly GlossaryEntry[] = []): GlossaryEntry[] {
    const picks = new Map<string, GlossaryEntry>();
    for (const { kind, source, pick } of this.decisions) {
      if (!pick?.trim()) continue;
      const entry = { source: parseLine(source).text, target: parseLine(pick).text, isSegment: kind === 'segment' };
      picks.set(`${entry.isSegment} ${entry.source.toLowerCase()}`, entry);
    }
    if (picks.size === 0) return [...glossary];
    const isOverruled = ({ source, target, status }: GlossaryEntry): boolean => {
      const pick = picks.get(`false ${source.toLowerCase()}`);
      return pick !== undefined && (status !== 'forbidden' || target.toLowerCase() === pick.target.toLowerCase());
    };
    return [...picks.values(), ...glossary.filter((entry) => !isOverruled(entry))];
  }

  private keyOf({ kind, source, translation = '' }: Decision): string {
    const { from, to } = this.languages;
    if (CHOICES.has(kind)) return JSON.stringify(wordingOf(source, from).map(this.stem));
    const texts = WORDED.has(kind) ? [wordingOf(source, from), wordingOf(translation, to)] : [source, translation];
    return JSON.stringify([kind, texts]);
  }
}

const wordingOf = (line: string, language: string): string[] =>
  wordsOf(withoutMarkers(parseLine(line).text, ' '), language).flatMap(({ folded }) =>
    /^\p{L}/u.test(folded) ? folded : [],
  );
