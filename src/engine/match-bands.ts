import { withoutMarkers } from '../text/segments/segment.js';
import type { TranslatedPassage } from './engine.js';

/** The bands that translation is priced by, each with its least match. */
const BANDS = Object.entries({ '100%': 1, '95-99%': 0.95, '85-94%': 0.85, '75-84%': 0.75, '60-74%': 0.6, new: 0 });
/** As in CAT tools, each Chinese or Japanese character is a word. */
const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}][^\s\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]*/gu;
/** Keeps memory flat on a stream of any length. */
const MOST_REMEMBERED = 100_000;

/** Counts source words by match. A segment that repeats an earlier one, and has no exact match, is a repetition. */
export class MatchBands {
  private readonly words = new Map(['repetitions', ...BANDS.map(([band]) => band)].map((band) => [band, 0]));
  private readonly seen = new Set<string>();

  add(passages: TranslatedPassage[]): void {
    for (const { lines, translations } of passages) {
      for (const [at, line] of lines.entries()) this.addLine(line, translations[at].match);
    }
  }

  describe(): string {
    return `words by match: ${[...this.words].map(([band, count]) => `${band} ${count}`).join(', ')}`;
  }

  private addLine(line: string, match: number): void {
    const [[byMatch]] = BANDS.filter(([, least]) => match >= least);
    const band = match < 1 && this.seen.has(line) ? 'repetitions' : byMatch;
    if (this.seen.size < MOST_REMEMBERED) this.seen.add(line);
    this.words.set(band, (this.words.get(band) ?? 0) + (withoutMarkers(line, ' ').match(WORD)?.length ?? 0));
  }
}
