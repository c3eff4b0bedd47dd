import { checkOptions, FILE, oneOf, PATH } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import { saveModel } from '../../core/model-file.js';
import { silentReporter } from '../../core/options.js';
import { linkSource, linkTarget, packLink, type Rows, rowAt, rowCount } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { corpusFiles, readCorpus } from '../../formats/corpus.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import type { LanguagePair } from '../../formats/types.js';
import { ALIGNER_FORMAT, type AlignerOptions, applyAligner, trainAligner } from './aligner.js';
import { withEncodedSides } from './encode-sides.js';
import { loadAligner } from './load.js';
import { formatLinks } from './pharaoh.js';
import { type EncodedSide, NO_WORD } from './side-encoder.js';
import { SYMMETRIZATIONS } from './symmetrizations.js';
import { type Bitext, bitextOf, MAX_ALIGNED_LENGTH, obstacleOf, type SideTyper } from './word-types.js';

export interface AlignCorpusOptions extends AlignerOptions, LanguagePair {
  /** The text is split at spaces only. */
  tokenized?: boolean;
  /** Gives each pair's tokens, and links that count them. By default links count the words between spaces. */
  tokens?: boolean;
  /** A saved model to apply, without learning from this text. */
  model?: string;
  /** A saved model to add to what this text teaches. */
  prior?: string;
  /** Where to save the model. */
  save?: string;
}

export interface AlignedPair {
  /** Pharaoh links, such as `0-0 1-2`: source position, then target position, from 0. */
  links: string;
  source?: string[];
  target?: string[];
}

export interface CorpusAlignment {
  /** One for each pair of the corpus, in order. */
  pairs: Iterable<AlignedPair>;
  /** How many pairs have no links because a side is empty, or too long. */
  skipped: { empty: number; tooLong: number };
}

async function linksOf(
  bitext: Bitext,
  corpus: string,
  options: AlignCorpusOptions,
  typeSides: SideTyper,
): Promise<Rows> {
  const { model, prior, save } = options;
  if (model !== undefined) return applyAligner(loadAligner(model, options), bitext, options, typeSides);
  const trained = await trainAligner(
    bitext,
    { ...options, prior: prior ? loadAligner(prior, options) : undefined },
    typeSides,
  );
  if (save === undefined) return trained.links;
  if (trained.links.values.length === 0) throw new InputError('has no pairs to learn a model from', { file: corpus });
  await saveModel(save, ALIGNER_FORMAT, trained.model);
  return trained.links;
}

function countSkipped(bitext: Bitext, { reporter = silentReporter }: AlignCorpusOptions): CorpusAlignment['skipped'] {
  const skipped = { empty: 0, tooLong: 0 };
  const first = { empty: 0, tooLong: 0 };
  for (let pair = 0; pair < rowCount(bitext.source); pair++) {
    const obstacle = obstacleOf(bitext, pair);
    if (obstacle && skipped[obstacle]++ === 0) first[obstacle] = pair + 1;
  }
  const reasons = { empty: 'an empty side', tooLong: `a side of over ${MAX_ALIGNED_LENGTH} tokens` };
  for (const obstacle of ['empty', 'tooLong'] as const) {
    const count = skipped[obstacle];
    if (count === 0) continue;
    const which =
      count === 1 ? `1 pair (number ${first[obstacle]}) has` : `${count} pairs (from number ${first[obstacle]}) have`;
    reporter.warn(`${which} ${reasons[obstacle]}, and so no links`);
  }
  return skipped;
}

/** A pair's links between tokens, as links between the words they stand for. */
function linksOfWords({ values, starts }: Rows, pair: number, source: EncodedSide, target: EncodedSide): number[] {
  const mapped = new Set<number>();
  for (let at = starts[pair]; at < starts[pair + 1]; at++) {
    const from = source.wordOf[source.sentences.starts[pair] + linkSource(values[at])];
    const to = target.wordOf[target.sentences.starts[pair] + linkTarget(values[at])];
    if (from !== NO_WORD && to !== NO_WORD) mapped.add(packLink(from, to));
  }
  return [...mapped].sort((first, second) => first - second);
}

/** Aligns the words of a corpus in any format. */
export async function alignCorpus(corpus: string, options: AlignCorpusOptions = {}): Promise<CorpusAlignment> {
  checkOptions(options, { symmetrize: oneOf(SYMMETRIZATIONS), model: PATH, prior: PATH, save: FILE });
  const { tokenized = false, tokens = false, model, prior, save, reporter = silentReporter } = options;
  if (model !== undefined && (prior ?? save) !== undefined) {
    throw new UsageError('--model learns nothing; to learn from a model and this text, use --prior');
  }
  if (save !== undefined) await refuseOverwrite([save], [...(await corpusFiles(corpus, options)), prior ?? '-']);
  const { source, target, skipped, links } = await withEncodedSides(
    readCorpus(corpus, options),
    options,
    async ([source, target], typeSides) => {
      const bitext = bitextOf(source, target);
      const skipped = countSkipped(bitext, options);
      return { source, target, skipped, links: await linksOf(bitext, corpus, options, typeSides) };
    },
  );
  const countsWords = !tokenized && !tokens;
  if (countsWords)
    reporter.note('Links count the words between spaces, from 0. --tokens gives finer links, with their tokens.');

  const [sourceWords, targetWords] = [source, target].map(({ vocabulary }) =>
    tokens ? new Vocabulary(vocabulary).words() : [],
  );
  const pairAt = (pair: number): AlignedPair => {
    if (countsWords) return { links: formatLinks(linksOfWords(links, pair, source, target)) };
    const row = rowAt(links, pair);
    if (!tokens) return { links: formatLinks(row) };
    return {
      source: Array.from(rowAt(source.sentences, pair), (id) => sourceWords[id]),
      target: Array.from(rowAt(target.sentences, pair), (id) => targetWords[id]),
      links: formatLinks(row),
    };
  };
  function* allPairs(): Generator<AlignedPair> {
    for (let pair = 0; pair < rowCount(links); pair++) yield pairAt(pair);
  }
  return { pairs: { [Symbol.iterator]: allPairs }, skipped };
}
