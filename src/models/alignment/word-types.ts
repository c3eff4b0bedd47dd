import { sharedArray } from '../../core/arrays.js';
import { replaceIds } from '../../core/counting.js';
import { type Rows, rowCount } from '../../core/rows.js';
import { Vocabulary, type VocabularyData } from '../../core/vocabulary.js';
import { withoutArabicArticle } from '../../text/normalize.js';

export interface Bitext {
  source: Rows;
  target: Rows;
  sourceVocabulary: VocabularyData;
  targetVocabulary: VocabularyData;
}

interface Side {
  sentences: Rows;
  vocabulary: VocabularyData;
}

export const bitextOf = (source: Side, target: Side): Bitext => ({
  source: source.sentences,
  target: target.sentences,
  sourceVocabulary: source.vocabulary,
  targetVocabulary: target.vocabulary,
});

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

export function typeOfWord(word: string, prefixLength: number): string {
  const lower = word.toLowerCase();
  if (/^[a-z]*$/.test(lower)) return prefixOf(lower, prefixLength);
  // Accents and Arabic or Hebrew vowel points go; the vowel signs of Indic scripts stay.
  const bare = lower.normalize('NFD').replace(/[\u0300-\u036f]|[\u0591-\u05c7]|[\u064b-\u065f]/g, '');
  if (/^[&\p{N}]|\p{N}$|[/@_%]/u.test(bare)) return bare;
  return prefixOf(withoutArabicArticle(bare.normalize('NFC')), prefixLength);
}

export const spellingOf = (type: string): string =>
  /\d/.test(type) ? type.replace(/[.,]/g, '') : type.slice(0, COGNATE_LETTERS).replace(/[kz]/g, 'c');

const lengthOf = ({ starts }: Rows, row: number): number => starts[row + 1] - starts[row];

/** Why a pair gets no links, if it gets none. */
export function obstacleOf({ source, target }: Bitext, pair: number): 'empty' | 'tooLong' | undefined {
  const sourceLength = lengthOf(source, pair);
  const targetLength = lengthOf(target, pair);
  if (sourceLength === 0 || targetLength === 0) return 'empty';
  return Math.max(sourceLength, targetLength) > MAX_ALIGNED_LENGTH ? 'tooLong' : undefined;
}

/** The rows of `words`, with those of pairs that cannot be aligned left empty. */
function alignableRows(words: Rows, isAlignable: Uint8Array): Rows {
  const values = sharedArray(Int32Array, words.values.length);
  const starts = sharedArray(Int32Array, words.starts.length);
  let uncopied = 0;
  for (let pair = 0; pair < rowCount(words); pair++) {
    starts[pair + 1] = starts[pair] + isAlignable[pair] * lengthOf(words, pair);
    if (isAlignable[pair]) continue;
    values.set(words.values.subarray(words.starts[uncopied], words.starts[pair]), starts[uncopied]);
    uncopied = pair + 1;
  }
  values.set(words.values.subarray(words.starts[uncopied]), starts[uncopied]);
  return { values: values.subarray(0, starts[rowCount(words)]), starts };
}

/** Counts each id, and returns the ids in the order in which they first occur. */
function census(values: Int32Array, counts: Int32Array): number[] {
  const met: number[] = [];
  for (let at = 0; at < values.length; at++) if (counts[values[at]]++ === 0) met.push(values[at]);
  return met;
}

/** All that typing one side needs, so that another thread can do it. */
export interface SideToType extends Side {
  /** By pair. */
  isAlignable: Uint8Array;
  prefixLength: number;
  knownTypes?: VocabularyData;
}

/** Its `spellings` are ids in its own `spellingVocabulary`. */
export type LoneTypedSide = TypedSide & { spellingVocabulary: VocabularyData };

/** Types a source and a target side. */
export type SideTyper = (sides: SideToType[]) => Promise<LoneTypedSide[]>;

export function typeSide({
  sentences: words,
  vocabulary,
  isAlignable,
  prefixLength,
  knownTypes,
}: SideToType): LoneTypedSide {
  const types = new Vocabulary(knownTypes);
  const spelled = new Vocabulary(vocabulary);
  const spellings = new Vocabulary();
  const sentences = alignableRows(words, isAlignable);
  const [counts, typeOf] = [new Int32Array(spelled.size), new Int32Array(spelled.size)];
  const frequencies = sharedArray(Int32Array, types.size + spelled.size);
  const spellingOfType = sharedArray(Int32Array, frequencies.length);
  for (const word of census(sentences.values, counts)) {
    const form = typeOfWord(spelled.wordOf(word), prefixLength);
    const type = types.add(form);
    if (frequencies[type] === 0) spellingOfType[type] = spellings.add(spellingOf(form));
    frequencies[type] += counts[word];
    typeOf[word] = type;
  }
  replaceIds(sentences.values, typeOf);
  return {
    sentences,
    types: types.toData(),
    frequencies: frequencies.subarray(0, types.size),
    spellings: spellingOfType.subarray(0, types.size),
    spellingVocabulary: spellings.toData(),
  };
}

const typeInPlace: SideTyper = async (sides) => sides.map(typeSide);

export async function typeBitext(
  bitext: Bitext,
  typing: Typing,
  typeSides: SideTyper = typeInPlace,
): Promise<TypedBitext> {
  const isAlignable = new Uint8Array(rowCount(bitext.source)).map((_, pair) => +!obstacleOf(bitext, pair));
  const common = { isAlignable, prefixLength: typing.prefixLength };
  const [source, target] = await typeSides([
    { ...common, sentences: bitext.source, vocabulary: bitext.sourceVocabulary, knownTypes: typing.sourceTypes },
    { ...common, sentences: bitext.target, vocabulary: bitext.targetVocabulary, knownTypes: typing.targetTypes },
  ]);
  const [ofSource, ofTarget] = [source, target].map(({ spellingVocabulary }) => new Vocabulary(spellingVocabulary));
  replaceIds(
    target.spellings,
    Int32Array.from(ofTarget.words(), (spelling) => ofSource.idOf(spelling)),
  );
  return { source, target };
}
