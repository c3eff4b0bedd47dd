// Coded text is handled here as a list of markers, spaces and words.
import { MARKER, onOneLine } from './segment.js';

const SPACE = ' ';
const WHOLE_MARKER = new RegExp(`^${MARKER.source}$`);
const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}ー]/u;
const WORD_OR_SPACE = /[ \t\n\r]+|[\p{sc=Han}\p{sc=Hiragana}]|[^ \t\n\r\p{sc=Han}\p{sc=Hiragana}]+/gu;

const isMarker = (item: string): boolean => WHOLE_MARKER.test(item);
const isWord = (item: string): boolean => item !== SPACE && !isMarker(item);
const isStart = (item: string): boolean => item.startsWith('<g') && isMarker(item);
const isEnd = (item: string): boolean => item.startsWith('</g') && isMarker(item);

const itemsOf = (text: string): string[] =>
  text
    .split(MARKER)
    .flatMap((part, at) => (at % 2 === 1 ? part : (part.match(WORD_OR_SPACE) ?? [])))
    .map((item) => (/^[ \t\n\r]/.test(item) ? SPACE : item));

/** Drops markers that are invented or repeated. One that merely has the wrong number becomes a missing one of its shape. */
function withKnownMarkers(markers: string[], items: string[]): string[] {
  const unused = new Set(markers);
  const isSound = items.map((item) => !isMarker(item) || unused.delete(item));
  const missing = [...unused].filter((marker) => marker.startsWith('{')).reverse();
  return items.map((item, at) => (isSound[at] ? item : ((item.startsWith('{') ? missing.pop() : undefined) ?? SPACE)));
}

/** A line breaks at a space near `place`, or in a script without spaces anywhere but at its ends. */
function placeOfBreak(items: string[], place: number): number {
  const isBreakable = (at: number): boolean => items[at] === SPACE && items[at - 1] !== '«' && items[at + 1] !== '»';
  const nearby = [0, -1, 1, -2, 2, -3, 3, -4, 4, -5, 5].map((step) => place + step);
  return nearby.find(isBreakable) ?? Math.min(Math.max(place, 1), items.length - 1);
}

/** Puts each missing marker as far through the translation's words as it was through the source's. */
function withMissingMarkers(source: string[], items: string[]): string[] {
  const present = new Set(items);
  const words = [...items.keys()].filter((at) => isWord(items[at]));
  const sourceWords = source.filter(isWord).length;
  const insertions: string[][] = Array.from({ length: items.length + 1 }, () => []);
  let wordsBefore = 0;
  for (const [at, item] of source.entries()) {
    if (isWord(item)) wordsBefore++;
    if (!isMarker(item) || present.has(item)) continue;
    const count = Math.round((wordsBefore / sourceWords) * words.length);
    const share = count === 0 ? 0 : count === words.length ? items.length : words[count - 1] + 1;
    const place = item.startsWith('<br') ? placeOfBreak(items, share) : share;
    const spaceAt = (side: number): string[] => (source[side] === SPACE ? [SPACE] : []);
    if (source[at - 1] === SPACE && items[place] === SPACE) insertions[place + 1].push(item, ...spaceAt(at + 1));
    else insertions[place].push(...spaceAt(at - 1), item, ...spaceAt(at + 1));
  }
  return insertions.flatMap((inserted, at) => (at < items.length ? [...inserted, items[at]] : inserted));
}

/** If tags cross, they keep their places but take them in the order of the source. */
function wellNested(source: string[], items: string[]): string[] {
  const isPaired = (item: string): boolean => isStart(item) || isEnd(item);
  const open: string[] = [];
  const isSound = items
    .filter(isPaired)
    .every((tag) => (isStart(tag) ? open.push(tag) : open.pop() === tag.replace('/', '')));
  if (isSound && open.length === 0) return items;
  const tags = source.filter(isPaired).reverse();
  return items.map((item) => (isPaired(item) ? (tags.pop() as string) : item));
}

/** A tag touches what it encloses if it does so in the source. Words that a space kept from a code stay apart from it. */
function spacedAsSource(source: string[], items: string[]): string {
  const placeOf = new Map(source.map((item, at) => [item, at]));
  const wasSpaced = (marker: string, side: number): boolean => source[(placeOf.get(marker) as number) + side] === SPACE;
  const isLetter = (character: string = ''): boolean =>
    /[\p{L}\p{N}]/u.test(character) && !UNSPACED_SCRIPT.test(character);
  let [text, left, hasSpace, isOwed] = ['', '', false, false];
  for (const right of items) {
    if (right === SPACE) {
      hasSpace = true;
      continue;
    }
    if (left === '' || isStart(left) || isEnd(right)) {
      // A space taken from inside a tag moves outside it.
      isOwed = isEnd(right) && (isOwed || hasSpace) && !wasSpaced(right, -1);
      hasSpace = left !== '' && (isStart(left) ? wasSpaced(left, 1) : wasSpaced(right, -1));
    } else if (left.startsWith('<br') || right.startsWith('<br')) hasSpace = false;
    else if (isMarker(left) && isLetter(right[0])) hasSpace ||= isOwed || wasSpaced(left, 1);
    else if (isMarker(right) && isLetter(left.at(-1))) hasSpace ||= wasSpaced(right, -1);
    if (left === source[0] && left.startsWith('<x') && text === left) hasSpace = wasSpaced(left, 1);
    if (right === source.at(-1) && right.startsWith('<x') && right === items.at(-1)) hasSpace &&= wasSpaced(right, -1);
    text += (hasSpace ? SPACE : '') + right;
    [left, hasSpace, isOwed] = [right, false, isOwed && isEnd(right)];
  }
  return text;
}

/** A draft on one line, with each marker of its source exactly once, well nested, and spaced as there. Both are coded text. */
export function repairMarkers(sourceText: string, draft: string): string {
  if (sourceText.search(MARKER) < 0 && draft.search(MARKER) < 0) return onOneLine(draft);
  const source = itemsOf(sourceText);
  const known = withKnownMarkers(source.filter(isMarker), itemsOf(draft));
  return spacedAsSource(source, wellNested(source, withMissingMarkers(source, known)));
}
