import { collect } from '../../core/read.js';
import { isFuzzy, isHeader, type PoEntry, type PoHeader, parseHeader, readPoEntries } from '../readers/po.js';
import { InlineText } from './inline.js';
import { COUNTS, pluralFormsFor, withFields } from './po-header.js';
import type { Pending, Rewrite } from './rewrite.js';

const ESCAPES: Record<string, string> = { '\\': '\\\\', '"': '\\"', '\n': '\\n', '\t': '\\t', '\r': '\\r' };
const PLACEHOLDER = /[%{$]/;

const quote = (text: string): string => `"${text.replace(/[\\"\n\t\r]/g, (character) => ESCAPES[character])}"`;

function statement(keyword: string, text: string): string[] {
  const lines = text.split(/(?<=\n)/).map(quote);
  return lines.length === 1 ? [`${keyword} ${lines[0]}`] : [`${keyword} ""`, ...lines];
}

function replaceStrings(rewrite: Rewrite, { line, lines }: PoEntry, write: (translations: string[]) => string[]): void {
  const first = lines.findIndex((text) => /^\s*msgstr/.test(text));
  rewrite.replaceLines(line + first, lines.findLastIndex((text) => text.trim() !== '') + 1 - first, write);
}

function markFuzzy(rewrite: Rewrite, { line, lines }: PoEntry): void {
  const flags = lines.findIndex((text) => /^\s*#,/.test(text));
  if (flags >= 0) rewrite.replaceLines(line + flags, 1, () => [lines[flags].replace('#,', '#, fuzzy,')]);
  else rewrite.replaceLines(line + lines.findIndex((text) => /^\s*(?:#\||msg)/.test(text)), 0, () => ['#, fuzzy']);
}

/** The form for 1 may also serve 0 or 21, and then it needs the plural's placeholder if the singular has none. */
function singularForm({ msgid, msgid_plural = '' }: PoEntry, { formOf }: PoHeader): number | undefined {
  const servesOthers = COUNTS.some((count) => count > 1 && formOf(count) === formOf(1));
  const lacksNumber = PLACEHOLDER.test(msgid_plural) && !PLACEHOLDER.test(msgid);
  return formOf(1) === formOf(2) || (servesOthers && lacksNumber) ? undefined : formOf(1);
}

function planEntry(rewrite: Rewrite, entry: PoEntry, header: PoHeader): void {
  const translate = (text: string): Pending => {
    const inline = new InlineText(rewrite.languages.from);
    inline.addText(text, true);
    return rewrite.translate(inline);
  };
  if (!isFuzzy(entry)) markFuzzy(rewrite, entry);
  const { msgid, msgid_plural: pluralId, msgstr } = entry;
  if (pluralId === undefined) {
    const pending = translate(msgid);
    replaceStrings(rewrite, entry, (translations) => statement('msgstr', pending(translations)));
    return;
  }
  const [singularAt, asked] = [singularForm(entry, header), new Map<string, Pending>()];
  const forms = Array.from({ length: header.formCount ?? msgstr.length }, (_, form): Pending => {
    if (msgstr[form] && !isFuzzy(entry)) return () => msgstr[form];
    const text = form === singularAt ? msgid : pluralId;
    if (!asked.has(text)) asked.set(text, translate(text));
    return asked.get(text) as Pending;
  });
  replaceStrings(rewrite, entry, (translations) =>
    forms.flatMap((form, at) => statement(`msgstr[${at}]`, form(translations))),
  );
}

/** Fills in what a template leaves open, and states the encoding of the result. */
function planHeader(rewrite: Rewrite, entry: PoEntry | undefined, hasPlurals: boolean): PoHeader {
  const { path: file, languages } = rewrite;
  const text = entry?.msgstr[0] ?? '';
  const header = parseHeader(text, { file, line: entry?.line });
  rewrite.checkLanguages({ from: header.sourceLanguage, to: header.language });
  const fields = new Map<string, string>();
  if (header.language === undefined) fields.set('Language', languages.to.replaceAll('-', '_'));
  if (!/charset=utf-?8/i.test(text)) fields.set('Content-Type', 'text/plain; charset=UTF-8');
  if (hasPlurals && header.formCount === undefined) fields.set('Plural-Forms', pluralFormsFor(languages.to, { file }));
  if (fields.size === 0) return header;
  const completed = withFields(text, fields);
  if (entry) replaceStrings(rewrite, entry, () => statement('msgstr', completed));
  else rewrite.replaceLines(1, 0, () => ['msgid ""', ...statement('msgstr', completed), '']);
  return parseHeader(completed, { file });
}

export async function planPo(rewrite: Rewrite): Promise<void> {
  const entries = await collect(readPoEntries(rewrite.input));
  const open = entries.filter((entry) => entry.msgid !== '' && (isFuzzy(entry) || entry.msgstr.includes('')));
  const header = planHeader(
    rewrite,
    entries.find(isHeader),
    open.some((entry) => entry.msgid_plural !== undefined),
  );
  for (const entry of open) planEntry(rewrite, entry, header);
}
