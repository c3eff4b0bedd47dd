import { InputError, UsageError } from '../../core/errors.js';
import type { Reporter } from '../../core/options.js';
import type { MetricName } from '../metrics/metric-names.js';
import type { TokenizerName } from '../metrics/tokenizers/rules.js';

export interface NamedLines {
  name: string;
  lines: string[];
  /** For a further reference that covers only some segments: an empty line is then no reference at all. */
  isPartial?: boolean;
}

/** In UTF-16 units: room for a novel on one line. */
const LONGEST_SEGMENT = 1_000_000;
const SAMPLED_LINES = 200;
/** The blocks that hold combining marks and Hangul jamo. */
const MAY_BE_DECOMPOSED = /[\u0300-\u11ff\u3099-\u309a]/;
/** Thai, Lao, Myanmar, Khmer, kana and Han. */
const UNSPACED_SCRIPT = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]/g;

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Every text must have a line for each segment. */
export function checkShapes(systems: NamedLines[], references: NamedLines[]): void {
  if (systems.length === 0 || references.length === 0) {
    throw new UsageError('scoring needs at least one translation and one reference');
  }
  const [first] = references;
  for (const { name, lines } of [...references, ...systems]) {
    if (!Array.isArray(lines)) throw new UsageError(`${name} must be an array with a string for each segment`);
    if (lines.length !== first.lines.length) {
      const counts = `${name} has ${countOf(lines.length, 'line')}, but ${first.name} has ${first.lines.length}`;
      const extra = [...lines.slice(first.lines.length), ...first.lines.slice(lines.length)];
      const advice = extra.every((line) => line.trim() === '')
        ? 'the extra lines at the end are blank, and a blank line counts as a segment'
        : 'each translation and each reference needs one line per segment';
      throw new InputError(`${counts}; ${advice}`);
    }
    const long = lines.findIndex((line) => line.length > LONGEST_SEGMENT);
    if (long >= 0) {
      const message = `the segment is longer than ${LONGEST_SEGMENT} characters; split it into paragraphs`;
      throw new InputError(message, { file: name, line: long + 1 });
    }
  }
  if (first.lines.length === 0) throw new InputError('there are no segments to score', { file: first.name });
}

const isDecomposed = (line: string): boolean => MAY_BE_DECOMPOSED.test(line) && line.normalize() !== line;

function looksTokenized(lines: string[]): boolean {
  const sentences = lines.slice(0, SAMPLED_LINES).filter((line) => line.trimEnd().endsWith('.'));
  return (
    sentences.length >= 10 && 2 * sentences.filter((line) => line.trimEnd().endsWith(' .')).length > sentences.length
  );
}

function lacksWordSpaces(lines: string[]): boolean {
  const sample = lines.slice(0, SAMPLED_LINES).join('');
  const unspaced = sample.length - sample.replace(UNSPACED_SCRIPT, '').length;
  return unspaced > 0.3 * sample.length && unspaced > 4 * (sample.split(' ').length - 1);
}

/** Text that can be scored, but probably not as the user means it. */
export function warnOfDoubtfulText(
  systems: NamedLines[],
  references: NamedLines[],
  { metrics, tokenizer, reporter }: { metrics: MetricName[]; tokenizer: TokenizerName; reporter: Reporter },
): void {
  const { name: referenceName, lines: reference } = references[0];
  if (lacksWordSpaces(reference)) {
    const problem = `${referenceName} has few spaces between words`;
    const isTokenizerUsed = metrics.some((name) => name === 'bleu' || name === 'nist' || name === 'meteor');
    if (isTokenizerUsed && tokenizer !== 'zh' && tokenizer !== 'char') {
      reporter.warn(`${problem}, which ${tokenizer} cannot split; use --tokenizer zh for Chinese or --tokenizer char`);
    }
    if (metrics.includes('ter')) reporter.warn(`${problem}, and TER splits only at spaces; prefer chrF`);
  }
  const decomposed = reference.map(isDecomposed);
  for (const { name, lines } of systems) {
    const odd = lines.findIndex((line, index) => isDecomposed(line) !== decomposed[index]);
    if (odd >= 0) {
      const problem = `only one of ${name} and ${referenceName} is in Unicode NFC at line ${odd + 1}`;
      reporter.warn(`${problem}; letters that look the same count as different unless both are normalised`);
    }
    if (tokenizer !== 'none' && looksTokenized(lines)) {
      reporter.warn(`${name} looks tokenised; detokenise it for comparable scores, or use --tokenizer none`);
    }
  }
}
