import { RowsBuilder } from '../../core/rows.js';
import { Vocabulary } from '../../core/vocabulary.js';
import { caseShape, lowerCase } from '../../text/case.js';
import { primaryLanguage, wordSet } from '../../text/language.js';
import { type Morphology, morphologyOf } from '../../text/morphology/morphology.js';
import { foldedWord, isAcronym } from '../../text/morphology/words.js';
import { foldArabic, normalizeWord, withoutArabicArticle } from '../../text/normalize.js';
import { hasStemmer, stemmerFor, stopWordsFor } from '../../text/stem.js';
import type { TokenKind } from '../../text/tokenize.js';
import { wordScanner } from './scan-words.js';
import type { TextRange } from './types.js';

/** Words that tend to open a noun phrase. */
const DETERMINERS: ReadonlyMap<string, string> = new Map([
  ['en', "the a an this these those my your his its our their of each every any no 's ’s"],
  ['de', 'der die das den dem des ein eine einen einem einer eines im am zum zur vom beim'],
  ['fr', "le la les l' l’ un une des du au aux ce cette ces votre vos son sa ses"],
  ['es', 'el la los las un una unos unas del al este esta su sus'],
  ['it', "il lo la i gli le l' l’ un uno una del della dei delle al alla nel nella"],
  ['pt', 'o a os as um uma do da dos das no na ao seu sua'],
  ['nl', 'de het een deze dit uw'],
]);

/** Nouns that the German stop list holds. */
const LISTED_NOUNS =
  wordSet(`Beispiel Ende Gott Jahr Jahre Jahren Macht Mann Mensch Menschen Mittel Morgen Ordnung Recht
  Rechte Sache Schluss Startseite Suche Tag Tage Tagen Tat Teil Uhr Weg Wissen Zeit`);

/** What is known of one spelling. */
export interface Word {
  /** In lower case, without accents. */
  folded: string;
  stem: string;
  /** The bases that it could be a form of. */
  keys(): string[];
  /** Strong verbs and broken plurals keep their consonants: `sprechen`, `sprach`, `gesprochen`. */
  consonants: string;
  /** Shared by the inflected forms of a word. */
  lemma: number;
  /** Made of letters: not a number, mark, address or placeholder. */
  isLexical: boolean;
  /** Lexical, and not a function word. */
  isContent: boolean;
  isCapitalized: boolean;
  isDeterminer: boolean;
  endsSentence: boolean;
  /** A word, number, comma or hyphen: what follows is not at the start of a sentence. */
  continuesSentence: boolean;
}

export const withoutAccents = (word: string): string =>
  /^[a-z]*$/.test(word)
    ? word
    : foldArabic(word)
        .normalize('NFD')
        .replace(/[\u0300-\u036f]/g, '')
        .normalize('NFC')
        .replaceAll('ß', 'ss');

const consonantsOf = (word: string): string =>
  word
    .replace(/^ge(?=.{4})|(?<=...)(?:e?n|e?s?t|ten?|ing|ed)$/g, '')
    .replace(/(?<=.)[aeiouyhаеиоуыэюяاوي]|(.)(?=\1)/g, '');

/** Porter's stemmer would make one term of `developer` and `development`. */
const englishSingular = (word: string): string =>
  word.replace(/(?<=..)ies$/, 'y').replace(/(?<=ss|sh|ch|x)es$|(?<=..[^sui])s$/, '');

const HIRAGANA = /\p{sc=Hiragana}/gu;

function stemmerOf(language: string): (word: string) => string {
  const stem = stemmerFor(language);
  const primary = primaryLanguage(language);
  if (primary === 'ja') return (word) => word.replace(HIRAGANA, '') || word;
  return hasStemmer(language) ? stem : (word) => stem(morphologyOf(language).withoutEnding(word));
}

/** The words of all texts on one side. */
export class WordList {
  readonly vocabulary: Vocabulary = new Vocabulary();
  readonly words: Word[] = [];
  readonly lemmas: Vocabulary = new Vocabulary();
  /** Whether a capital inside a sentence marks any noun, not just a name. */
  readonly capitalizesNouns: boolean;
  private readonly morphology: Morphology;
  private readonly stemOf: (word: string) => string;
  private readonly stopWords: ReadonlySet<string>;
  private readonly determiners: ReadonlySet<string>;

  constructor(
    readonly language: string,
    side: 'source' | 'target',
  ) {
    const primary = primaryLanguage(language);
    this.stemOf = side === 'source' && primary === 'en' ? englishSingular : stemmerOf(language);
    this.morphology = morphologyOf(language);
    this.stopWords = stopWordsFor(language);
    this.determiners = wordSet(DETERMINERS.get(primary) ?? '');
    this.capitalizesNouns = primary === 'de' || primary === 'lb';
  }

  add(line: string, start: number, end: number, kind: TokenKind): number {
    const id = this.vocabulary.add(line, start, end);
    if (id === this.words.length) this.words.push(this.describe(normalizeWord(this.vocabulary.wordOf(id)), kind));
    return id;
  }

