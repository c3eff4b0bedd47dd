import { groupBy } from '../core/collections.js';
import { UsageError } from '../core/errors.js';
import type { LineTranslation } from '../engine/engine.js';
import { reasonOf } from '../engine/explain/text.js';
import { learnPairs } from '../engine/learn.js';
import { breaksBuild } from '../engine/verify.js';
import type { Translatable } from '../formats/translatable.js';
import { applyRules, RULES } from '../quality/rules/list.js';
import { parseSegment } from '../text/segments/parse.js';
import { type Content, compact, type Segment, textOfContent, writeContent } from '../text/segments/segment.js';
import type { Problem, ReviewedSegment } from './schemas.js';
import type { Direction, Service } from './service.js';

/** Text as a person edited it, with the source's tags set apart again. */
function contentOf(edited: string, { content }: Segment): Content {
  const tags = groupBy(
    content.filter((part) => typeof part !== 'string').filter(({ raw }) => raw !== ''),
    ({ raw }) => raw,
  );
  if (tags.size === 0) return [edited];
  const longestFirst = [...tags.keys()].sort((one, other) => other.length - one.length);
  const anyTag = new RegExp(`(${longestFirst.map((raw) => raw.replace(/\W/g, '\\$&')).join('|')})`);
  return compact(edited.split(anyTag).map((part, at) => (at % 2 === 1 && tags.get(part)?.shift()) || part));
}

/** A file that a person works through: drafts, corrections, and the result. The client holds all its state. */
export class Review {
  constructor(
    private readonly service: Service,
    private readonly direction: Direction,
    private readonly file: Translatable,
    private readonly document: string,
  ) {}

  async draft(start: number, count: number): Promise<ReviewedSegment[]> {
    const segments = this.file.segments.slice(start, start + count);
    const translations = await this.translate(segments, true);
    return translations.map(({ text, content, origin, match, confidence, problems, explanations = [] }, at) => ({
      source: writeContent(segments[at].content),
      text,
      origin,
      match,
      confidence,
      problems,
      findings: content ? this.findingsOf(segments[at], content) : [],
      reasons: (origin === 'memory' ? [] : explanations)
        .flatMap(({ phrases }) => phrases)
        .map((phrase) => `${phrase.source} → ${phrase.target}: ${reasonOf(phrase)}`),
    }));
  }

  /** Learns a correction, unless it would break the build. */
  async confirm(at: number, edited: string): Promise<Problem[]> {
    const content = this.checked(at, edited);
    const { content: source, context, plural } = this.file.segments[at];
    // The other forms of a plural share one source, and would overwrite each other.
    if ((plural?.count ?? 1) === 1) {
      const pair = { source: textOfContent(source), target: textOfContent(content), context, document: this.document };
      await learnPairs(this.direction.engine, [pair]);
    }
    return this.findingsOf(this.file.segments[at], content);
  }

  /** The whole file. Segments that have no translation yet are drafted. */
  async render(given: Record<string, string>): Promise<string> {
    const contents = new Map(Object.entries(given).map(([at, text]) => [Number(at), this.checked(Number(at), text)]));
    const { segments, render } = this.file;
    const drafts = await this.translate(
      segments.filter((_, at) => !contents.has(at)),
      false,
    );
    let next = 0;
    return render(segments.map((_, at) => (contents.has(at) ? { content: contents.get(at) } : drafts[next++])));
  }

  private translate(segments: Segment[], explain: boolean): Promise<LineTranslation[]> {
    return this.service.translateSegments(this.direction, segments, { explain, document: this.document });
  }

  private checked(at: number, edited: string): Content {
    const segment = this.file.segments[at];
    if (!segment) throw new UsageError(`there is no segment ${at + 1}`);
    const content = contentOf(edited, segment);
    if (!breaksBuild(content, this.file.segments, at, this.direction.engine.system.sides)) return content;
    const errors = this.findingsOf(segment, content).filter(({ severity }) => severity === 'error');
    throw new UsageError(`segment ${at + 1}: ${errors.map(({ message }) => message).join('; ')}`);
  }

  private findingsOf(source: Segment, content: Content): Problem[] {
    const breaches = applyRules(RULES, source, parseSegment(content, source.syntax, { source }), this.direction);
    return breaches.map(({ kind, severity, message }) => ({ kind, severity, message }));
  }
}
