import { InputError } from '../../core/errors.js';
import { fieldsFrom, freeName } from '../../formats/records.js';
import type { Field, TextDocument, TextRecord } from '../../formats/types.js';
import { type GenreJudgement, UNKNOWN_GENRE } from '../tagger/judgement.js';
import type { TaggedDocument } from '../tagger/tag-stream.js';

/** The records to write for a document. */
export type RecordLayout = (document: TaggedDocument) => Field[][];

const TAG_FIELDS = ['genre', 'confidence', 'genres', 'scores', 'lang', 'reason', 'evidence'];

const recordsOf = ({ records, text, genre }: TextDocument): TextRecord[] =>
  records ?? [{ text, fields: fieldsFrom({ genre, text }) }];

/** A field of the input whose name is taken gets a prefix. */
function joined(added: Field[], own: Field[]): Field[] {
  const ours = new Set([...TAG_FIELDS, ...added.map(([name]) => name)]);
  const taken = new Set([...ours, ...own.map(([name]) => name)]);
  const renamed = own.map(([name, json, column]): Field => {
    const free = ours.has(name) ? freeName(`input_${name}`, taken) : name;
    ours.add(free);
    return [free, json, column];
  });
  return [...added, ...renamed];
}

export const bareTag: RecordLayout = ({ id, judgement }) => [fieldsFrom({ id, ...judgement })];

/** The tag, then the record as it was. */
export function wholeRecords(document: TaggedDocument, remarks: Field[] = []): Field[][] {
  const tag = [...fieldsFrom(document.judgement), ...remarks];
  return recordsOf(document).map(({ fields }) => {
    const id = fields.find(([name]) => name === 'id') ?? ['id', JSON.stringify(document.id)];
    const others = fields.filter((field) => field !== id);
    return joined([id, ...tag], others);
  });
}

/** Has the text and the given label where `learn-genres` finds them, and drops a field that only repeats one of those. */
export const splitRecords: RecordLayout = (document) => {
  const { id, genre: label, judgement } = document;
  const { genre, confidence, lang: detected, ...details } = judgement;
  const lang = document.lang ?? detected;
  return recordsOf(document).map(({ text, fields }) => {
    const known = new Map(Object.entries({ id, genre: label, label, lang, text }));
    const isRepeat = ([name, json]: Field): boolean =>
      known.get(name) !== undefined && (json === known.get(name) || JSON.parse(json) === known.get(name));
    const news = fields.filter((field) => !isRepeat(field));
    return joined(fieldsFrom({ id, genre, confidence, label, lang, text, ...details }), news);
  });
};

/** Shows the type of each field of a tag, so that all files of a run have the same columns. */
export function tagTemplate(genres: readonly string[]): Field[] {
  const scores = Object.fromEntries(genres.filter((genre) => genre !== UNKNOWN_GENRE).map((genre) => [genre, 0.5]));
  return fieldsFrom({ genre: '', confidence: 0.5, genres: [''], scores, lang: '', reason: '' });
}

/** Takes the tag that an earlier run wrote out of a document's records. */
export function withOwnTag(document: TextDocument, genres: readonly string[]): TaggedDocument {
  const { id, file, records = [] } = document;
  const isTag = ([name]: Field): boolean => TAG_FIELDS.includes(name);
  const entries = (records[0]?.fields ?? []).filter(isTag).map(([name, json]) => [name, JSON.parse(json) ?? undefined]);
  const judgement: GenreJudgement = Object.fromEntries(entries);
  if (typeof judgement.confidence !== 'number' || !genres.includes(judgement.genre)) {
    const advice = '--tagged reads the JSON Lines or Parquet that tag wrote, and needs the same --model';
    throw new InputError(`"${id}" has no tag of this tagger; ${advice}`, { file });
  }
  const untagged = records.map(({ text, fields }) => ({ text, fields: fields.filter((field) => !isTag(field)) }));
  return { ...document, genre: undefined, records: untagged, judgement };
}
