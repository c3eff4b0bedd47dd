import { InputError } from '../core/errors.js';
import { type CommonOptions, type Reporter, silentReporter } from '../core/options.js';
import { MAX_LINE_LENGTH, readText } from '../core/read.js';
import type { Vocabulary } from '../core/vocabulary.js';
import { ArpaScanner, SymbolCache } from './arpa-scanner.js';
import { MARKER_SYMBOLS, UPPER_CASE_UNKNOWN } from './arpa-words.js';
import { assembleModel } from './assemble.js';
import { BEGIN, END, FIRST_WORD, MAX_ORDER, type NgramData, UNKNOWN } from './ngram-data.js';
import { NgramRows } from './ngram-rows.js';

/** What KenLM gives an unknown word when the file has no `<unk>`. */
const MISSING_UNKNOWN_LOG10 = -100;
const BACKSLASH = 92;

class ArpaParser {
  private part: 'preamble' | 'counts' | 'ngrams' | 'ended' = 'preamble';
  private lineNumber = 0;
  private unfinishedLine = '';
  private readonly scanner: ArpaScanner = new ArpaScanner();
  private readonly declared: number[] = [0];
  private readonly rowsByOrder: NgramRows[] = [];
  /** The two hashes of each symbol that has a 1-gram. */
  private readonly unigrams: Map<number, [number, number]> = new Map();
  private cache: SymbolCache = new SymbolCache(0);
  private readonly symbols: Int32Array = new Int32Array(MAX_ORDER);

  constructor(
    private readonly file: string,
    private readonly vocabulary: Vocabulary,
  ) {}

  readChunk(chunk: string): void {
    const { scanner, rowsByOrder } = this;
    const end = chunk.lastIndexOf('\n') + 1;
    scanner.load(end > 0 ? this.unfinishedLine + chunk.slice(0, end) : '');
    this.unfinishedLine = end > 0 ? chunk.slice(end) : this.unfinishedLine + chunk;
    if (this.unfinishedLine.length > MAX_LINE_LENGTH) throw this.fault('the next line is too long for an ARPA file');
    while (this.part !== 'ended' && scanner.nextLine()) {
      this.lineNumber++;
      if (scanner.fields === 0) continue;
      if (this.part === 'ngrams' && scanner.firstUnit() !== BACKSLASH)
        this.readRow(rowsByOrder[rowsByOrder.length - 1]);
      else this.readHeading(scanner.textOf(0, scanner.fields - 1).toLowerCase());
    }
  }

  finish(reporter: Reporter): NgramData {
    const { file, unigrams, rowsByOrder } = this;
    if (this.unfinishedLine !== '') this.readChunk('\n');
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
    return new InputError(message, { file: this.file, line: this.lineNumber });
  }

  private readHeading(heading: string): void {
    const { declared, rowsByOrder } = this;
    const length = rowsByOrder.length;
    const rows = rowsByOrder.at(-1)?.count ?? 0;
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
      if (length === 1) this.cacheWords();
      rowsByOrder.push(new NgramRows(length + 1, declared[length + 1]));
    } else {
      const expected = declared.length === 1 ? 'ngram 1=COUNT' : isComplete ? '\\end\\' : `\\${length + 1}-grams:`;
      throw this.fault(`expected ${expected}, not "${heading.slice(0, 40)}"`);
    }
  }

  private cacheWords(): void {
    this.cache = new SymbolCache(this.unigrams.size);
    for (const [symbol, [first, second]] of this.unigrams) this.cache.set(first, second, symbol);
  }

  private readRow(rows: NgramRows): void {
    const { symbols, cache } = this;
    const { fields, hashes } = this.scanner;
    const { length } = rows;
    if (fields !== length + 1 && fields !== length + 2) {
      throw this.fault(`expected a probability, a ${length}-gram and perhaps a back-off`);
    }
    const probability = this.logarithmIn(0);
    if (probability > 0) throw this.fault(`the log probability ${this.scanner.textOf(0)} is above 0`);
    const backoff = fields > length + 1 ? this.logarithmIn(length + 1) : 0;
    for (let field = 1; field <= length; field++) {
      const cached = cache.get(hashes[2 * field], hashes[2 * field + 1]);
      symbols[field - 1] = cached > 0 ? cached : this.symbolIn(field, length === 1);
    }
    rows.add(symbols, 0, probability, backoff, this.lineNumber);
  }

  private logarithmIn(field: number): number {
    const value = Math.fround(this.scanner.numberIn(field) * Math.LN10);
    if (Number.isFinite(value)) return value;
    throw this.fault(`"${this.scanner.textOf(field).slice(0, 40)}" is not a number such as -2.6`);
  }

  private symbolIn(field: number, isUnigram: boolean): number {
    const { unigrams, scanner } = this;
    const word = scanner.textOf(field);
    const marker = word === UPPER_CASE_UNKNOWN ? UNKNOWN : MARKER_SYMBOLS.get(word);
    const symbol = marker ?? this.vocabulary.add(word) + FIRST_WORD;
    if (isUnigram) {
      if (unigrams.has(symbol)) throw this.fault('this 1-gram is listed twice');
      unigrams.set(symbol, [scanner.hashes[2 * field], scanner.hashes[2 * field + 1]]);
    } else if (!unigrams.has(symbol) && symbol !== UNKNOWN) {
      throw this.fault(`the model has no ${word.slice(0, 40)} among its 1-grams`);
    }
    return symbol;
  }
}

/** Reads an ARPA file, adding its words to `vocabulary` as they are spelt there. */
export async function readArpa(path: string, vocabulary: Vocabulary, options: CommonOptions = {}): Promise<NgramData> {
  const parser = new ArpaParser(path, vocabulary);
  try {
    for await (const text of readText(path, options)) parser.readChunk(text);
  } catch (cause) {
    if (!(cause instanceof InputError && cause.cause instanceof TypeError)) throw cause;
    const advice = 'a binary KenLM model cannot be read, and ARPA text in another encoding needs --arpa-encoding';
    throw new InputError(`not ${options.encoding ?? 'utf-8'} text: ${advice}`, { file: path, line: cause.line, cause });
  }
  return parser.finish(options.reporter ?? silentReporter);
}
