import { groupBy } from '../../core/collections.js';
import { parseLine } from '../../text/segments/parse.js';
import { type TextPair, termsOfPairs } from '../terms/extract.js';
import { TermMatcher } from '../terms/matcher.js';
import type { Languages } from '../terms/same-term.js';
import type { AlignedText } from './aligned-text.js';
import { checkGlossary } from './glossary-findings.js';
import type { DocumentLines } from './measures.js';
import { renderingsOf, wholeLine } from './renderings.js';
import type { ConsistencyFinding } from './types.js';

const PRIORITY = { segment: 0.7, term: 0.6 };
const MOST_TERMS = 3000;
/** A term binds a delivery only if the memory nearly always translates it in one way. */
const STEADY = { share: 0.85, count: 3, score: 0.2 };

const plain = (line: string): string =>
  parseLine(line)
    .text.toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim();

/** What earlier translations have settled: the wording of whole segments, and steady terms. */
export class MemoryCheck {
  private readonly segments: Map<string, TextPair[]>;
  private readonly terms: TermMatcher;
  private readonly scores: Map<string, number>;

  constructor(pairs: readonly TextPair[], languages: Languages) {
    this.segments = groupBy(pairs, ({ source }) => plain(source));
    const steady = termsOfPairs(pairs, languages, MOST_TERMS).filter(
      ({ share, count, score }) => share >= STEADY.share && count >= STEADY.count && score >= STEADY.score,
    );
    this.terms = new TermMatcher(steady, languages);
    this.scores = new Map(steady.map(({ source, score }) => [source, score]));
  }

  findingsIn(text: AlignedText, document: DocumentLines): ConsistencyFinding[] {
    const { source, target } = text;
    // A lone word means too many things to be held to the memory's wording.
    const known = groupBy(document.lines, (line) => {
      const wording = plain(source.lines[line]);
      return source.lines[line].trim().includes(' ') && this.segments.has(wording) ? wording : '';
    });
    const others = known.get('') ?? [];
    known.delete('');
    const segments = [...known].flatMap(([wording, lines]): ConsistencyFinding[] => {
      const stored = groupBy(this.segments.get(wording) ?? [], (pair) => plain(pair.target));
      const byWording = groupBy(lines, (line) => plain(target.lines[line]));
      const changed = [...byWording].flatMap(([own, group]) => (own === '' || stored.has(own) ? [] : [group]));
      if (changed.length === 0) return [];
      const places = changed.map((group) => group.map((line) => wholeLine(text, line)));
      return [
        {
          kind: 'memory',
          document: document.id,
          source: source.lines[changed[0][0]].trim(),
          expected: [...stored.values()].slice(0, 3).map(([pair]) => pair.target),
          renderings: renderingsOf(places, target.lines),
          priority: PRIORITY.segment,
        },
      ];
    });
    // With no word in its place, the term was more likely paraphrased than changed.
    const terms = checkGlossary(text, { ...document, lines: others }, this.terms).flatMap(
      (finding): ConsistencyFinding[] => {
        const renderings = finding.renderings.filter((rendering) => rendering.text !== '');
        const priority = PRIORITY.term * (this.scores.get(finding.source) ?? 0);
        return renderings.length > 0 ? [{ ...finding, kind: 'memory', renderings, priority }] : [];
      },
    );
    return [...segments, ...terms];
  }
}
