import { withRoom } from '../core/arrays.js';
import { InputError } from '../core/errors.js';
import { parseDecimal } from '../core/numbers.js';
import { type CommonOptions, type Reporter, silentReporter } from '../core/options.js';
import { readLineBatches } from '../core/read.js';
import type { Vocabulary } from '../core/vocabulary.js';
import { MARKER_SYMBOLS, UPPER_CASE_UNKNOWN } from './arpa-words.js';
import { BEGIN, END, FIRST_WORD, MAX_ORDER, type NgramData, ROOT, UNKNOWN } from './ngram-data.js';
import { NgramSet } from './ngram-set.js';

/** What KenLM gives an unknown word when the file has no `<unk>`. */
const MISSING_UNKNOWN_LOG10 = -100;
/** How SRILM writes a probability of zero. */
const ZERO_LOG10 = -99;

const SPACE = 32;
const TAB = 9;
const MINUS = 45;
const POINT = 46;
const DIGIT_ZERO = 48;
const LESS_THAN = 60;
const BACKSLASH = 92;

/** The usual `-d.ddd` without a substring; NaN for anything else. */
function plainDecimal(text: string, start: number, end: number): number {
  const isNegative = text.charCodeAt(start) === MINUS;
  let value = 0;
  let divisor = 0;
  let digits = 0;
  for (let at = isNegative ? start + 1 : start; at < end; at++) {
    const digit = text.charCodeAt(at) - DIGIT_ZERO;
    if (digit >= 0 && digit <= 9) {
      value = value * 10 + digit;
      divisor *= 10;
      digits++;
    } else if (digit === POINT - DIGIT_ZERO && divisor === 0) divisor = 1;
    else return Number.NaN;
  }
  return digits === 0 ? Number.NaN : (isNegative ? -value : value) / (divisor || 1);
}

class ArpaParser {
  private part: 'preamble' | 'counts' | 'ngrams' | 'ended' = 'preamble';
  private lineNumber = 0;
  private readonly declared: number[] = [0];
  /** The order being read, and how many of its rows have been. */
  private length = 0;
  private rows = 0;
  private readonly ngrams: NgramSet = new NgramSet();
  /** By entry: 1 once a row has given its probability and back-off. */
  private isListed: Uint8Array = new Uint8Array(1024);
  private scores: Float32Array = new Float32Array(2048);
  private hasUnigram: Uint8Array = new Uint8Array(1024);
  /** Start and end of each field of the current row. */
  private readonly bounds: Int32Array = new Int32Array(2 * (MAX_ORDER + 3));
  /** The symbols of the previous row, and the entry of each of its prefixes. Sorted files repeat them. */
  private readonly symbols: Int32Array = new Int32Array(MAX_ORDER + 1);
  private readonly prefixes: Int32Array = new Int32Array(MAX_ORDER + 1);

