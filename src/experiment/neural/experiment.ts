import { join } from 'node:path';
import { NEURAL_CHECKS } from '../../backends/neural/backend.js';
import {
  decodeLines,
  type LineCandidates,
  type NeuralSearchOptions,
  type Restriction,
  rankCandidates,
} from '../../backends/neural/decode.js';
import { loadNeuralModel, type NeuralModel, type NeuralModelOptions } from '../../backends/neural/model.js';
import { encodePairs, pieceEncoders, type UnitEncoders } from '../../backends/neural/shortlist/encode.js';
import { backgroundCounts, projectPairs } from '../../backends/neural/shortlist/in-domain.js';
import { Lexicon, type ShortlistCoverage } from '../../backends/neural/shortlist/lexicon.js';
import { restrictionOf } from '../../backends/neural/shortlist/restrict.js';
import { loadPieceTokenizers } from '../../backends/neural/shortlist/tokenizers.js';
import { checkOptions, listOf, PATH, PATHS, required, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { rowCount } from '../../core/rows.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { DATABASE_FILE, type Project, withProject } from '../../project/database/project.js';
import { measureConsistency } from '../../quality/consistency/measure.js';
import { type Scores, scoreNamedTexts } from '../../quality/scoring/score.js';
import { type BleuGain, bleuGains, safestGain, significantGain } from './dev-choice.js';
import { type VocabularyOverlap, vocabularyOverlap } from './overlap.js';
import { type Domain, type DomainOptions, type EvaluationSet, readDomains, referencesOf } from './sets.js';
import { experimentTables } from './tables.js';

export interface NeuralExperimentOptions
  extends Omit<NeuralModelOptions, 'from' | 'to'>,
    NeuralSearchOptions,
    DomainOptions {
  /** The shortlist sizes to try on dev data, in pieces for the average sentence. */
  sizes?: number[];
  /** Ignores case in every metric. */
  lowercase?: boolean;
  /** Where to write the results as a web page. */
  report?: string;
}

const CONDITIONS = ['baseline', 'shortlist', 'rerank', 'both'] as const;
export type NeuralCondition = (typeof CONDITIONS)[number];

export interface NeuralSetScores extends Scores {
  name: string;
  consistency: number | null;
  /** Against the baseline, on the test set and on its dev set. */
  test: BleuGain;
  dev: BleuGain;
}

export interface NeuralDomain {
  /** Of the test set. */
  name: string;
  devLines: number;
  testLines: number;
  /** The in-domain pairs that the shortlist learnt from. */
  pairs: number;
  /** Each size that was asked for, with what it gave on dev data. */
  trials: { size: number; dev: ShortlistCoverage & BleuGain }[];
  size: number;
  /** The baseline, unless another condition's dev gain is significant. */
  recommended: NeuralCondition;
}

export interface NeuralExperiment {
  model: string;
  systems: { name: NeuralCondition; sets: NeuralSetScores[] }[];
  domains: NeuralDomain[];
  /** Between the references of the whole test sets. */
  overlap: VocabularyOverlap[];
}

const DEFAULT_SIZES = [2000, 4000, 8000, 16_000];

interface Setting extends NeuralExperimentOptions {
  project: Project;
  neural: NeuralModel;
  encoders: UnitEncoders;
  background: Int32Array;
  from: string;
  to: string;
}

interface Tuning extends Omit<NeuralDomain, 'name' | 'testLines'> {
  restriction: Restriction;
  /** By condition. */
  gains: BleuGain[];
}

const textsOf = (lines: LineCandidates[], rerank: boolean): string[] =>
  lines.map((parts) => rankCandidates(parts, rerank)[0].text);

/** In the order of `CONDITIONS`. */
const conditionTexts = (free: LineCandidates[], restricted: LineCandidates[]): string[][] =>
  [false, true].flatMap((rerank) => [textsOf(free, rerank), textsOf(restricted, rerank)]);

/** Translates a set freely, and then under each restriction. */
async function decodeSet(
  set: EvaluationSet,
  restrictions: Restriction[],
  setting: Setting,
): Promise<LineCandidates[][]> {
  const { neural, reporter = silentReporter } = setting;
  const stage = reporter.stage(`Translating ${set.name}`, set.sample.length);
  const warn = (at: number, message: string): void =>
    reporter.warn(`${set.path}:${set.sample[at].line}: the line ${message}`);
  const lines = set.sample.map(({ source }) => source);
  try {
    return await decodeLines(neural, lines, [() => neural.writable, ...restrictions], { ...setting, stage, warn });
  } finally {
    stage.done();
  }
}

async function tune(dev: EvaluationSet, setting: Setting): Promise<Tuning> {
  const { project, neural, encoders } = setting;
  const sizes = [...new Set(setting.sizes ?? DEFAULT_SIZES)].sort((one, other) => one - other);
  const like = { file: dev.path, lines: dev.pairs.map(({ source }) => source) };
  const text = await encodePairs(projectPairs(project, like, setting), encoders);
  const lexicon = new Lexicon(text, encoders, { ...setting, file: project.folder });
  const thresholds = sizes.map((size) => lexicon.thresholdFor(size));
  const restrictions = thresholds.map((threshold) => restrictionOf(lexicon.cut(threshold), neural, {}));
  const [free, ...restricted] = await decodeSet(dev, restrictions, setting);

  const references = referencesOf(dev.sample);
  const texts = [free, ...restricted].map((lines) => textsOf(lines, false));
  const [, ...sizeGains] = await bleuGains(texts, references, setting);
  const chosen = safestGain(sizeGains);
  const gains = await bleuGains(conditionTexts(free, restricted[chosen]), references, setting);
  const { source, target } = await encodePairs([dev.pairs], encoders);
  return {
    devLines: dev.sample.length,
    pairs: rowCount(text.source),
    trials: sizes.map((size, at) => ({
      size,
      dev: { ...lexicon.measure(thresholds[at], source, target), ...sizeGains[at] },
    })),
    size: sizes[chosen],
    // Every size was a trial, as were re-ranking alone and with the chosen list.
    recommended: CONDITIONS[significantGain(gains, sizes.length + 2)],
    restriction: restrictions[chosen],
    gains,
  };
}

/** The scores of each condition. */
async function scoreTest(test: EvaluationSet, tuning: Tuning, setting: Setting): Promise<NeuralSetScores[]> {
  const { from, to, lowercase, threads } = setting;
  const [free, restricted] = await decodeSet(test, [tuning.restriction], setting);
  const texts = conditionTexts(free, restricted);
  const systems = texts.map((lines, at) => ({ name: CONDITIONS[at], lines }));
  const references = referencesOf(test.sample);
  const named = references.map((lines, at) => ({
    name: test.path,
    lines: lines.map((line) => line ?? ''),
    isPartial: at > 0,
  }));
  const metrics = ['bleu', 'chrf', 'nist', 'meteor'] as const;
  const scored = await scoreNamedTexts(systems, named, { metrics, language: to, lowercase, threads });
  const source = test.sample.map((pair) => pair.source);
  const isMarked = test.sample.some(({ document }) => document !== undefined);
  const marks = isMarked ? test.sample.map(({ document = '' }) => ({ id: document })) : undefined;
  const measured = await measureConsistency({ source, marks, systems }, { from, to, threads });
  const gains = await bleuGains(texts, references, setting);
  return scored.systems.map((scores, at) => ({
    ...scores,
    name: test.name,
    consistency: measured.systems[at].consistency,
    test: gains[at],
    dev: tuning.gains[at],
  }));
}

async function compareConditions(domains: Domain[], setting: Setting): Promise<NeuralExperiment> {
  const tunings = new Map<EvaluationSet, Tuning>();
  const systems: NeuralExperiment['systems'] = CONDITIONS.map((name) => ({ name, sets: [] }));
  const summaries: NeuralDomain[] = [];
  for (const { dev, test } of domains) {
    const tuning = tunings.get(dev) ?? (await tune(dev, setting));
    tunings.set(dev, tuning);
    for (const [at, scores] of (await scoreTest(test, tuning, setting)).entries()) systems[at].sets.push(scores);
    const { devLines, pairs, trials, size, recommended } = tuning;
    summaries.push({ name: test.name, devLines, testLines: test.sample.length, pairs, trials, size, recommended });
  }
  const references = domains.map(({ test }) => ({ name: test.name, lines: test.pairs.map(({ target }) => target) }));
  return { model: setting.model, systems, domains: summaries, overlap: vocabularyOverlap(references, setting.to) };
}

/**
 * Compares a neural model with and without a shortlist and re-ranking, domain by domain (Bogoychev and Chen 2021). Each
 * domain's shortlist is learnt from the project's documents most like its dev set.
 */
export async function neuralExperiment(folder: string, options: NeuralExperimentOptions): Promise<NeuralExperiment> {
  checkOptions(options, {
    ...NEURAL_CHECKS,
    dev: PATHS,
    test: required(listOf(PATH)),
    sizes: listOf(wholeNumber(1)),
    maxLines: wholeNumber(1),
  });
  return withProject(folder, {}, async (project) => {
    if (project.tokenized) throw new UsageError(`${folder} holds tokenised text, and a neural model needs raw text`);
    const settings = { ...options, from: project.languages.source, to: project.languages.target };
    const domains = await readDomains(settings);
    const { report, dev, test } = options;
    const inputs = await Promise.all([...dev, ...test].map((path) => corpusFiles(path, settings)));
    await refuseOverwrite([report ?? '-'], [join(folder, DATABASE_FILE), ...inputs.flat()]);
    const neural = await loadNeuralModel(settings);
    try {
      const encoders = pieceEncoders(await loadPieceTokenizers(options.model));
      const background = await backgroundCounts(project, encoders.target);
      const result = await compareConditions(domains, { ...settings, project, neural, encoders, background });
      if (report !== undefined) {
        const { renderNeuralPage } = await import('./page.js');
        await writeOutput(report, [renderNeuralPage(result, experimentTables(result))]);
      }
      return result;
    } finally {
      await neural.close();
    }
  });
}
