import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { NeuralSystem } from '../../backends/neural/backend.js';
import { NEURAL_CHECKS } from '../../backends/neural/checks.js';
import { encodePairs, pieceEncoders, type UnitEncoders } from '../../backends/neural/shortlist/encode.js';
import { backgroundCounts, projectPairs } from '../../backends/neural/shortlist/in-domain.js';
import { Lexicon, type ShortlistCoverage } from '../../backends/neural/shortlist/lexicon.js';
import { formatShortlist } from '../../backends/neural/shortlist/write.js';
import { checkOptions, listOf, PATH, PATHS, required, wholeNumber } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { rowCount } from '../../core/rows.js';
import { writeOutput } from '../../core/write.js';
import { loadPieceTokenizers } from '../../models/neural/tokenizers/load.js';
import { type Project, withProject } from '../../project/database/project.js';
import { type ParallelSet, pickLines, readSet, usableLines } from '../../project/dev/sets.js';
import type { Scores } from '../../quality/scoring/score.js';
import { scoreSet } from '../compare.js';
import { guardInputs, type SetOutput } from '../harness.js';
import { type BleuGain, bleuGains, wholePart } from '../significance.js';
import { beamsOf, CONDITIONS, conditionOutputs, type NeuralCondition } from './conditions.js';
import { safestGain, significantGain } from './dev-choice.js';
import { type VocabularyOverlap, vocabularyOverlap } from './overlap.js';

export interface NeuralExperimentOptions
  extends Omit<NeuralSystem, 'from' | 'to' | 'shortlist' | 'first' | 'best' | 'threshold'> {
  /** One set for each test set, in the same order, or one for all. */
  dev: string[];
  /** One set for each domain. */
  test: string[];
  /** Translates at most this many evenly spaced lines of each set. */
  maxLines?: number;
  /** The shortlist sizes to try on dev data, in pieces for the average sentence. */
  sizes?: number[];
  /** Ignores case in every metric. */
  lowercase?: boolean;
  /** Where to write the results as a web page. */
  report?: string;
}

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
  /** Where the shortlists are written. */
  scratch: string;
  encoders: UnitEncoders;
  background: Int32Array;
  from: string;
  to: string;
}

interface Tuning extends Omit<NeuralDomain, 'name' | 'testLines'> {
  shortlist: string;
  /** By condition. */
  gains: BleuGain[];
}

/** The lines with text on both sides, or `most` of them, evenly spaced. */
function sampleOf(set: ParallelSet, most = Number.POSITIVE_INFINITY): ParallelSet {
  const usable = usableLines(set);
  const length = Math.min(usable.length, most);
  return pickLines(
    set,
    Array.from({ length }, (_, at) => usable[Math.floor((at * usable.length) / length)]),
  );
}

async function tune(set: ParallelSet, setting: Setting): Promise<Tuning> {
  const { project, encoders } = setting;
  const sizes = [...new Set(setting.sizes ?? DEFAULT_SIZES)].sort((one, other) => one - other);
  const [{ lines, references }, sample] = [sampleOf(set), sampleOf(set, setting.maxLines)];
  const free = await beamsOf(setting, sample);
  const text = await encodePairs(projectPairs(project, { file: set.path, lines }, setting), encoders);
  const lexicon = new Lexicon(text, encoders, { ...setting, file: project.folder });
  const thresholds = sizes.map((size) => lexicon.thresholdFor(size));
  const folder = await mkdtemp(join(setting.scratch, 'dev-'));
  const shortlists = sizes.map((size) => join(folder, `${size}.vmap`));
  const restricted: SetOutput[] = [];
  for (const [at, shortlist] of shortlists.entries()) {
    await writeOutput(shortlist, formatShortlist(lexicon.cut(thresholds[at]), 'ctranslate2'));
    restricted.push(await beamsOf({ ...setting, shortlist }, sample));
  }

  const gainsOf = async (outputs: SetOutput[]): Promise<BleuGain[]> =>
    bleuGains(
      await wholePart(
        outputs.map((output) => output.lines),
        sample,
        setting,
      ),
      setting,
    );
  const [, ...sizeGains] = await gainsOf([free, ...restricted]);
  const chosen = safestGain(sizeGains);
  const gains = await gainsOf(conditionOutputs(free, restricted[chosen]));
  const pairs = lines.map((line, at) => ({ source: line, target: references[0].lines[at] }));
  const { source, target } = await encodePairs([pairs], encoders);
  return {
    devLines: sample.lines.length,
    pairs: rowCount(text.source),
    trials: sizes.map((size, at) => ({
      size,
      dev: { ...lexicon.measure(thresholds[at], source, target), ...sizeGains[at] },
    })),
    size: sizes[chosen],
    // Every size was a trial, as were re-ranking alone and with the chosen list.
    recommended: CONDITIONS[significantGain(gains, sizes.length + 2)],
    shortlist: shortlists[chosen],
    gains,
  };
}

