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

function codesOf({ codes }: Segment, translation: string): Code[] {
  const byMarker = new Map(codes.map((code) => [code.marker, code]));
  return (translation.match(MARKER) ?? []).map((marker) => byMarker.get(marker) as Code);
}

const sequential = (codes: Code[]): Code[] => codes.filter(({ isSequential }) => isSequential);
const canBeNumbered = (codes: Code[]): boolean => sequential(codes).every(({ numbered }) => numbered !== undefined);

function keepsTurns(source: Code[], translated: Code[]): boolean {
  const inTurn = sequential(source);
  return sequential(translated).every((code, at) => code === inTurn[at]);
}

/** Whether a coded translation reorders arguments that cannot be numbered, so that each would show another's value. */
export const swapsValues = (source: Segment, translation: string): boolean =>
  !canBeNumbered(source.codes) && !keepsTurns(source.codes, codesOf(source, translation));

/** What to write for each code of a translation. Where order changed, arguments are numbered, or else all are put back. */
function rawCodes(source: Code[], translated: Code[]): Content {
  if (keepsTurns(source, translated)) return translated.map(({ raw }) => raw);
  return canBeNumbered(source) ? translated.map(({ numbered, raw }) => numbered ?? raw) : source.map(({ raw }) => raw);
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
  const raws = rawCodes(source.codes, codesOf(source, text));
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
