import { readFileSync } from 'node:fs';
import { type Checks, checkLists, checkOptions, listOf, oneOf, wholeNumber } from '../../core/checks.js';
import { groupBy } from '../../core/collections.js';
import { InputError, UsageError } from '../../core/errors.js';
import { type CommonOptions, DEFAULT_SEED, silentReporter } from '../../core/options.js';
import { packagePath } from '../../core/package-files.js';
import { BLEU_MATCHES, BLEU_ORDER, BLEU_TOTALS, brevityPenalty } from '../metrics/bleu.js';
import type { MetricSettings, ReferenceCorpus } from '../metrics/metric.js';
import { METRIC_NAMES, type MetricName } from '../metrics/metric-names.js';
import { METRICS } from '../metrics/metrics.js';
import { collectStatistics, type SystemStatistics, sumStatistics } from '../metrics/statistics.js';
import { tokenizerFor } from '../metrics/tokenizers/choice.js';
import { TOKENIZERS, type TokenizerName } from '../metrics/tokenizers/rules.js';
import { type BootstrapEstimate, pairedBootstrap } from './bootstrap.js';
import { checkShapes, type NamedLines, warnOfDoubtfulText } from './score-checks.js';

export interface ScoreOptions extends CommonOptions {
  /** Defaults to BLEU and chrF. */
  metrics?: readonly MetricName[];
  /** For BLEU, NIST and METEOR. Defaults to `13a`, or to `zh` or `char` where the language needs it. */
  tokenizer?: TokenizerName;
  /** Ignores case in every metric. */
  lowercase?: boolean;
  /** Keeps case in TER and NIST, which ignore it by default. */
  caseSensitive?: boolean;
  /** The language of the translations, for the tokeniser and METEOR's stemmer. Defaults to English. */
  language?: string;
  /** The document and genre of each segment. */
  marks?: readonly { id: string; genre?: string }[];
  /** Adds the scores of every segment. */
  segments?: boolean;
  /** How many test sets to resample, for confidence intervals and a paired test against the first system. */
  bootstrap?: number;
}

export const SCORE_CHECKS: Checks<ScoreOptions> = {
  metrics: listOf(oneOf(METRIC_NAMES)),
  tokenizer: oneOf(Object.keys(TOKENIZERS)),
  bootstrap: wholeNumber(0, 1e6),
};

/** The metrics asked for, and the parts of BLEU. */
export interface Scores extends Partial<Record<MetricName, number>> {
  /** Translation over reference, in BLEU's tokens; 0 when the reference is empty. */
  lengthRatio: number;
  brevityPenalty: number;
  /** Of 1- to 4-grams, from 0 to 100 and unsmoothed. */
  precisions: number[];
  hypothesisLength: number;
  referenceLength: number;
}

export interface GroupScores extends Scores {
  name: string;
  segmentCount: number;
}

export interface SystemScores extends Scores {
  name: string;
  genres?: GroupScores[];
  documents?: GroupScores[];
  segments?: Scores[];
  bootstrap?: Partial<Record<MetricName, BootstrapEstimate>>;
}

export interface ScoreResult {
  systems: SystemScores[];
  metrics: MetricName[];
  signatures: Partial<Record<MetricName, string>>;
}

const NO_GENRE = '(none)';

function resolveSettings(options: ScoreOptions): { metrics: MetricName[]; settings: MetricSettings } {
  const {
    metrics = ['bleu', 'chrf'],
    language = 'en',
    tokenizer = tokenizerFor(language),
    lowercase,
    caseSensitive,
  } = options;
  if (lowercase && caseSensitive) throw new UsageError('--lowercase and --case-sensitive exclude each other');
  const letterCase = lowercase ? 'lower' : caseSensitive ? 'mixed' : 'usual';
  return { metrics: [...new Set(metrics)], settings: { tokenizer, language, letterCase } };
}

