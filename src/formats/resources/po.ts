import { collect } from '../../core/read.js';
import { writeContent } from '../../text/segments/segment.js';
import {
  CONTROLS,
  isHeader,
  messagesOf,
  type PoEntry,
  type PoHeader,
  parseHeader,
  readPoEntries,
} from '../readers/po.js';
import type { ResourceFile, Translations, Writer } from './file.js';
import { isOpen, type Message, matchPercent, type Translation } from './message.js';
import { faultsOfCatalogue } from './po-faults.js';
import { pluralFormsFor, withFields } from './po-header.js';

const ESCAPES = new Map(
  [...Object.entries(CONTROLS), ['\\', '\\'], ['"', '"']].map(([letter, plain]) => [plain, `\\${letter}`]),
);

const quote = (text: string): string => `"${text.replace(/[\\"\p{Cc}]/gu, (plain) => ESCAPES.get(plain) ?? plain)}"`;

function statement(keyword: string, text: string): string[] {
  const lines = text.split(/(?<=\n)/).map(quote);
  return lines.length === 1 ? [`${keyword} ${lines[0]}`] : [`${keyword} ""`, ...lines];
}

const needsWork = ({ id, flags, translations }: PoEntry): boolean =>
  id !== '' && (flags.includes('fuzzy') || translations.includes(''));

function replaceStrings(file: ResourceFile, { statements, translations }: PoEntry, write: Writer<string[]>): void {
  const [start, end] = [
    statements[statements.length - translations.length].start,
    statements[statements.length - 1].end,
  ];
  file.replace(file.offsetOf(...start), file.offsetOf(...end), (all) => write(all)?.join(file.lineEnd));
}

/** A translator's comments come first, and flags come before the previous source (`#|`). */
function annotate(file: ResourceFile, entry: PoEntry, notes: Writer<string[]>, isDrafted: Writer<boolean>): void {
  const { comments, statements, flags } = entry;
  const before = (pattern: RegExp): number =>
    file.offsetOf(...(comments.find(({ text }) => pattern.test(text)) ?? statements[0]).start);
  file.replace(before(/^#[.:,|]/), before(/^#[.:,|]/), (translations) =>
    notes(translations)
      ?.map((note) => `# ${note}`)
      .filter((note) => !comments.some(({ text }) => text === note))
      .map((note) => note + file.lineEnd)
      .join(''),
  );
  if (flags.includes('fuzzy')) return;
  const [at, written] = flags.length > 0 ? [before(/^#,/) + 2, ' fuzzy,'] : [before(/^#\|/), `#, fuzzy${file.lineEnd}`];
  file.replace(at, at, (translations) => (isDrafted(translations) ? written : undefined));
}

function matchNote(translation: Translation): string[] {
  const { nearMatch, origin } = translation;
  const note = `${matchPercent(translation)}% match`;
  if (nearMatch) return [`${note}: ${quote(nearMatch.source)} = ${quote(nearMatch.target)}`];
  return origin === 'memory' ? [note] : [];
}

/** Editors show how the source differs from this `previous` one, as they do after msgmerge. */
function writePrevious(file: ResourceFile, { comments, statements }: PoEntry, message: Message): void {
  if (message.plural || comments.some(({ text }) => text.startsWith('#|'))) return;
  const at = file.offsetOf(...statements[0].start);
  file.replace(at, at, (translations) => {
    const { nearMatch, content } = translations.get(message) ?? {};
    return nearMatch && content && `#| msgid ${quote(nearMatch.source)}${file.lineEnd}`;
  });
}

function writeEntry(file: ResourceFile, entry: PoEntry, messages: Message[]): void {
  const textOf = (message: Message, translations: Translations): string =>
    writeContent(translations.get(message)?.content ?? message.target ?? []);
  const isDrafted = (translations: Translations): boolean => messages.some((each) => translations.get(each)?.content);
  const notesOn = (message: Message, translations: Translations): string[] => {
    const translation = translations.get(message) ?? {};
    const { problems = [] } = translation;
    const earlier = writeContent(message.target ?? []);
    const isReplaced = earlier !== '' && earlier !== textOf(message, translations);
    const notes = [...matchNote(translation), ...problems].map(
      (problem) => `genrewise: ${problem.replace(/\s+/g, ' ')}`,
    );
    return isReplaced ? [`Earlier translation: ${quote(earlier)}`, ...notes] : notes;
  };
  annotate(
    file,
    entry,
    (translations) => [...new Set(messages.flatMap((each) => notesOn(each, translations)))],
    isDrafted,
  );
  writePrevious(file, entry, messages[0]);
  replaceStrings(file, entry, (translations) =>
    isDrafted(translations)
      ? messages.flatMap((each) =>
          statement(each.plural ? `msgstr[${each.plural.form}]` : 'msgstr', textOf(each, translations)),
        )
      : undefined,
  );
}

/** Fills in what a template leaves open, and states the encoding of the result. */
function completeHeader(file: ResourceFile, entries: PoEntry[]): PoHeader {
  const entry = entries.find(isHeader);
  const [text, place] = [entry?.translations[0] ?? '', { file: file.path, line: entry?.line }];
  const header = parseHeader(text, place);
  file.declare({ from: header.from, to: header.to });
  if (!file.translating) return header;
  const { to } = file.translating;
  const hasPlurals = entries.some((each) => each.pluralId !== undefined && needsWork(each));
  const fields = new Map<string, string>();
  if (header.to === undefined) fields.set('Language', to.replaceAll('-', '_'));
  if (!/charset=utf-?8/i.test(text)) fields.set('Content-Type', 'text/plain; charset=UTF-8');
  if (hasPlurals && header.formCount === undefined) fields.set('Plural-Forms', pluralFormsFor(to, place));
  if (fields.size === 0) return header;
  const completed = withFields(text, fields);
  if (entry) replaceStrings(file, entry, () => statement('msgstr', completed));
  else file.replace(0, 0, ['msgid ""', ...statement('msgstr', completed), '', ''].join(file.lineEnd));
  return parseHeader(completed, place);
}

export async function parsePo(file: ResourceFile): Promise<void> {
  const entries = await collect(readPoEntries(file.input));
  const header = completeHeader(file, entries);
  file.findFaults = () => faultsOfCatalogue(entries, header);
  for (const entry of entries) {
    if (entry.id === '' || (file.translating && !needsWork(entry))) continue;
    // A template has two forms, however few the language needs.
    const messages = messagesOf(entry, header).filter(
      ({ target }, form) => target || form < (header.formCount ?? Infinity),
    );
    for (const message of messages) file.add(message);
    if (messages.some(isOpen)) writeEntry(file, entry, messages);
  }
}
