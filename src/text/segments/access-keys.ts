import { primaryLanguage, wordSet } from '../language.js';
import { type AccessKey, MARKER } from './segment.js';

/** Their scripts are typed through an input method, so the key follows the label in brackets. */
const BRACKETING_LANGUAGES = wordSet('ja zh ko yue');
const BRACKETED = / ?[(（]([_&])([A-Za-z\d])[)）]/;
/** A word with one mark in it, that is no part of a name such as `read_me.txt`, `--dry_run` or `a=1&b=2`. */
const MARKED_WORD =
  /(?<![\p{L}\p{M}\p{N}_&@#=/\\]|\w[.-](?![_&])|(?:^|\s)--?)([\p{L}\p{M}]*)([_&])([\p{L}\p{N}][\p{L}\p{M}\p{N}]*)(?![\p{L}\p{M}\p{N}_&@=]|\(\)|\.\w)/gu;
/** What stays after a key in brackets. */
const LABEL_END = /(?:\s?(?:[:：…?？]|\.\.\.)|<\/g\d+>){0,4}$/;
const LONGEST_LABEL = 120;
const SHORTEST_NAME_PART = 3;
/** Short parts that make a name all the same: `user_id`, `is_valid`. */
const NAME_PART = /^(?:is|my|db|ui|id)_|_(?:id|at|by|db|ip|fn)$/;
const GENDER_GAP = /[rt]_in(?:nen)?$/;
/** It starts with a capital, does not end as a sentence does, and names no value. */
const LABEL = /^\p{Lu}[^{"“„«']*(?:[^.{"]|\.\.\.)$/u;

/** `file_name`, `MAX_SIZE`, `R&D` and `Black&White`, as opposed to `Sp_eichern`, `E&xit` and `Zoom o_ut`. */
function isName([word, before, mark, after]: RegExpMatchArray, text: string): boolean {
  if (before === '') return false;
  if (/^\p{N}/u.test(after)) return !/^\p{Lu}/u.test(before) || mark === '&';
  if (/^\p{Lu}/u.test(after)) return mark === '&' || !/^\p{Lu}{1,4}$/u.test(before + after);
  if (!/^[a-z\d_&]+$/.test(word)) return GENDER_GAP.test(word);
  return Math.min(before.length, after.length) >= SHORTEST_NAME_PART || NAME_PART.test(word) || !LABEL.test(text);
}

/**
 * Takes the access key out of a label. In a translation, `expected` is the key of the source, which settles what would
 * be in doubt.
 */
export function takeAccessKey(text: string, expected?: AccessKey): { text: string; accessKey?: AccessKey } {
  if (text.length > LONGEST_LABEL * (expected ? 2 : 1) || !/[_&]/.test(text)) return { text };
  const bracketed = BRACKETED.exec(text);
  if (bracketed) return { text: text.replace(BRACKETED, ''), accessKey: { mark: bracketed[1], letter: bracketed[2] } };
  const words = [...text.matchAll(MARKED_WORD)];
  const marked = expected && words.length === 1 ? words : words.filter((word) => !isName(word, text));
  if (marked.length !== 1) return { text };
  const [{ 1: before, 2: mark, 3: after, index }] = marked;
  const offset = index + before.length;
  return { text: text.slice(0, offset) + text.slice(offset + 1), accessKey: { mark, letter: [...after][0], offset } };
}

/** Where the key's mark goes in a translation, and what is written there. */
export function placeAccessKey(
  text: string,
  source: string,
  key: AccessKey,
  language: string,
): { offset: number; written: string } {
  const { mark, letter, offset } = key;
  const bracketed = { offset: text.search(LABEL_END), written: `(${mark}${letter.toUpperCase()})` };
  if (BRACKETING_LANGUAGES.has(primaryLanguage(language))) return bracketed;
  if (text === source && offset !== undefined) return { offset, written: mark };
  // Neither a marker nor a name such as `read_me.txt` can take the key.
  const blank = (found: string): string => ' '.repeat(found.length);
  const words = text.replace(MARKER, blank).replace(/\S+/g, (word) => (/[_&]|\w\.\w/.test(word) ? blank(word) : word));
  const place = [`(?<!\\p{L})${letter}`, letter, '[\\p{L}\\p{N}]']
    .map((pattern) => words.search(new RegExp(pattern, 'iu')))
    .find((at) => at >= 0);
  return place === undefined ? bracketed : { offset: place, written: mark };
}
