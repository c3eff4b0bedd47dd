import { InputError, type Place } from '../../core/errors.js';
import { parseDecimal } from '../../core/numbers.js';

export interface Candidate {
  text: string;
  score?: number;
}

/** What one line of an n-best list holds. A record with a whole list needs no id. */
export interface NbestEntry {
  id?: number;
  candidates: Candidate[];
}

const SEPARATOR = '|||';
const LAYOUT = 'write each line as "id ||| text ||| features ||| score", or as JSON with "id" and "text"';
/** Labelled values, bare values or nothing. */
const FEATURES = /[=:] *[-+.\d]|^[-+.\de ]*$|[=:] *-inf/;
/** Marian's word scores and its hard or soft alignment. */
const MARIAN_EXTRA = /^ *(?:WordScores=|\d+-\d+(?: |$)[-\d ]*$|[\d.e-]+,[-\d.,e ]*$)/;
const TEXT_KEYS = ['text', 'translation', 'hypothesis'];
const LIST_KEYS = ['candidates', 'hypotheses', 'translations', 'nbest'];

const quoted = (value: unknown): string => JSON.stringify(value ?? null).slice(0, 40);

const parseScore = (text: string): number => (text === '-inf' ? Number.NEGATIVE_INFINITY : parseDecimal(text));

function parseId(value: unknown, place: Place): number {
  const digits = typeof value === 'string' || typeof value === 'number' ? String(value).trim() : '';
  if (/^\d{1,15}$/.test(digits)) return Number(digits);
  throw new InputError(`expected a sentence number counted from 0, but found ${quoted(value)}; ${LAYOUT}`, place);
}

/** The text may hold the separator and more fields may follow the score, so the score is sought from the right. */
export function parseMosesLine(line: string, place: Place): NbestEntry {
  if (/\r\d+ ?\|\|\|/.test(line)) throw new InputError('lines end in a lone CR; save the file with LF or CRLF', place);
  const fields = line.split(SEPARATOR);
  if (fields.length < 4) throw new InputError(`expected 4 fields, but found ${fields.length}; ${LAYOUT}`, place);
  const id = parseId(fields[0], place);
  for (let at = fields.length - 1; at >= 3; at--) {
    const score = parseScore(fields[at].trim());
    const features = fields[at - 1].trim();
    if (Number.isNaN(score) || !FEATURES.test(features)) continue;
    let end = at - 1;
    while (end > 2 && features.startsWith('F0=') && MARIAN_EXTRA.test(fields[end - 1])) end--;
    return { id, candidates: [{ text: fields.slice(1, end).join(SEPARATOR).trim(), score }] };
  }
  throw new InputError(`found no feature values followed by a total score; ${LAYOUT}`, place);
}

type JsonRecord = Record<string, unknown>;

const isRecord = (value: unknown): value is JsonRecord =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

const firstOf = (record: JsonRecord, keys: string[]): unknown =>
  keys.map((key) => record[key]).find((value) => value !== undefined);

function jsonCandidate(value: unknown, listedScore: unknown, place: Place): Candidate {
  const content = isRecord(value) ? firstOf(value, TEXT_KEYS) : value;
  const isPieces = Array.isArray(content) && content.every((piece) => typeof piece === 'string');
  const text = isPieces ? content.join(' ') : content;
  if (typeof text !== 'string') {
    throw new InputError('found no text; give each candidate a "text", or list them under "candidates"', place);
  }
  const given = (isRecord(value) ? value.score : undefined) ?? listedScore ?? undefined;
  const score = given === undefined ? undefined : parseScore(String(given).trim());
  if (Number.isNaN(score)) {
    throw new InputError(`the score ${quoted(given)} is not a number; write one such as -1.7 or leave it out`, place);
  }
  // A line break would shift every later line of the output.
  return { text: text.replace(/\r?\n/g, ' '), score };
}

/** One candidate with the id of its sentence, or a sentence's whole list. */
export function parseJsonLine(line: string, place: Place): NbestEntry {
  let record: unknown;
  try {
    record = JSON.parse(line);
  } catch (cause) {
    throw new InputError('not valid JSON; write one whole object on each line', { ...place, cause });
  }
  if (!isRecord(record)) throw new InputError('expected a JSON object such as {"id": 0, "text": "…"}', place);
  const { id, scores } = record;
  const list = firstOf(record, LIST_KEYS);
  if (!Array.isArray(list)) return { candidates: [jsonCandidate(record, undefined, place)], id: parseId(id, place) };
  if (scores !== undefined && !(Array.isArray(scores) && scores.length === list.length)) {
    throw new InputError(`"scores" must list one number for each of the ${list.length} candidates`, place);
  }
  return {
    id: id === undefined ? undefined : parseId(id, place),
    candidates: list.map((value, index) => jsonCandidate(value, scores?.[index], place)),
  };
}

export const SUBWORD_SCHEMES = ['auto', 'sentencepiece', 'bpe', 'none'] as const;
export type SubwordScheme = (typeof SUBWORD_SCHEMES)[number];

/** Joins pieces into words. `auto` goes by the markers: `▁` before a word, or `@@` after a piece. */
export function mergeSubwords(text: string, scheme: SubwordScheme = 'auto'): string {
  if (scheme === 'sentencepiece' || (scheme === 'auto' && /^▁| ▁[^ ▁-█]/.test(text))) {
    return text.replaceAll(' ', '').replaceAll('▁', ' ').trim();
  }
  return scheme === 'none' || !text.includes('@@') ? text : text.replace(/(?<=[^ ])@@(?: |$)/g, '');
}
