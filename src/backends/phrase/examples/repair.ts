import { linkSource, linkTarget, packLink } from '../../../core/rows.js';
import { UNKNOWN_WORD } from '../../../core/vocabulary.js';
import type { Example } from '../../../models/memory/example.js';
import type { ExamplePhrase } from '../../../models/memory/example-phrases.js';
import { type FramePart, frameOf } from '../../../models/memory/frame.js';
import { LEAST_MATCH } from '../../../models/memory/similarity.js';
import { MONOTONE } from '../../../models/phrases/record.js';
import type { SourceLine } from '../../../models/source-line.js';
import type { ForcedSpan, Sentence } from '../search/spans.js';

const MOST_REPAIRED = 3;
const MARGINS = [0, 1];

/** A frame for the decoder: each kept word is a wall whose translation is given, so only the gaps are searched. */
interface FramedLine {
  sentence: Sentence;
  /** Each word's place in the sentence, or -1 for a kept one. */
  places: number[];
}

/** Gives the target tokens, their links to the words of the frame, and the weighted table scores of the gaps. */
type FrameDecoder = (frame: FramedLine) => { target: string[]; links: number[]; gapScore: number };

/** A translation of the whole sentence, made from a near match. */
export interface Repair extends ExamplePhrase {
  gaps: { start: number; end: number }[];
  gapScore: number;
  margin: number;
  /** The sources differ only in numbers and markers, one for one. */
  isSubstitution: boolean;
}

function fill({ words, copies }: SourceLine, parts: FramePart[], decode: FrameDecoder): ReturnType<FrameDecoder> {
  const places: number[] = [];
  const sources: number[][] = [];
  const forced: ForcedSpan[] = [];
  for (const part of parts) {
    if ('kept' in part) {
      forced.push({ start: places.length, end: places.push(-1), targets: [[part.kept]] });
      sources.push(part.sources);
    } else for (let at = part.start; at < part.end; at++) sources[places.push(at) - 1] = [at];
  }
  const sentence = {
    words: Int32Array.from(places, (place) => words[place] ?? UNKNOWN_WORD),
    copies: places.map((place) => copies[place]),
    walls: forced.map(({ start }) => start),
    forced,
  };
  const { target, links, gapScore } = decode({ sentence, places });
  const inSentence = links.flatMap((link) => sources[linkSource(link)].map((from) => packLink(from, linkTarget(link))));
  return { target, gapScore, links: inSentence.sort((one, other) => one - other) };
}

const withoutNumbers = (tokens: string[]): string =>
  tokens.map((token) => (/^\P{L}*\d\P{L}*$/u.test(token) ? '0' : token)).join(' ');
const differInNumbers = (one: string[], other: string[]): boolean =>
  one.join(' ') !== other.join(' ') && withoutNumbers(one) === withoutNumbers(other);

/** The translations of a sentence's best matches, with only the differences translated anew. */
export function repairsOf(line: SourceLine, examples: Example[], decode: FrameDecoder): Repair[] {
  const { tokens } = line;
  const best = Math.max(LEAST_MATCH, ...examples.map(({ match }) => match));
  return examples
    .filter(({ match }) => match === best)
    .slice(0, MOST_REPAIRED)
    .flatMap((example) =>
      (best === 1 ? [0] : MARGINS).flatMap((margin): Repair[] => {
        const parts = frameOf(tokens, example, margin);
        if (!parts.some((part) => 'kept' in part && part.sources.length > 0)) return [];
        const gaps = parts.flatMap((part) => ('kept' in part ? [] : part));
        return [
          {
            example,
            start: 0,
            end: tokens.length,
            orientations: [MONOTONE, MONOTONE],
            gaps,
            isSubstitution: margin === 0 && differInNumbers(tokens, example.sourceTokens),
            margin,
            ...fill(line, parts, decode),
          },
        ];
      }),
    );
}
