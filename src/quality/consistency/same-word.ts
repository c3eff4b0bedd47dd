import type { Word } from './words.js';

const LONGEST_ENDING = 3;
const SHORTEST_PART = 4;
/** From here on a character is a syllable or more. */
const FIRST_EAST_ASIAN = 0x2e80;
/** Longer strings are not words, and comparing their parts would be slow. */
const LONGEST_WORD = 64;

export function commonPrefixLength(first: string, second: string): number {
  let length = 0;
  while (length < first.length && first[length] === second[length]) length++;
  return length;
}

function differsByEnding(first: string, second: string): boolean {
  const shared = commonPrefixLength(first, second);
  const [shorter, longer] = [Math.min(first.length, second.length), Math.max(first.length, second.length)];
  if (shared === shorter && longer === shorter + 1 && (first[shared] ?? second[shared]) === 's') return true;
  if (shared < SHORTEST_PART) return shared === 3 && shorter <= 4 && longer - shared <= (shorter === 3 ? 2 : 1);
  return shorter - shared <= (shared > 5 ? LONGEST_ENDING : 2) && longer - shared <= LONGEST_ENDING + 1;
}

/** Whether `word` is `part`, inflected or inside a compound. */
function holdsWord(word: Word, part: Word): boolean {
  if (word.lemma === part.lemma || differsByEnding(word.folded, part.folded)) return true;
  if (part.folded.charCodeAt(0) >= FIRST_EAST_ASIAN) {
    const isKatakana = /^\p{sc=Katakana}/u.test(part.stem);
    return word.stem.includes(part.stem.slice(0, isKatakana ? SHORTEST_PART : 2));
  }
  if (word.folded.length <= part.stem.length) return false;
  if (part.stem.length >= SHORTEST_PART) return word.folded.includes(part.stem);
  if (part.folded.length >= SHORTEST_PART && word.folded.includes(part.folded)) return true;
  const isAtEdge = word.folded.startsWith(part.stem) || word.stem.endsWith(part.stem);
  return (
    isAtEdge && part.stem.length === 3 && (word.folded.length >= 3 + SHORTEST_PART || /^\p{sc=Arab}/u.test(part.stem))
  );
}

/** Whether the start or end of `compound` recurs in `other`, with another part left over in each. */
function sharesPart({ stem: compound, folded: whole }: Word, { stem: other, folded }: Word): boolean {
  const size = SHORTEST_PART + 1;
  if (Math.min(whole.length, folded.length) < size + SHORTEST_PART) return false;
  const [opening, closing] = [compound.slice(0, size), compound.slice(-size)];
  if (other.startsWith(opening)) return true;
  if (!other.endsWith(closing)) return folded.includes(opening) || other.startsWith(closing);
  let shared = size;
  while (shared < compound.length && compound.at(-shared - 1) === other.at(-shared - 1)) shared++;
  return shared > size && Math.min(compound.length, other.length) - shared >= SHORTEST_PART;
}

/** Whether two words are one rendering: forms of one word, or related by derivation or compounding. */
export function isSameWord(first: Word, second: Word): boolean {
  if (first.lemma === second.lemma) return true;
  if (Math.max(first.folded.length, second.folded.length) > LONGEST_WORD) return false;
  if (holdsWord(first, second) || holdsWord(second, first)) return true;
  const isAlike = first.folded[0] === second.folded[0] && first.consonants[1] === second.consonants[1];
  if (isAlike && first.keys().some((key) => second.keys().includes(key))) return true;
  if (sharesPart(first, second) || sharesPart(second, first)) return true;
  return !(first.isCapitalized && second.isCapitalized) && first.consonants === second.consonants;
}
