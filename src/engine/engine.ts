import type { DraftRequest } from '../backends/backend.js';
import { type Checks, checkOptions, numberIn, wholeNumber } from '../core/checks.js';
import { UsageError } from '../core/errors.js';
import { type CommonOptions, type QueueOptions, silentReporter } from '../core/options.js';
import { peek } from '../core/peek.js';
import { runInOrder } from '../core/threads/pool.js';
import { type Passage, type SegmentBatch, WINDOW_NOTE } from '../formats/passages.js';
import type { PairToLearn } from '../project/corpora/learn.js';
import { chooseTranslation, type LineTranslation, withheld } from './choose.js';
import { joinDrafts } from './coded-drafts.js';
import { type DraftPool, SHARDS_FOR_THREADS } from './drafters.js';
import { Recall, type RecallOptions } from './recall/recall.js';
import { RunningSystem } from './running-system.js';
import type { System } from './system.js';
import { UntranslatedTally } from './untranslated.js';
import { verify } from './verify.js';

export interface TranslateOptions extends CommonOptions, QueueOptions, DraftRequest, RecallOptions {
  /** A segment whose confidence is lower is left untranslated. */
  minConfidence?: number;
  /** Drafts on a thread however short the text, so that the calling thread stays free. */
  inBackground?: boolean;
}

export const TRANSLATE_CHECKS: Checks<TranslateOptions> = {
  nBest: wholeNumber(1, 10_000),
  minConfidence: numberIn(0, 1),
};

export type { LineTranslation };

export interface TranslatedPassage extends Passage {
  translations: LineTranslation[];
}

export type Batches = AsyncIterable<SegmentBatch> | Iterable<SegmentBatch>;

/** The steps from segments to translations, for the passages of one shard. */
async function translateShard(
  shard: Passage[],
  { recall, pool, system }: { recall: Recall; pool: DraftPool; system: System },
  { nBest, rerank, details, explain, minConfidence = 0 }: TranslateOptions,
): Promise<TranslatedPassage[]> {
  const recalled = await Promise.all(shard.map((passage) => recall.forPassage(passage)));
  const documents = recalled.map((segments) => segments.flatMap(({ sources }) => sources));
  const areMessages = shard[0].segments !== undefined;
  const drafted = await pool.run({ documents, request: { nBest, rerank, details, explain, areMessages } });
  const passages = shard.map(async (passage, at) => {
    const drafts = recalled[at].map(({ pieces }) => joinDrafts(pieces, drafted[at].splice(0, pieces.length)));
    const verified = await verify(recalled[at], drafts, pool, system.sides, recall.glossary);
    const translations = recalled[at].map((each, place) => {
      const chosen = chooseTranslation(each, verified[place], system.sides.target.language);
      const { content, ...line } = chosen.confidence < minConfidence ? withheld(chosen, each.segment) : chosen;
      return passage.segments ? { ...line, content } : line;
    });
    return { ...passage, translations };
  });
  return Promise.all(passages);
}

/** Translates and learns. It owns a system's models and threads until it is closed. */
export class Engine {
  private running: RunningSystem;
  private renewal?: Promise<void>;
  private isClosed: boolean = false;

  /** `threads` serves the calls that name no number of their own. `reopen` reads the system again after a training. */
  constructor(
    system: System,
    private readonly defaults: Pick<CommonOptions, 'threads'> = {},
    private readonly reopen?: () => Promise<System>,
  ) {
    this.running = new RunningSystem(system);
  }

  get system(): System {
    return this.running.system;
  }

  /** Translates a stream of lines in order, in flat memory. Each document, or window of unmarked lines, is one passage. */
  async *translate(batches: Batches, options: TranslateOptions): AsyncGenerator<TranslatedPassage[]> {
    checkOptions(options, TRANSLATE_CHECKS);
    const { threads = this.defaults.threads, queue, inBackground, reporter = silentReporter } = options;
    const running = await this.enter();
    const { system } = running;
    let pool: DraftPool | undefined;
    try {
      const { head, all } = await peek(running.drafters.shardsOf(batches), SHARDS_FOR_THREADS, () => 1);
      pool = await running.drafters.poolFor(head.length, { threads, queue, inBackground, reporter });
      const steps = { recall: new Recall(system, options), pool, system };
      const stage = reporter.stage('Translating lines');
      const untranslated = new UntranslatedTally();
      let [windows, linesDone] = [0, 0];
      for await (const passages of runInOrder(pool, all, (shard) => translateShard(shard, steps, options))) {
        for (const { mark, translations } of passages) {
          for (const translation of translations) {
            linesDone++;
            for (const warning of translation.warnings ?? []) reporter.warn(`line ${linesDone} ${warning}`);
            delete translation.warnings;
            untranslated.add(translation, linesDone);
          }
          if (!mark) windows++;
          stage.advance(translations.length);
        }
        yield passages;
      }
      stage.done();
      untranslated.report(reporter);
      const { backend } = system;
      if (windows > 1 && backend.kind === 'phrase' && backend.system.genreAxes) reporter.note(WINDOW_NOTE);
    } finally {
      await pool?.close();
      await running.leave();
    }
  }

  async learn(pairs: PairToLearn[]): Promise<void> {
    const running = await this.enter();
    try {
      if (!running.system.memory) throw new UsageError('only a system of a project can learn');
      await running.system.memory.learn(pairs);
    } finally {
      await running.leave();
    }
  }

  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.allSettled([this.renewal]);
    await this.running.close();
  }

  /** The system for one call. After a training that is a new one, and calls under way finish on the old. */
  private async enter(): Promise<RunningSystem> {
    if (!this.isClosed && this.reopen && this.system.memory?.isOutdated) {
      this.renewal ??= this.renew(this.reopen).finally(() => {
        this.renewal = undefined;
      });
      await this.renewal;
    }
    if (this.isClosed) throw new UsageError('the system is closed');
    return this.running.enter();
  }

  private async renew(reopen: () => Promise<System>): Promise<void> {
    const old = this.running;
    this.running = new RunningSystem(await reopen());
    await old.retire();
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