/** `segments` is a list to sum, or one segment to score as a sentence. */
function scoresOf(statistics: SystemStatistics, metrics: MetricName[], segments: number[] | number): Scores {
  const isSentence = typeof segments === 'number';
  const sumOf = (name: MetricName): Float64Array =>
    sumStatistics(statistics.get(name) as Float64Array, METRICS[name].size, isSentence ? [segments] : segments);
  const scores: Partial<Record<MetricName, number>> = {};
  for (const name of metrics) {
    const { score, segmentScore = score } = METRICS[name];
    scores[name] = (isSentence ? segmentScore : score)(sumOf(name));
  }
  const bleu = sumOf('bleu');
  const [hypothesisLength, referenceLength] = bleu;
  return {
    ...scores,
    lengthRatio: referenceLength > 0 ? hypothesisLength / referenceLength : 0,
    brevityPenalty: brevityPenalty(hypothesisLength, referenceLength),
    precisions: Array.from(
      { length: BLEU_ORDER },
      (_, offset) => (100 * bleu[BLEU_MATCHES + offset]) / Math.max(1, bleu[BLEU_TOTALS + offset]),
    ),
    hypothesisLength,
    referenceLength,
  };
}

/** As `scoreTexts`, with names for the references to use in messages. */
export async function scoreNamedTexts(
  systems: NamedLines[],
  references: NamedLines[],
  options: ScoreOptions,
): Promise<ScoreResult> {
  const { marks, bootstrap, seed = DEFAULT_SEED, reporter = silentReporter } = options;
  const { metrics, settings } = resolveSettings(options);
  checkShapes(systems, references);
  const everySegment = references[0].lines.map((_, segment) => segment);
  if (marks && marks.length !== everySegment.length) {
    throw new InputError(`there are ${marks.length} document marks for ${everySegment.length} segments`);
  }
  warnOfDoubtfulText(systems, references, { metrics, tokenizer: settings.tokenizer, reporter });
  if (metrics.includes('meteor') && options.language === undefined) {
    reporter.note('METEOR uses English stems; name another language with --lang');
  }
  const presentReferences: ReferenceCorpus = references.map(({ lines, isPartial }) =>
    isPartial ? lines.map((line) => line || null) : lines,
  );
  const statistics = await collectStatistics(
    systems.map(({ lines }) => lines),
    {
      metrics: [...new Set<MetricName>(['bleu', ...metrics])],
      settings,
      references: presentReferences,
    },
    options,
  );

  const documents = marks && [...groupBy(everySegment, (at) => marks[at].id)];
  const genres = marks?.some(({ genre }) => genre) && [...groupBy(everySegment, (at) => marks[at].genre || NO_GENRE)];
  const results = systems.map(({ name }, system): SystemScores => {
    const scoreGroup = ([group, segments]: [string, number[]]): GroupScores => ({
      name: group,
      segmentCount: segments.length,
      ...scoresOf(statistics[system], metrics, segments),
    });
    const whole = scoresOf(statistics[system], metrics, everySegment);
    if (whole.bleu === 0 && whole.precisions[0] > 0) {
      reporter.warn(`BLEU of ${name} is 0 because no line has four tokens, so there are no 4-grams; see --by segment`);
    }
    return {
      name,
      ...whole,
      ...(genres && { genres: genres.map(scoreGroup) }),
      ...(documents && { documents: documents.map(scoreGroup) }),
      ...(options.segments && { segments: everySegment.map((at) => scoresOf(statistics[system], metrics, at)) }),
    };
  });

  const { version } = JSON.parse(readFileSync(packagePath('package.json'), 'utf8'));
  const common = `nrefs:${presentReferences.some((lines) => lines.includes(null)) ? 'var' : references.length}${bootstrap ? `|bs:${bootstrap}|seed:${seed}` : ''}`;
  const signatures: ScoreResult['signatures'] = {};
  for (const name of metrics) {
    signatures[name] = `${common}|${METRICS[name].signature(settings)}|version:genrewise-${version}`;
    if (!bootstrap) continue;
    const values = statistics.map((system) => system.get(name) as Float64Array);
    for (const [system, estimate] of pairedBootstrap(METRICS[name], values, bootstrap, seed).entries()) {
      results[system].bootstrap = { ...results[system].bootstrap, [name]: estimate };
    }
  }
  return { systems: results, metrics, signatures };
}

/** Scores translations held in memory. Each of `references` is a whole translation, with a line per segment. */
export async function scoreTexts(
  systems: NamedLines[],
  references: string[][],
  options: ScoreOptions = {},
): Promise<ScoreResult> {
  checkLists({ systems, references });
  checkOptions(options, SCORE_CHECKS);
  const named = references.map((lines, index) => ({ name: `reference ${index + 1}`, lines }));
  return scoreNamedTexts(systems, named, options);
}
