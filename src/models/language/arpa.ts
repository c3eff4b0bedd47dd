import { InputError } from '../../core/errors.js';
import { parseDecimal } from '../../core/numbers.js';
import { type CommonOptions, type Reporter, silentReporter } from '../../core/options.js';
import type { Rows } from '../../core/rows.js';
import type { Vocabulary } from '../../core/vocabulary.js';
import { splitTokenized } from '../../text/tokenize.js';
import { MARKER_SYMBOLS, UPPER_CASE_UNKNOWN } from './arpa-words.js';
import { assembleModel } from './assemble.js';
import { FieldScanner } from './field-scanner.js';
import { BEGIN, END, FIRST_WORD, MAX_ORDER, markSentences, type NgramData, UNKNOWN } from './ngram-data.js';
import { NgramRows } from './ngram-rows.js';
import { hashNgram, NgramSieve } from './ngram-sieve.js';
import { RepeatFinder } from './repeat-finder.js';

export interface ArpaOptions extends CommonOptions {
  /** The only sentences that will be scored. N-grams that they cannot use are checked but not kept. */
  only?: Rows;
}

/** What KenLM gives an unknown word when the file has no `<unk>`. */
const MISSING_UNKNOWN_LOG10 = -100;
/** How SRILM writes a probability of zero. */
const ZERO_LOG10 = -99;
const BACKSLASH = 92;

class ArpaParser {
  readonly scanner: FieldScanner = new FieldScanner((word) => this.symbolOf(word));
  private part: 'preamble' | 'counts' | 'ngrams' | 'ended' = 'preamble';
  private readonly declared: number[] = [0];
  private readonly rowsByOrder: NgramRows[] = [];
  /** Of the current order, with those that the sieve dropped. */
  private rowsRead = 0;
  /** The symbols that have a 1-gram. */
  private readonly unigrams: Set<number> = new Set();
  private readonly symbols: Int32Array = new Int32Array(MAX_ORDER);
  private markedText?: Int32Array;
  /** Assembling the model finds repeats only among the rows that are kept. */
  private sifting?: { sieve: NgramSieve; repeats: RepeatFinder };

  constructor(
    private readonly file: string,
    private readonly vocabulary: Vocabulary,
    private readonly only?: Rows,
  ) {}

  readLines(): void {
    const { scanner } = this;
    while (this.part !== 'ended' && this.readRows()) {
      const heading = scanner.lineText().replace(/^[ \t]+|(?<![ \t])[ \t]+$/g, '');
      this.readHeading(heading.toLowerCase());
      scanner.endLine();
    }
  }

  finish(reporter: Reporter): NgramData {
    const { file, unigrams, rowsByOrder } = this;
    if (this.part === 'preamble') throw new InputError('not an ARPA file: it has no \\data\\ line', { file });
    if (this.part !== 'ended') throw this.fault('the file is cut short: it has no \\end\\ line');
    if (!unigrams.has(BEGIN)) throw new InputError('the model has no <s> among its 1-grams', { file });
    if (!unigrams.has(END)) throw new InputError('the model has no </s> among its 1-grams', { file });
    if (!unigrams.has(UNKNOWN)) {
      reporter.warn(`${file} has no <unk>; unknown words get a log10 probability of ${MISSING_UNKNOWN_LOG10}`);
      rowsByOrder[0].add(Int32Array.of(UNKNOWN), 0, MISSING_UNKNOWN_LOG10 * Math.LN10, 0, 0);
    }
    while (rowsByOrder.length + 1 < this.declared.length) rowsByOrder.push(new NgramRows(rowsByOrder.length + 1, 0));
    return assembleModel(rowsByOrder, this.vocabulary.size + FIRST_WORD, file);
  }

  private fault(message: string): InputError {
    return new InputError(message, { file: this.file, line: this.scanner.line });
  }

  private readHeading(heading: string): void {
    const { declared, rowsByOrder, rowsRead } = this;
    const length = rowsByOrder.length;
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
    if (rowsRead !== declared[length]) {
      throw this.fault(`the header promises ${declared[length]} ${length}-grams, but there are ${rowsRead}`);
    }
    const line = this.sifting?.repeats.find();
    if (line) throw new InputError(`this ${length}-gram is listed twice`, { file: this.file, line });
    const isComplete = declared.every((promised, order) => order <= length || promised === 0);
    if (heading === '\\end\\' && isComplete) this.part = 'ended';
    else if (heading === `\\${length + 1}-grams:` && length + 1 < declared.length) this.startOrder(length + 1);
    else {
      const expected = declared.length === 1 ? 'ngram 1=COUNT' : isComplete ? '\\end\\' : `\\${length + 1}-grams:`;
      throw this.fault(`expected ${expected}, not "${heading.slice(0, 40)}"`);
    }
  }

