import { describePlace, UsageError } from '../../core/errors.js';
import { silentReporter } from '../../core/options.js';
import { readLineBatches } from '../../core/read.js';
import { formatByName } from '../../formats/input.js';
import {
  DEFAULT_BEAM,
  decodeLines,
  type NeuralCandidate,
  type NeuralSearchOptions,
  type Restriction,
  rankCandidates,
} from './decode.js';
import { loadNeuralModel, type NeuralModelOptions } from './model.js';
import { type MarianLimits, readShortlist } from './shortlist/read.js';
import { restrictionOf } from './shortlist/restrict.js';

export interface NeuralOptions extends NeuralModelOptions, NeuralSearchOptions, MarianLimits {
  /** A Marian `lex.s2t` or a CTranslate2 vocabulary map, over the model's own pieces. */
  shortlist?: string;
  /** Chooses the translation that agrees most with the rest of the beam. */
  rerank?: boolean;
  /** How many candidates to give for each line. The beam is widened to match. */
  nBest?: number;
}

export interface NeuralTranslation extends NeuralCandidate {
  /** With `nBest`: the chosen translation, then the others by score. */
  candidates?: NeuralCandidate[];
}

/** Lines are sorted by length within windows of this many. */
const WINDOW_LINES = 200;
const NOT_LINES = ['xliff', 'po', 'srt', 'tmx'];

async function* windowsOf(batches: AsyncIterable<string[]> | string[][]): AsyncGenerator<string[]> {
  let window: string[] = [];
  for await (const batch of batches) {
    for (const line of batch) {
      if (window.push(line) < WINDOW_LINES) continue;
      yield window;
      window = [];
    }
  }
  if (window.length > 0) yield window;
}

/** Translates a file of lines (`-` is standard input) or an array of them, giving one translation for each in order. */
export async function* translateNeural(
  input: string | string[],
  options: NeuralOptions,
): AsyncGenerator<NeuralTranslation> {
  const { shortlist, rerank = false, nBest, reporter = silentReporter } = options;
  if (shortlist === undefined && (options.first ?? options.best ?? options.threshold) !== undefined) {
    throw new UsageError('--first, --best and --threshold go with --shortlist');
  }
  if (typeof input === 'string' && NOT_LINES.includes(formatByName(input) ?? '')) {
    throw new UsageError(`${input} is not plain text; a neural model translates a file with one segment on each line`);
  }
  const list = shortlist === undefined ? undefined : await readShortlist(shortlist, options);
  const model = await loadNeuralModel(options);
  const stage = reporter.stage('Translating lines', typeof input === 'string' ? undefined : input.length);
  try {
    const restrict: Restriction = list
      ? restrictionOf(list, model, { file: shortlist, reporter })
      : () => model.writable;
    const search = { ...options, beam: Math.max(options.beam ?? DEFAULT_BEAM, nBest ?? 1), stage };
    let firstLine = 1;
    const warn = (at: number, message: string): void =>
      reporter.warn(`${describePlace(typeof input === 'string' ? input : 'line', firstLine + at)}: ${message}`);
    for await (const lines of windowsOf(typeof input === 'string' ? readLineBatches(input, options) : [input])) {
      const [decoded] = await decodeLines(model, lines, [restrict], { ...search, warn });
      firstLine += lines.length;
      for (const parts of decoded) {
        const ranked = rankCandidates(parts, rerank);
        yield nBest === undefined ? ranked[0] : { ...ranked[0], candidates: ranked.slice(0, nBest) };
      }
    }
  } finally {
    stage.done();
    await model.close();
  }
}
