import type { Draft, DraftRequest, SourceSegment } from '../backends/backend.js';
import { type Checks, checkOptions, wholeNumber } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { type CommonOptions, type QueueOptions, silentReporter } from '../core/options.js';
import { peek } from '../core/peek.js';
import { runInOrder } from '../core/threads/pool.js';
import { type Passage, type SegmentBatch, shardPassages, WINDOW_NOTE } from '../formats/passages.js';
import { type GlossaryTerm, TermFinder } from '../quality/terms/finder.js';
import { Preparer } from '../text/prepare.js';
import { parseLine, verbatimSegment } from '../text/segments/parse.js';
import { piecesOf } from '../text/segments/pieces.js';
import type { Segment } from '../text/segments/segment.js';
import { joinDrafts, type LineTranslation, writeDraft } from './coded-drafts.js';
import { Drafters, SHARDS_FOR_THREADS } from './drafters.js';
import type { System } from './system.js';

export interface TranslateOptions extends CommonOptions, QueueOptions, DraftRequest {
  /** Terms whose translations are enforced. */
  terms?: GlossaryTerm[];
}

export const TRANSLATE_CHECKS: Checks<TranslateOptions> = { nBest: wholeNumber(1, 10_000) };

export type { LineTranslation };

/** A passage with a coded draft for each of its segments. */
interface DraftedPassage {
  passage: Passage;
  segments: Segment[];
  drafts: Draft[];
}

export interface TranslatedPassage extends Passage {
  translations: LineTranslation[];
}

export type Batches = AsyncIterable<SegmentBatch> | Iterable<SegmentBatch>;

/** A running system. It owns its models and its threads until it is closed. */
export class Engine {
  private readonly drafters: Drafters;
  private isClosed: boolean = false;

  /** `threads` serves the calls that name no number of their own. */
  constructor(
    readonly system: System,
    private readonly defaults: Pick<CommonOptions, 'threads'> = {},
  ) {
    this.drafters = new Drafters(system.backend);
  }

  /** Translates a stream of lines in order, in flat memory. Each document, or window of unmarked lines, is one passage. */
  async *translate(batches: Batches, options: TranslateOptions): AsyncGenerator<TranslatedPassage[]> {
    checkOptions(options, TRANSLATE_CHECKS);
    if (this.isClosed) throw new UsageError('the system is closed');
    const { nBest, rerank, details, explain, threads = this.defaults.threads, queue } = options;
    const { reporter = silentReporter } = options;
    const recall = this.recaller(options);
    const { head, all } = await peek(shardPassages(batches), SHARDS_FOR_THREADS, () => 1);
    const pool = await this.drafters.poolFor(head.length, { threads, queue, reporter });
    const draft = async (shard: Passage[]): Promise<DraftedPassage[]> => {
      const segments = shard.map((passage) => this.segmentsOf(passage));
      const pieces = segments.map((each) => each.map(piecesOf));
      const documents = pieces.map((each) => each.flat().map(({ text }) => recall(text)));
      const drafted = await pool.run({ documents, request: { nBest, rerank, details, explain } });
      return shard.map((passage, at) => ({
        passage,
        segments: segments[at],
        drafts: pieces[at].map((own) => joinDrafts(own, drafted[at].splice(0, own.length))),
      }));
    };
    const stage = reporter.stage('Translating lines');
    let windows = 0;
    let linesDone = 0;
    const deliver = ({ passage, segments, drafts }: DraftedPassage): TranslatedPassage => {
      const translations = drafts.map(({ warnings = [], ...coded }, at) => {
        linesDone++;
        for (const warning of warnings) reporter.warn(`line ${linesDone} ${warning}`);
        const { content, ...plain } = writeDraft(segments[at], coded, this.system.sides.target.language);
        return passage.segments ? { ...plain, content } : plain;
      });
      if (!passage.mark) windows++;
      stage.advance(drafts.length);
      return { ...passage, translations };
    };
    try {
      for await (const passages of runInOrder(pool, all, draft)) yield passages.map(deliver);
    } finally {
      await pool.close();
    }
    stage.done();
    const { backend } = this.system;
    if (windows > 1 && backend.kind === 'phrase' && backend.system.genreAxes) reporter.note(WINDOW_NOTE);
  }

  termFinder(terms: GlossaryTerm[] = []): TermFinder | undefined {
    const { source } = this.system.sides;
    return terms.length > 0 ? new TermFinder(terms, new Preparer(source), source.language) : undefined;
  }

  close(): Promise<void> {
    this.isClosed = true;
    return this.drafters.close();
  }

  private segmentsOf({ lines, segments }: Passage): Segment[] {
    const { source, target } = this.system.sides;
    return (
      segments ??
      lines.map((line) => (source.tokenized ? verbatimSegment(line) : parseLine(line, { into: target.language })))
    );
  }

  private recaller({ terms }: TranslateOptions): (text: string) => SourceSegment {
    const finder = this.termFinder(terms);
    return (text) => ({ text, terms: finder?.termsIn(text) ?? [] });
  }
}

/** Runs a system for the length of `work`. */
export async function withEngine<Result>(system: System, work: (engine: Engine) => Promise<Result>): Promise<Result> {
  const engine = new Engine(system);
  try {
    return await work(engine);
  } finally {
    await engine.close();
  }
}
