import { checkLists, checkOptions, FILE, NAME, required, wholeNumber } from '../../core/checks.js';
import { InputError, UsageError } from '../../core/errors.js';
import type { CommonOptions } from '../../core/options.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { csvRow } from '../../formats/csv.js';
import { extensionOf } from '../../formats/input.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import { tbxLines } from '../../formats/writers/tbx.js';
import { type ExtractedTerm, type TextPair, termsOfPairs } from '../../quality/terms/extract.js';
import type { Languages } from '../../quality/terms/same-term.js';
import { pairsOf } from './term-pairs.js';

export interface ExtractTermsOptions extends CommonOptions, Languages {
  /** How many terms. Default: 300. */
  top?: number;
  /** A `.csv` or `.tbx` file to write. */
  out?: string;
}

/** Characters of both sides: about 100,000 messages. */
const MOST_CHARACTERS = 2 ** 23;
const MOST_PROJECT_PAIRS = 2 ** 18;

/** Every pair, or every second, fourth or eighth if they are too many to hold. */
async function samplePairs(corpora: readonly string[], options: ExtractTermsOptions): Promise<TextPair[]> {
  let pairs: TextPair[] = [];
  let [seen, step, length] = [0, 1, 0];
  for (const path of corpora) {
    for await (const batch of pairsOf(path, options, MOST_PROJECT_PAIRS)) {
      for (const { source, target } of batch) {
        if (seen++ % step !== 0) continue;
        pairs.push({ source, target });
        length += source.length + target.length;
        if (length <= MOST_CHARACTERS) continue;
        pairs = pairs.filter((_, at) => at % 2 === 0);
        [step, length] = [2 * step, length / 2];
      }
    }
  }
  if (seen === 0) throw new InputError('holds no translated pairs', { file: corpora[0] });
  if (step > 1) options.reporter?.note(`counting in ${pairs.length} evenly spaced pairs of ${seen}`);
  return pairs;
}

/** Variants are only remarks here, so that the file enforces one translation until someone has read it. */
function* csvLines(terms: ExtractedTerm[], { from, to }: Languages): Generator<string> {
  // Excel needs the byte order mark to read UTF-8.
  yield `\ufeff${csvRow([from, to, 'count', 'score', 'seen as', 'example', 'translated example'])}\n`;
  for (const { source, target, count, score, variants, example } of terms) {
    yield `${csvRow([source, target, count, Number(score.toFixed(3)), describeVariants(variants), example.source, example.target])}\n`;
  }
}

export const describeVariants = (variants: ExtractedTerm['variants']): string =>
  variants.map(({ target, count }) => `${target} (${count})`).join(', ');

function tbxOf(terms: ExtractedTerm[], { from, to }: Languages): Iterable<string> {
  const concepts = terms.map(({ source, target, count, variants, example }) => {
    const note = `In ${count} segments.${variants.length > 0 ? ` Also seen as ${describeVariants(variants)}.` : ''}`;
    return { source, target, note, example };
  });
  return tbxLines(concepts, from, to);
}

/** Draws a bilingual glossary from corpora, deliveries or projects, best first. */
export async function extractTerms(corpora: readonly string[], options: ExtractTermsOptions): Promise<ExtractedTerm[]> {
  checkLists({ corpora });
  checkOptions(options, { from: required(NAME), to: required(NAME), top: wholeNumber(1), out: FILE });
  const { top = 300, out } = options;
  if (corpora.length === 0) throw new UsageError('name a corpus');
  if (out !== undefined) {
    if (!/^(?:csv|tbx)$/.test(extensionOf(out))) throw new UsageError('--out must end in .csv or .tbx');
    await refuseOverwrite([out], (await Promise.all(corpora.map((path) => corpusFiles(path, options)))).flat());
  }
  const terms = termsOfPairs(await samplePairs(corpora, options), options, top);
  if (terms.length === 0) options.reporter?.warn('no term stands in two segments with the same translation');
  if (out !== undefined) await writeOutput(out, (extensionOf(out) === 'tbx' ? tbxOf : csvLines)(terms, options));
  return terms;
}
