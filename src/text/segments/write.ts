import { primaryLanguage } from '../language.js';
import { placeAccessKey } from './access-keys.js';
import { parseSegment, splitOuterSpace } from './parse.js';
import { type Code, type Content, compact, MARKER, type Segment, type Tag } from './segment.js';

/** What these grammars reserve must be escaped even if the source has none of it. */
const RESERVED: Partial<Record<string, Record<string, string>>> = {
  c: { '%': '%%' },
  python: { '%': '%%' },
  'java-printf': { '%': '%%' },
  java: { "'": "''" },
};

const withFrenchSpaces = (text: string): string => text.replace(/ (?=[:;!?»%](?![\p{L}\p{N})(]))|(?<=«) /gu, '\u00a0');

/** What to write for each code of a translation. Sequential ones that changed order are numbered, or else put back in order. */
function rawCodes(source: Code[], translated: Code[]): Content {
  const inTurn = source.filter(({ isSequential }) => isSequential);
  const isInTurn = translated.filter(({ isSequential }) => isSequential).every((code, at) => code === inTurn[at]);
  const canBeNumbered = inTurn.every(({ numbered }) => numbered !== undefined);
  // A tag that holds a directive cannot change places with a mere argument.
  if (!isInTurn && !canBeNumbered && inTurn.some(({ kind }) => kind !== 'argument'))
    return source.map(({ raw }) => raw);
  let turn = 0;
  return translated.map((code) => {
    if (isInTurn || !code.isSequential) return code.raw;
    return canBeNumbered ? (code.numbered as string) : inTurn[turn++].raw;
  });
}

function escaper({ syntax, escapes, codes }: Segment): (text: string) => string {
  const entries = Object.entries<string>(Object.assign({}, ...syntax.map((grammar) => RESERVED[grammar]), escapes));
  const escapeAll = (text: string): string =>
    entries.reduce((result, [plain, raw]) => result.replaceAll(plain, raw), text);
  // In an ICU message, an apostrophe before a brace would start a quotation.
  const isIcu = codes.some(({ kind }) => kind === 'branch') && !escapes?.["'"];
  return isIcu ? (text) => escapeAll(text).replace(/'$/, '’') : escapeAll;
}

/**
 * Turns the coded translation of `source` back into a string, with the habits of its language. It must have each of the
 * source's markers once, as `joinPieces` ensures.
 */
export function writeTranslation(source: Segment, translation: string, language: string): Content {
  if (source.syntax.length === 0 && source.codes.length === 0) return [translation];
  const text = primaryLanguage(language) === 'fr' ? withFrenchSpaces(translation) : translation;
  const key = source.accessKey && placeAccessKey(text, source.text, source.accessKey, language);
  const parts = text.split(MARKER);
  const byMarker = new Map(source.codes.map((code) => [code.marker, code]));
  const raws = rawCodes(
    source.codes,
    parts.flatMap((part, at) => (at % 2 === 1 ? (byMarker.get(part) as Code) : [])),
  );
  const encode = escaper(source);
  let offset = 0;
  const core = parts.map((part, at) => {
    const keyAt = key ? key.offset - offset : -1;
    offset += part.length;
    if (at % 2 === 1) return raws[(at - 1) / 2];
    if (!key || keyAt < 0 || keyAt > part.length) return encode(part);
    return encode(part.slice(0, keyAt)) + key.written + encode(part.slice(keyAt));
  });
  const { lead, trail } = splitOuterSpace(source.content);
  return compact([lead, ...core, trail]);
}

/**
 * A stored translation for a segment with the same text as its stored source: as it was delivered, but with the tags of
 * the segment's own file. Undefined if it has a tag that the segment lacks.
 */
export function reuseTranslation(segment: Segment, stored: { source: Content; target: Content }): Content | undefined {
  const source = parseSegment(stored.source, segment.syntax);
  const own = new Map(segment.codes.map(({ marker, raw }) => [marker, raw]));
  const tags = parseSegment(stored.target, segment.syntax, { source })
    .codes.filter(({ raw }) => typeof raw !== 'string')
    .map(({ marker }) => own.get(marker))
    .reverse();
  if (tags.includes(undefined)) return undefined;
  const { lead, trail } = splitOuterSpace(segment.content);
  const { core } = splitOuterSpace(stored.target);
  return compact([
    lead,
    ...core.map((part) => (typeof part === 'string' ? part : (tags.pop() as string | Tag))),
    trail,
  ]);
}