  private startOrder(length: number): void {
    const { only, unigrams, declared } = this;
    const isSifted = only !== undefined && length > 1;
    const rows = new NgramRows(length, isSifted ? 0 : declared[length]);
    this.rowsByOrder.push(rows);
    this.part = 'ngrams';
    this.rowsRead = 0;
    if (!isSifted) return;
    const symbols = new Int32Array(this.vocabulary.size).map((_, word) =>
      unigrams.has(word + FIRST_WORD) ? word + FIRST_WORD : UNKNOWN,
    );
    this.markedText ??= markSentences(only, (word) => symbols[word]);
    this.sifting = { sieve: new NgramSieve(this.markedText, length), repeats: new RepeatFinder(declared[length]) };
  }

  /** Reads on until it has started a line that is no row, and tells whether there is one. */
  private readRows(): boolean {
    const { scanner } = this;
    const rows = this.rowsByOrder.at(-1);
    for (; scanner.startLine(); scanner.endLine()) {
      if (!scanner.findField()) continue;
      if (rows === undefined || scanner.firstByte() === BACKSLASH) return true;
      this.readRow(rows);
    }
    return false;
  }

  private readRow(rows: NgramRows): void {
    const { scanner, symbols, unigrams, sifting } = this;
    const { length } = rows;
    const probability = this.readLogarithm();
    if (probability > 0) throw this.rowFault(([first]) => `the log probability ${first} is above 0`);
    if (scanner.readWords(symbols, length) < length) throw this.rowFault();
    const backoff = scanner.findField() ? this.readLogarithm() : 0;
    if (scanner.findField()) throw this.rowFault();
    if (length === 1 && unigrams.size === unigrams.add(symbols[0]).size)
      throw this.fault('this 1-gram is listed twice');
    this.rowsRead++;
    if (sifting) {
      const hash = hashNgram(symbols, 0, length);
      sifting.repeats.add(symbols, length, hash, scanner.line);
      if (!sifting.sieve.passes(hash)) return;
    }
    rows.add(symbols, 0, probability, backoff, scanner.line);
  }

  /** A wrong number of fields comes before any other fault of the row, which it may well have caused. */
  private rowFault(describe?: (fields: string[]) => string): InputError {
    const { length } = this.rowsByOrder;
    const fields = splitTokenized(this.scanner.lineText());
    if (describe && (fields.length === length + 1 || fields.length === length + 2)) return this.fault(describe(fields));
    return this.fault(`expected a probability, a ${length}-gram and perhaps a back-off`);
  }

  private readLogarithm(): number {
    if (!this.scanner.readDecimal()) this.readUnusualNumber();
    return Math.fround(this.scanner.decimal[0] * Math.LN10);
  }

  private readUnusualNumber(): void {
    const text = this.scanner.readText();
    const value = /^-inf(inity)?$/i.test(text) ? ZERO_LOG10 : parseDecimal(text);
    this.scanner.decimal[0] = value;
    if (Number.isFinite(Math.fround(value * Math.LN10))) return;
    throw this.rowFault(() => `"${text.slice(0, 40)}" is not a number such as -2.6`);
  }

  private symbolOf(word: string): number {
    const marker = word === UPPER_CASE_UNKNOWN ? UNKNOWN : MARKER_SYMBOLS.get(word);
    const symbol = marker ?? this.vocabulary.add(word) + FIRST_WORD;
    if (this.rowsByOrder.length === 1 || symbol === UNKNOWN || this.unigrams.has(symbol)) return symbol;
    throw this.rowFault(() => `the model has no ${word.slice(0, 40)} among its 1-grams`);
  }
}

/** Reads an ARPA file, adding its words to `vocabulary` as they are spelt there. */
export async function readArpa(path: string, vocabulary: Vocabulary, options: ArpaOptions = {}): Promise<NgramData> {
  const parser = new ArpaParser(path, vocabulary, options.only);
  try {
    await parser.scanner.scan(path, options, () => parser.readLines());
  } catch (cause) {
    if (!(cause instanceof InputError && cause.cause instanceof TypeError)) throw cause;
    const advice = 'a binary KenLM model cannot be read, and ARPA text in another encoding needs --arpa-encoding';
    throw new InputError(`not ${options.encoding ?? 'utf-8'} text: ${advice}`, { file: path, line: cause.line, cause });
  }
  return parser.finish(options.reporter ?? silentReporter);
}
