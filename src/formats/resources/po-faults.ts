// What `msgfmt -c` holds against a catalogue, beyond what is wrong with a single translation.
import { normalizeEncoding } from '@exodus/bytes/encoding-lite.js';
import { isHeader, type PoEntry, type PoHeader } from '../readers/po.js';
import type { FileFault } from './file.js';

/** The fields of a header, each with the value that a template gives it. */
const FIELDS: Record<string, string | undefined> = {
  'Project-Id-Version': 'PACKAGE VERSION',
  'PO-Revision-Date': 'YEAR-MO-DA',
  'Last-Translator': 'FULL NAME',
  'Language-Team': 'LANGUAGE',
  'MIME-Version': undefined,
  'Content-Type': 'text/plain; charset=CHARSET',
  'Content-Transfer-Encoding': 'ENCODING',
  Language: undefined,
};
const TRIED_COUNTS = 1000;
const VALID_ESCAPE = /\\(?:[ntrabfv\\"0-7]|x[\da-fA-F])/g;

const fatal = (kind: FileFault['kind'], line: number, message: string): FileFault => ({
  kind,
  isFatal: true,
  line,
  message,
});

const isCompiled = ({ translations, flags }: PoEntry): boolean => translations[0] !== '' && !flags.includes('fuzzy');

function* fieldFaults({ translations: [text], line }: PoEntry): Generator<FileFault> {
  const doubtful = (message: string): FileFault => ({ kind: 'header', isFatal: false, line, message });
  const unfilled = Object.entries(FIELDS).flatMap(([name, initial]) => {
    const value = new RegExp(`^${name}:(.*)`, 'm').exec(text)?.[1].trim();
    return !value || (initial && value.startsWith(initial)) ? name : [];
  });
  if (unfilled.length > 0) yield doubtful(`the header does not fill in ${unfilled.join(', ')}`);
  const charset = /charset=(\S+)/.exec(text)?.[1] ?? '';
  if (!unfilled.includes('Content-Type') && !normalizeEncoding(charset)) {
    yield doubtful('the header names no known charset');
  }
}

function* formulaFaults(entry: PoEntry, { formCount, formOf }: PoHeader, isNeeded: boolean): Generator<FileFault> {
  const fault = (message: string): FileFault => fatal('plural', entry.line, message);
  if (formCount === undefined) {
    const isAttempted = /nplurals=/.test(entry.translations[0]) && /\bplural=/.test(entry.translations[0]);
    if (isNeeded || isAttempted) yield fault('the header needs “Plural-Forms: nplurals=NUMBER; plural=FORMULA;”');
    return;
  }
  for (let count = 0; count <= TRIED_COUNTS; count++) {
    const form = formOf(count);
    if (form >= 0 && form < formCount) continue;
    const outcome = Number.isFinite(form) ? `gives form ${form}, but nplurals is ${formCount}` : 'divides by zero';
    yield fault(`for n = ${count} the formula in Plural-Forms ${outcome}`);
    return;
  }
}

function* pluralFaults(entry: PoEntry, { formCount }: PoHeader): Generator<FileFault> {
  const { id, pluralId = '', statements, translations, line } = entry;
  if (statements.slice(-translations.length).some(({ keyword }, form) => keyword !== `msgstr[${form}]`)) {
    yield fatal('plural', line, 'the plural forms are not numbered 0, 1, 2 and so on');
  }
  if (!isCompiled(entry)) return;
  if (formCount !== undefined && translations.length !== formCount) {
    yield fatal('plural', line, `plural forms: ${translations.length} here, but nplurals is ${formCount}`);
  }
  if (id.startsWith('\n') !== pluralId.startsWith('\n') || id.endsWith('\n') !== pluralId.endsWith('\n')) {
    yield fatal('newline', line, 'only one of msgid and msgid_plural begins or ends with a line break');
  }
}

export function faultsOfCatalogue(entries: PoEntry[], header: PoHeader): FileFault[] {
  const head = entries.find(isHeader);
  const hasPlurals = entries.some((entry) => entry.pluralId !== undefined && isCompiled(entry));
  const faults = head?.translations[0]
    ? [...fieldFaults(head), ...formulaFaults(head, header, hasPlurals)]
    : [fatal('header', 1, 'the file has no header')];
  const firstLines = new Map<string, number>();
  for (const entry of entries) {
    const { context, id, pluralId, statements, line } = entry;
    const key = context === undefined ? id : `${context}\x04${id}`;
    if (firstLines.has(key)) faults.push(fatal('duplicate', line, `repeats the entry of line ${firstLines.get(key)}`));
    else firstLines.set(key, line);
    if (statements.some(({ quoted }) => quoted.includes('\\') && quoted.replace(VALID_ESCAPE, '').includes('\\'))) {
      faults.push(fatal('syntax', line, 'a backslash starts no valid escape'));
    }
    if (pluralId !== undefined) faults.push(...pluralFaults(entry, header));
  }
  return faults;
}
