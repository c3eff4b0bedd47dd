import type { SourceSegment } from '../../backends/backend.js';
import type { GlossaryEntry } from '../../formats/glossary.js';
import type { Passage } from '../../formats/passages.js';
import { breachesIn } from '../../quality/terms/breaches.js';
import { parseLine, verbatimSegment } from '../../text/segments/parse.js';
import { type Piece, piecesOf } from '../../text/segments/pieces.js';
import { type Segment, textOfContent } from '../../text/segments/segment.js';
import type { System } from '../system.js';
import { breaksBuild } from '../verify.js';
import { type ExactMatch, exactMatches } from './exact.js';
import type { Memory } from './memory.js';
import { SystemGlossary } from './terms.js';

export interface RecallOptions {
  /** Terms whose translations are enforced. */
  terms?: GlossaryEntry[];
  /** Whether to use the project's exact matches, near matches and latest pairs. Default: true. */
  memory?: boolean;
}

/** A segment with what the memory and the glossary have for it. */
export interface Recalled {
  segment: Segment;
  pieces: Piece[];
  /** What the backend gets for each piece. */
  sources: SourceSegment[];
  /** Best first. Each has the segment's glossary terms. */
  exact: ExactMatch[];
  /** It is a short line of running text, which a bulk corpus may hold in another sense. */
  mayBeChance: boolean;
}

const LEAST_TELLING_LENGTH = 40;

/** The step before drafting, for one call of an engine. */
export class Recall {
  private readonly memory?: Memory;
  readonly glossary?: SystemGlossary;

  constructor(
    private readonly system: System,
    { terms = [], memory = true }: RecallOptions,
  ) {
    this.memory = memory ? system.memory : undefined;
    if (terms.length > 0) this.glossary = new SystemGlossary(terms, system);
  }

  async forPassage(passage: Passage): Promise<Recalled[]> {
    const { memory } = this;
    const segments = this.segmentsOf(passage);
    const recalled: Recalled[] = [];
    memory?.refresh();
    for (const [at, segment] of segments.entries()) {
      const matches = memory ? exactMatches(memory, segments, at, this.system.sides.target.language) : [];
      const exact = matches.filter(
        (match) => this.hasTerms(match, segment) && !breaksBuild(match.content, segments, at, this.system.sides),
      );
      const setting = { document: passage.mark?.id ?? null, pluralCount: segment.plural?.count };
      const pieces = piecesOf(segment);
      const sources: SourceSegment[] = [];
      for (const { text } of pieces) {
        const [terms, examples] = [this.glossary?.requiredBy(text) ?? [], await memory?.examplesFor(text, setting)];
        sources.push({ text, terms, examples, isSettled: exact.at(0)?.isConfirmed });
      }
      const mayBeChance = !passage.segments && segment.text.length < LEAST_TELLING_LENGTH;
      recalled.push({ segment, pieces, sources, exact, mayBeChance });
    }
    return recalled;
  }

  private segmentsOf({ lines, segments }: Passage): Segment[] {
    const { source, target } = this.system.sides;
    return (
      segments ??
      lines.map((line) => (source.tokenized ? verbatimSegment(line) : parseLine(line, { into: target.language })))
    );
  }

  private hasTerms({ content }: ExactMatch, { text }: Segment): boolean {
    return !this.glossary || breachesIn(this.glossary, text, parseLine(textOfContent(content)).text).length === 0;
  }
}
