import { sharedArray } from '../core/arrays.js';
import { type Rows, rowCount } from '../core/rows.js';
import { Vocabulary, type VocabularyData } from '../core/vocabulary.js';

export interface Bitext {
  source: Rows;
  target: Rows;
  sourceVocabulary: VocabularyData;
  targetVocabulary: VocabularyData;
}

/** In tokens. A pair with a longer side gets no links. */
export const MAX_ALIGNED_LENGTH = 1000;
const LONGEST_PREFIX = 6;
const COMPOUND_LETTERS = 11;
const COGNATE_LETTERS = 4;

/** One side of a bitext, with each word replaced by its type: the forms that share statistics. */
export interface TypedSide {
  /** Both sides of a pair that cannot be aligned are empty here. */
  sentences: Rows;
  types: VocabularyData;
  frequencies: Int32Array;
  /** Equal for types of either side that are spelled alike. */
  spellings: Int32Array;
}

export interface TypedBitext {
  source: TypedSide;
  target: TypedSide;
}

/** How words become types. A model's vocabularies are extended, so its ids stay valid. */
export interface Typing {
  prefixLength: number;
  sourceTypes?: VocabularyData;
  targetTypes?: VocabularyData;
}

/** The less text there is, the more forms must share a type. */
export function prefixLengthFor({ source }: Bitext): number {
  return source.values.length < 100_000 ? 4 : source.values.length < 1_000_000 ? 5 : LONGEST_PREFIX;
}

/** Given plenty of text, a long word, which is likely a compound, keeps enough to differ from its first part. */
const prefixOf = (word: string, length: number): string =>
  word.slice(0, length === LONGEST_PREFIX && word.length >= COMPOUND_LETTERS ? COMPOUND_LETTERS - 1 : length);

/** Arabic joins its article, and words such as "and", to the front of a noun. */
export const withoutArabicArticle = (word: string): string => word.replace(/^و?(?:[بكف]?ال|لل)(?=..)/, '');

export function typeOfWord(word: string, prefixLength: number): string {
  const lower = word.toLowerCase();
  if (/^[a-z]*$/.test(lower)) return prefixOf(lower, prefixLength);
  // Accents and Arabic or Hebrew vowel points go; the vowel signs of Indic scripts stay.
  const bare = lower.normalize('NFD').replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g, '');
  if (/^[&\p{N}]|\p{N}$|[/@_%]/u.test(bare)) return bare;
  return prefixOf(withoutArabicArticle(bare.normalize('NFC')), prefixLength);
}

const spellingOf = (type: string): string =>
  /\d/.test(type) ? type.replace(/[.,]/g, '') : type.slice(0, COGNATE_LETTERS).replace(/[kz]/g, 'c');

const lengthOf = ({ starts }: Rows, row: number): number => starts[row + 1] - starts[row];

/** Why a pair gets no links, if it gets none. */
export function obstacleOf({ source, target }: Bitext, pair: number): 'empty' | 'tooLong' | undefined {
  const sourceLength = lengthOf(source, pair);
  const targetLength = lengthOf(target, pair);
  if (sourceLength === 0 || targetLength === 0) return 'empty';
  return Math.max(sourceLength, targetLength) > MAX_ALIGNED_LENGTH ? 'tooLong' : undefined;
}

export function typeBitext(bitext: Bitext, typing: Typing): TypedBitext {
  const spellings = new Vocabulary();
  const typeSide = (words: Rows, vocabulary: VocabularyData, known?: VocabularyData): TypedSide => {
    const types = new Vocabulary(known);
    const spelled = new Vocabulary(vocabulary);
    const typeOf = new Int32Array(spelled.size).fill(-1);
    const frequencies = sharedArray(Int32Array, types.size + spelled.size);
    const values = sharedArray(Int32Array, words.values.length);
    const starts = sharedArray(Int32Array, words.starts.length);
    let size = 0;
    for (let pair = 0; pair < rowCount(words); pair++) {
      const end = obstacleOf(bitext, pair) ? 0 : words.starts[pair + 1];
      for (let at = words.starts[pair]; at < end; at++) {
        const word = words.values[at];
        if (typeOf[word] < 0) typeOf[word] = types.add(typeOfWord(spelled.wordOf(word), typing.prefixLength));
        const type = typeOf[word];
        values[size++] = type;
        frequencies[type]++;
      }
      starts[pair + 1] = size;
    }
    const spellingOfType = sharedArray(Int32Array, types.size);
    for (let type = 0; type < types.size; type++) {
      if (frequencies[type] > 0) spellingOfType[type] = spellings.add(spellingOf(types.wordOf(type)));
    }
    const sentences = { values: values.subarray(0, size), starts };
    return {
      sentences,
      types: types.toData(),
      frequencies: frequencies.subarray(0, types.size),
      spellings: spellingOfType,
    };
  };
  return {
    source: typeSide(bitext.source, bitext.sourceVocabulary, typing.sourceTypes),
    target: typeSide(bitext.target, bitext.targetVocabulary, typing.targetTypes),
  };
}