/** The scores of each condition. */
async function scoreTest(
  test: ParallelSet,
  { shortlist, gains }: Tuning,
  setting: Setting,
): Promise<NeuralSetScores[]> {
  const free = await beamsOf(setting, test);
  const outputs = conditionOutputs(free, await beamsOf({ ...setting, shortlist }, test));
  const { systems, consistency, whole } = await scoreSet(outputs, test, ['bleu', 'chrf', 'nist', 'meteor'], setting);
  const testGains = bleuGains(whole, setting);
  return systems.map(({ genres: _genres, documents: _documents, ...scores }, at) => ({
    ...scores,
    name: test.name,
    consistency: consistency[at].consistency,
    test: testGains[at],
    dev: gains[at],
  }));
}

async function compareConditions(dev: ParallelSet[], test: ParallelSet[], setting: Setting): Promise<NeuralExperiment> {
  const tunings: Tuning[] = [];
  for (const set of dev) tunings.push(await tune(set, setting));
  const systems: NeuralExperiment['systems'] = CONDITIONS.map((name) => ({ name, sets: [] }));
  const domains: NeuralDomain[] = [];
  for (const [domain, set] of test.entries()) {
    const tuning = tunings[domain] ?? tunings[0];
    const sample = sampleOf(set, setting.maxLines);
    for (const [at, scores] of (await scoreTest(sample, tuning, setting)).entries()) systems[at].sets.push(scores);
    const { devLines, pairs, trials, size, recommended } = tuning;
    domains.push({ name: set.name, devLines, testLines: sample.lines.length, pairs, trials, size, recommended });
  }
  const references = test.map((set) => ({ name: set.name, lines: sampleOf(set).references[0].lines }));
  return { model: setting.model, systems, domains, overlap: vocabularyOverlap(references, setting.to) };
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
    const { dev = [], test, report } = options;
    if (dev.length !== 1 && dev.length !== test.length) {
      const counts = `there are ${dev.length} dev and ${test.length} test sets`;
      throw new UsageError(`give --dev one set for each set of --test, in the same order, or one for all; ${counts}`);
    }
    const settings = { ...options, from: project.languages.source, to: project.languages.target };
    const sets: ParallelSet[] = [];
    for (const path of [...dev, ...test]) sets.push(await readSet(path, settings));
    await guardInputs(project, options);
    const encoders = pieceEncoders(await loadPieceTokenizers(options.model));
    const background = await backgroundCounts(project, encoders.target);
    const scratch = await mkdtemp(join(tmpdir(), 'genrewise-shortlists-'));
    try {
      const setting = { ...settings, project, scratch, encoders, background };
      const result = await compareConditions(sets.slice(0, dev.length), sets.slice(dev.length), setting);
      if (report !== undefined) await writeOutput(report, [(await import('../page.js')).renderNeuralPage(result)]);
      return result;
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  });
}
