import { sideData } from '../../backends/phrase/load-system.js';
import { type CommonOptions, type Reporter, silentReporter } from '../../core/options.js';
import { LONGEST_LINE } from '../../formats/passages.js';
import { PairAligner } from '../../models/alignment/pair-aligner.js';
import type { Example } from '../../models/memory/example.js';
import { type PairToLearn, storeLearntPairs } from '../../project/corpora/learn.js';
import { explainProjectError } from '../../project/database/faults.js';
import { openProject, type Project } from '../../project/database/project.js';
import { type StoredPair, StoredPairs } from '../../project/database/stored-pairs.js';
import { projectAligner } from '../../project/training/links.js';
import { memoryIndex } from '../../project/training/memory-index.js';
import { phraseIndex } from '../../project/training/phrase-index.js';
import {
  adoptPlan,
  amendingCorpora,
  finishedTraining,
  trainingPlan,
  untrainedCorpora,
} from '../../project/training/plan.js';
import { LiveLayer } from './live-layer.js';
import { PairReader } from './pair-reader.js';
import { TrainedLayer, type TrainedModels } from './trained-layer.js';

/** The live layer is read at every start, which takes a few seconds at this size. */
const MOST_LIVE_PAIRS = 100_000;
/** In the models a correction is one voice among many, so the latest stay in the live layer after a training. */
const MOST_AMENDMENTS = 2000;
const MOST_PLURAL_PAIRS = 5000;

/** Where a sentence stands. */
export interface Setting {
  document: string | null;
  /** The least count that takes the plural form wanted. */
  pluralCount?: number;
}

/** A project's translation memory: the pairs in its models, and a live layer of those that came since. */
export class Memory {
  private readonly stored: StoredPairs;
  private readonly reader: PairReader;
  private readonly trained: TrainedLayer;
  private live: LiveLayer;
  /** The pairs of each plural form, by its count. */
  private readonly pluralForms: Map<number, LiveLayer> = new Map();
  private aligner?: Promise<PairAligner>;

  private constructor(
    private readonly project: Project,
    models: TrainedModels,
    private readonly training: string | undefined,
    private readonly reporter: Reporter,
  ) {
    this.stored = new StoredPairs(project);
    this.reader = new PairReader(models);
    this.trained = new TrainedLayer(models, this.stored, this.reader);
    this.live = new LiveLayer(this.reader);
  }

  /** It follows the models of `project`, and has a connection of its own until it is closed. */
  static async open(project: Project, options: CommonOptions): Promise<Memory> {
    const training = finishedTraining(project)?.scope;
    const models = {
      source: await sideData(project, 'source', options),
      target: await sideData(project, 'target', options),
      phrases: await phraseIndex(project, options),
      index: await memoryIndex(project, options),
    };
    const own = openProject(project.folder);
    adoptPlan(own, trainingPlan(project));
    return new Memory(own, models, training, options.reporter ?? silentReporter);
  }

  /** Whether the project has been trained again since. */
  get isOutdated(): boolean {
    return finishedTraining(this.project)?.scope !== this.training;
  }

  /** Takes in what other programs have imported, learnt or removed. */
  refresh(): void {
    if (!this.project.hasChanged()) return;
    const corpora = untrainedCorpora(this.project);
    const ids = corpora.filter(({ kind }) => kind !== 'monolingual').map(({ id }) => id);
    const pairs = this.stored.latestOf(ids, MOST_LIVE_PAIRS);
    if (ids.length < corpora.length) this.reporter.warn('monolingual text is used only after "genrewise train"');
    if (pairs.length === MOST_LIVE_PAIRS)
      this.reporter.warn(`only the last ${MOST_LIVE_PAIRS} pairs that were added are used until "genrewise train"`);
    const amendments = this.stored.latestOf(amendingCorpora(this.project), MOST_AMENDMENTS);
    this.live = new LiveLayer(this.reader).add(amendments).add(pairs);
    this.pluralForms.clear();
  }

  async learn(pairs: PairToLearn[]): Promise<void> {
    try {
      await storeLearntPairs(this.project, pairs, (ids) =>
        this.live.add(ids.flatMap((id) => this.stored.get(id) ?? [])),
      );
    } catch (error) {
      throw explainProjectError(error, this.project.folder);
    }
  }

  /** The human pairs whose source is this line. */
  withSource(source: string): StoredPair[] {
    return [...this.trained.withSource(source), ...this.live.withSource(source)].filter(({ origin }) => origin);
  }

  /** The source of the pair that was stored just before or after this one. */
  neighbourOf({ id }: StoredPair, step: 1 | -1): string | undefined {
    return this.stored.get(id + step)?.source;
  }

  /** The pairs that show how to translate a coded sentence, the latest first. */
  async examplesFor(text: string, { document, pluralCount }: Setting): Promise<Example[]> {
    if (text === '' || text.length > LONGEST_LINE) return [];
    const tokens = this.reader.sourceTokens(text);
    const drawn = async (layer: LiveLayer) =>
      layer.isEmpty ? [] : layer.examplesFor(tokens, document, await this.loadAligner());
    const found = [...(await drawn(this.live)), ...this.trained.examplesFor(tokens)];
    if (pluralCount === undefined) return found.map(({ example }) => example);
    return [
      ...(await drawn(this.pluralForm(pluralCount))).map(({ example }): Example => ({ ...example, kind: 'plural' })),
      ...found.filter(({ pair }) => pair.pluralCount === null).map(({ example }) => example),
    ];
  }

  close(): void {
    this.project.close();
  }

  private pluralForm(count: number): LiveLayer {
    const layer =
      this.pluralForms.get(count) ??
      new LiveLayer(this.reader).add(this.stored.withPluralCount(count, MOST_PLURAL_PAIRS));
    this.pluralForms.set(count, layer);
    return layer;
  }

  private loadAligner(): Promise<PairAligner> {
    this.aligner ??= projectAligner(this.project).then((model) => new PairAligner(model));
    return this.aligner;
  }
}