  constructor(
    private readonly file: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  readLine(line: string): void {
    this.lineNumber++;
    const fields = this.split(line);
    if (fields === 0 || this.part === 'ended') return;
    if (this.part === 'ngrams' && line.charCodeAt(this.bounds[0]) !== BACKSLASH) this.readRow(line, fields);
    else this.readHeading(line.trim().toLowerCase());
  }

  finish(reporter: Reporter): NgramData {
    const { file, hasUnigram } = this;
    if (this.part === 'preamble') throw new InputError('not an ARPA file: it has no \\data\\ line', { file });
    if (this.part !== 'ended') throw this.fault('the file is cut short: it has no \\end\\ line');
    if (!hasUnigram[BEGIN]) throw new InputError('the model has no <s> among its 1-grams', { file });
    if (!hasUnigram[END]) throw new InputError('the model has no </s> among its 1-grams', { file });
    const order = this.declared.length - 1;
    const { data, ngramOfEntry } = this.ngrams.sort(order, this.vocabulary.size + FIRST_WORD);
    if (!hasUnigram[UNKNOWN]) {
      reporter.warn(`${file} has no <unk>; unknown words get a log10 probability of ${MISSING_UNKNOWN_LOG10}`);
      data.logProbability[UNKNOWN] = MISSING_UNKNOWN_LOG10 * Math.LN10;
    }
    for (let entry = 1; entry < ngramOfEntry.length; entry++) {
      if (!this.isListed[entry]) continue;
      const ngram = ngramOfEntry[entry];
      data.logProbability[ngram] = this.scores[2 * entry];
      if (ngram < data.logBackoff.length) data.logBackoff[ngram] = this.scores[2 * entry + 1];
    }
    fillPrunedNgrams(data);
    return data;
  }

  private fault(message: string): InputError {
    return new InputError(message, { file: this.file, line: this.lineNumber });
  }

  /** Finds the fields, up to one more than any row may have. */
  private split(line: string): number {
    const { bounds } = this;
    let used = 0;
    let isInField = false;
    for (let at = 0; at < line.length && used < bounds.length; at++) {
      const unit = line.charCodeAt(at);
      if ((unit !== SPACE && unit !== TAB) === isInField) continue;
      isInField = !isInField;
      bounds[used++] = at;
    }
    if (isInField) bounds[used++] = line.length;
    return used >> 1;
  }

  private readHeading(heading: string): void {
    const { declared, length, rows } = this;
    if (this.part === 'preamble') {
      if (heading === '\\data\\') this.part = 'counts';
      return;
    }
    const count = this.part === 'counts' ? /^ngram\s+(\d+)\s*=\s*(\d+)$/.exec(heading) : null;
    if (count) {
      if (Number(count[1]) !== declared.length) throw this.fault(`expected the count of ${declared.length}-grams`);
      if (declared.length > MAX_ORDER) throw this.fault(`the order is above the limit of ${MAX_ORDER}`);
      declared.push(Number(count[2]));
      return;
    }
    if (rows !== declared[length]) {
      throw this.fault(`the header promises ${declared[length]} ${length}-grams, but there are ${rows}`);
    }
    const isComplete = declared.every((promised, order) => order <= length || promised === 0);
    if (heading === '\\end\\' && isComplete) this.part = 'ended';
    else if (heading === `\\${length + 1}-grams:` && length + 1 < declared.length) {
      this.part = 'ngrams';
      this.length++;
      this.rows = 0;
    } else {
      const expected = declared.length === 1 ? 'ngram 1=COUNT' : isComplete ? '\\end\\' : `\\${length + 1}-grams:`;
      throw this.fault(`expected ${expected}, not "${heading.slice(0, 40)}"`);
    }
  }

  private readRow(line: string, fields: number): void {
    const { length, symbols, prefixes } = this;
    if (fields !== length + 1 && fields !== length + 2) {
      throw this.fault(`expected a probability, a ${length}-gram and perhaps a back-off`);
    }
    const probability = this.numberIn(line, 0);
    if (probability > 0) throw this.fault(`the log probability ${probability} is above 0`);
    const backoff = fields > length + 1 ? this.numberIn(line, length + 1) : 0;
    let isSame = this.rows++ > 0;
    for (let field = 1; field <= length; field++) {
      const symbol = this.symbolIn(line, field);
      isSame &&= symbol === symbols[field];
      if (!isSame) prefixes[field] = this.ngrams.add(field === 1 ? ROOT : prefixes[field - 1], symbol);
      symbols[field] = symbol;
    }
    const entry = prefixes[length];
    this.isListed = withRoom(this.isListed, entry + 1);
    this.scores = withRoom(this.scores, 2 * entry + 2);
    if (this.isListed[entry]) throw this.fault(`this ${length}-gram is listed twice`);
    this.isListed[entry] = 1;
    this.scores[2 * entry] = probability * Math.LN10;
    this.scores[2 * entry + 1] = backoff * Math.LN10;
  }

  private numberIn(line: string, field: number): number {
    const start = this.bounds[2 * field];
    const end = this.bounds[2 * field + 1];
    let value = plainDecimal(line, start, end);
    if (Number.isNaN(value)) {
      const text = line.slice(start, end);
      value = /^-inf(inity)?$/i.test(text) ? ZERO_LOG10 : parseDecimal(text);
    }
    if (!Number.isFinite(Math.fround(value * Math.LN10))) {
      throw this.fault(`"${line.slice(start, Math.min(end, start + 40))}" is not a number such as -2.6`);
    }
    return value;
  }

  private symbolIn(line: string, field: number): number {
    const start = this.bounds[2 * field];
    const end = this.bounds[2 * field + 1];
    let symbol: number | undefined;
    if (line.charCodeAt(start) === LESS_THAN) {
      const word = line.slice(start, end);
      symbol = word === UPPER_CASE_UNKNOWN ? UNKNOWN : MARKER_SYMBOLS.get(word);
    }
    symbol ??= this.vocabulary.add(line, start, end) + FIRST_WORD;
    if (this.length === 1) {
      this.hasUnigram = withRoom(this.hasUnigram, symbol + 1);
      this.hasUnigram[symbol] = 1;
    } else if (!this.hasUnigram[symbol] && symbol !== UNKNOWN) {
      throw this.fault(`the model has no ${line.slice(start, Math.min(end, start + 40))} among its 1-grams`);
    }
    return symbol;
  }
}

/** Gives the contexts and suffixes that pruning removed the probability that backing off would. */
function fillPrunedNgrams({ firstChild, suffix, logProbability, logBackoff }: NgramData): void {
  for (let context = 1; context < logBackoff.length; context++) {
    for (let child = firstChild[context]; child < firstChild[context + 1]; child++) {
      if (!Number.isNaN(logProbability[child])) continue;
      logProbability[child] = logBackoff[context] + logProbability[suffix[child]];
    }
  }
}

/** Reads an ARPA file, adding its words to `vocabulary` as they are spelt there. */
export async function readArpa(path: string, vocabulary: Vocabulary, options: CommonOptions = {}): Promise<NgramData> {
  const parser = new ArpaParser(path, vocabulary);
  try {
    for await (const lines of readLineBatches(path, options)) for (const line of lines) parser.readLine(line);
  } catch (cause) {
    if (!(cause instanceof InputError && cause.cause instanceof TypeError)) throw cause;
    const advice = 'a binary KenLM model cannot be read, and ARPA text in another encoding needs --arpa-encoding';
    throw new InputError(`not ${options.encoding ?? 'utf-8'} text: ${advice}`, { file: path, line: cause.line, cause });
  }
  return parser.finish(options.reporter ?? silentReporter);
}
