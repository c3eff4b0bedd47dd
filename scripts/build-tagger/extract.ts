// Turns the files of public corpora into documents, each a list of lines.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { po } from 'gettext-parser';
import { DomUtils, parseDocument } from 'htmlparser2';
import { readMarkedLines } from '../../src/formats/marks.js';
import { detokenize } from '../../src/text/detokenize.js';

export type Lines = string[];

export const linesOf = (text: string): Lines =>
  text
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter((line) => line !== '');

/** The texts of the files under `folder` whose relative path matches, in name order. */
export function filesIn(folder: string, pattern: RegExp, encoding: BufferEncoding = 'utf8'): string[] {
  const names = (readdirSync(folder, { recursive: true }) as string[]).map((name) => name.replaceAll('\\', '/'));
  const matching = names.filter((name) => pattern.test(name)).sort();
  if (matching.length === 0) throw new Error(`${folder} has no file that matches ${pattern}`);
  return matching.map((name) => readFileSync(join(folder, name), encoding));
}

/** The documents of a text with a `.docs` file whose `GENRE ID` matches. */
export async function markedDocuments(text: string, docs: string, pattern: RegExp): Promise<Lines[]> {
  const documents = new Map<string, Lines>();
  for await (const { lines, marks = [] } of readMarkedLines(text, { docs })) {
    for (const [at, { id, genre }] of marks.entries()) {
      if (!pattern.test(`${genre} ${id}`)) continue;
      if (!documents.has(id)) documents.set(id, []);
      documents.get(id)?.push(lines[at]);
    }
  }
  return [...documents.values()];
}

export const conlluSentences = (text: string): Lines =>
  [...text.matchAll(/^# text = (.*)$/gm)].map((match) => match[1]);

const plainText = (markup: string): string => DomUtils.textContent(parseDocument(markup));

export function teiParagraphs(xml: string): Lines {
  const body = DomUtils.getElementsByTagName('body', parseDocument(xml, { xmlMode: true }));
  return DomUtils.getElementsByTagName('p', body).flatMap((p) =>
    linesOf(DomUtils.textContent(p).replaceAll('\n', ' ')),
  );
}

export function markdownLines(markdown: string): Lines {
  const body = markdown.replace(/^---[\s\S]*?\n---/, '').replace(/!?\[([^\]]*)\]\([^)]*\)/g, '$1');
  const paragraphs = body.replace(/(?<=[^\n])\n(?![\n#*-]|\d+\.) */g, ' ');
  return linesOf(plainText(paragraphs).replace(/^[ #>*-]+|[*`\\]|{[{%].*?[%}]}/gm, ''));
}

/** Joins the tokens of a treebank-style line. */
export function untokenized(line: string): string {
  const tokens = line.replace(/``|''/g, '"').split(' ');
  return detokenize(tokens, 'en').replace(/ (n't|'(?:s|m|d|re|ve|ll))\b/g, '$1');
}

export function csvColumn(csv: string, column: string): Lines[] {
  const records = parse(csv, { columns: true, relax_column_count: true }) as Record<string, string>[];
  const cells = new Set(records.map((record) => record[column] ?? ''));
  return [...cells].map((cell) => linesOf(plainText(cell.replace(/<(?:br|p|li)\b/g, '\n$&'))));
}

/** The messages of a catalogue, as source and translation. */
export function poMessages(catalogue: string): [string, string][] {
  return Object.values(po.parse(catalogue).translations)
    .flatMap((context) => Object.values(context))
    .filter(({ msgid, msgstr }) => msgid !== '' && msgstr[0])
    .map(({ msgid, msgstr }) => [msgid, msgstr[0]]);
}
