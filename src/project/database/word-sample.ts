import { scanTokens } from '../../text/tokenize.js';
import type { Project, Side } from './project.js';

const SAMPLED_PAIRS = 2000;

/** In lower case, without numbers and punctuation. */
export function wordsOf(lines: string[], language: string): string[] {
  const words: string[] = [];
  for (const line of lines) {
    scanTokens(line, language, (start, end, kind) => {
      if (kind === 'word') words.push(line.slice(start, end).toLowerCase());
    });
  }
  return words;
}

/** The running words of pairs from all over the project, which show what its two languages look like. */
export function sampleWords({ db, languages }: Project): Record<Side, string[]> {
  const sample = db
    .prepare<[], Record<Side, string>>(
      `SELECT source, target FROM segments
       WHERE source <> '' AND id % (SELECT max(id) / ${SAMPLED_PAIRS} + 1 FROM segments) = 0`,
    )
    .all();
  const linesOn = (side: Side): string[] => sample.map((pair) => pair[side]);
  return { source: wordsOf(linesOn('source'), languages.source), target: wordsOf(linesOn('target'), languages.target) };
}