  private describe(spelling: string, kind: TokenKind): Word {
    // Software marks a menu's access key inside the word.
    const lower = lowerCase(kind === 'word' ? spelling.replace(/[_&]/, '') : spelling, this.language);
    const isLexical = kind === 'word' && !/^[a-z]?$/.test(lower);
    const stem = isLexical ? withoutAccents(this.stemOf(lower)) : lower;
    const isFunctionWord =
      /^['’]|^\p{sc=Hiragana}+$/u.test(lower) || (this.stopWords.has(foldArabic(lower)) && !LISTED_NOUNS.has(spelling));
    const folded = withoutArabicArticle(withoutAccents(lower));
    const shape = caseShape(spelling.replace(/^[_&]/, ''));
    return {
      folded,
      consonants: consonantsOf(folded),
      stem,
      keys: () => this.morphology.keysOf(foldedWord(lower, this.language)),
      // `RAM` is no `ram`.
      lemma: this.lemmas.add(isLexical && isAcronym(spelling) ? stem.toUpperCase() : stem),
      isLexical,
      isContent: isLexical && !isFunctionWord,
      isCapitalized: shape !== 'lower' && shape !== 'caseless',
      isDeterminer: this.determiners.has(lower),
      continuesSentence: kind === 'word' || kind === 'number' || lower === ',' || lower === '-',
      endsSentence: /^[.!?…。！？؟।]+$/.test(lower),
    };
  }
}

/** A text as tokens, which are numbered through all its lines. */
export class TokenText {
  readonly ids: Int32Array;
  /** The first token of each line, and then the number of tokens. */
  readonly lineStarts: Int32Array;
  readonly lineOf: Int32Array;
  /** How many content words come before each token. */
  readonly contentBefore: Int32Array;
  private readonly offsets: Int32Array;
  private readonly lemmaCounts: Int32Array;

  constructor(
    readonly lines: readonly string[],
    readonly list: WordList,
  ) {
    const [ids, offsets] = [new RowsBuilder(), new RowsBuilder()];
    const scanWords = wordScanner(list.language);
    for (const line of lines) {
      const visit = (start: number, end: number, kind: TokenKind): void => {
        ids.push(list.add(line, start, end, kind));
        offsets.push(start);
        offsets.push(end);
      };
      scanWords(line, visit);
      ids.endRow();
    }
    ({ values: this.ids, starts: this.lineStarts } = ids.finish());
    this.offsets = offsets.finish().values;
    this.lemmaCounts = new Int32Array(list.lemmas.size);
    this.contentBefore = new Int32Array(this.ids.length + 1);
    for (let token = 0; token < this.ids.length; token++) {
      this.lemmaCounts[this.wordAt(token).lemma]++;
      this.contentBefore[token + 1] = this.contentBefore[token] + (this.wordAt(token).isContent ? 1 : 0);
    }
    this.lineOf = new Int32Array(this.ids.length);
    for (const line of lines.keys()) this.lineOf.fill(line, this.lineStarts[line], this.lineStarts[line + 1]);
  }

  wordAt(token: number): Word {
    return this.list.words[this.ids[token]];
  }

  /** How often the token's lemma occurs in the whole text. */
  frequency(token: number): number {
    return this.lemmaCounts[this.wordAt(token).lemma];
  }

  /** The word `distance` tokens away, if that is in the same line. */
  neighbour(token: number, distance: number): Word | undefined {
    return this.lineOf[token + distance] === this.lineOf[token] ? this.wordAt(token + distance) : undefined;
  }

  wordsIn(line: number): Word[] {
    return Array.from(this.ids.subarray(this.lineStarts[line], this.lineStarts[line + 1]), (id) => this.list.words[id]);
  }

  /** The tokens of a line that overlap a range of it. */
  tokensIn(line: number, { start, end }: TextRange): number[] {
    const tokens = this.wordsIn(line).map((_, at) => this.lineStarts[line] + at);
    return tokens.filter((token) => this.offsets[2 * token] < end && this.offsets[2 * token + 1] > start);
  }

  /** Whether the token is quoted alone or is part of an identifier, as values and options are. */
  looksLiteral(token: number): boolean {
    const { start, end } = this.rangeOf(token, token);
    const line = this.lines[this.lineOf[token]];
    const [before, after] = [line.slice(Math.max(0, start - 2), start), line.slice(end, end + 2)];
    return /\w[-._:/]$|[<“"'‘`]$|--$/.test(before)
      ? !/^ \p{L}/u.test(after) || !/[“"'‘]$/.test(before)
      : /^(?:[-._/]\w|[=(])/.test(after);
  }

  rangeOf(first: number, last: number): TextRange {
    return { start: this.offsets[2 * first], end: this.offsets[2 * last + 1] };
  }

  /** Whether the token's case says something: it does not open a sentence. */
  isInsideSentence(token: number): boolean {
    const before = this.neighbour(token, -1);
    return before?.continuesSentence ?? false;
  }

  /** From 0 to 1: how much the token looks like a noun or name. */
  nounLikeness(token: number): number {
    const { isCapitalized } = this.wordAt(token);
    if (isCapitalized && this.isInsideSentence(token)) return 1;
    if (this.list.capitalizesNouns) return isCapitalized ? 0.6 : 0;
    const before = this.neighbour(token, -1);
    const isLast = !this.neighbour(token, 1)?.isContent;
    if (before?.isDeterminer) return isLast ? 1 : 0.7;
    return before?.isContent && this.neighbour(token, -2)?.isDeterminer ? 0.7 : 0.35;
  }
}
