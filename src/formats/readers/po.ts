import { type GetTextTranslation, po } from 'gettext-parser';
import { InputError, type Place } from '../../core/errors.js';
import { withMacLineEnds } from '../batches.js';
import type { Input } from '../input.js';
import { checkLength, MAX_UNIT_LENGTH } from '../limits.js';
import { flatten } from '../spacing.js';
import type { Unit } from '../types.js';
import { parsePluralFormula } from './plural-forms.js';

export interface PoEntry extends GetTextTranslation {
  /** Where `lines`, the entry as written with its comments, begins. */
  line: number;
  lines: string[];
}

export interface PoHeader {
  sourceLanguage?: string;
  language?: string;
  /** Absent in a template. */
  formCount?: number;
  formOf(count: number): number;
}

const MAX_FORMS = 20;
const STATEMENT = /^\s*(msgctxt|msgid|msgid_plural|msgstr(?:\[\d+\])?)?\s*(".*")\s*$/s;
const ENTRY_ORDER = /^(?:msgctxt )?msgid (?:msgstr |msgid_plural (?:msgstr\[\d+\] )+)$/;

const isOneString = (quoted: string): boolean => !/["\\]/.test(quoted.slice(1, -1).replace(/\\./gs, ''));

export const isHeader = ({ msgid, msgctxt }: PoEntry): boolean => msgid === '' && !msgctxt;
export const isFuzzy = ({ comments }: PoEntry): boolean => /\bfuzzy\b/.test(comments?.flag ?? '');

/**
 * Cuts the file into entries and has gettext-parser read each. Given a whole file, it would lose the order and lines
 * of entries, hold them all at once, and pass over a missing quote or msgstr.
 */
export async function* readPoEntries({ path: file, lines }: Pick<Input, 'path' | 'lines'>): AsyncGenerator<PoEntry[]> {
  const entries: PoEntry[] = [];
  let [held, keywords, line, length]: [string[], string, number, number] = [[], '', 0, 0];
  let idLine = 1;
  const finishEntry = (): void => {
    if (!ENTRY_ORDER.test(keywords)) {
      throw new InputError('expected msgid and then msgstr, or msgid_plural and msgstr[0]', { file, line: idLine });
    }
    const statements = held.filter((text) => !/^\s*#(?!,)/.test(text));
    const [[entry]] = Object.values(po.parse(statements.join('\n')).translations).map(Object.values);
    entries.push({ ...entry, line: line - held.length + 1, lines: held });
    [held, keywords, length] = [[], '', 0];
  };
  for await (const batch of lines) {
    for (const text of batch) {
      const isComment = /^\s*(?:#|$)/.test(text);
      const [, keyword, quoted] = (!isComment && STATEMENT.exec(text.trim())) || [];
      if (!isComment && (!quoted || !isOneString(quoted) || (!keyword && keywords === ''))) {
        throw new InputError('expected a comment, or a keyword such as msgid and one quoted string', {
          file,
          line: line + 1,
        });
      }
      const startsEntry = /^\s*#/.test(text) || keyword === 'msgid' || keyword === 'msgctxt';
      if (startsEntry && keywords.includes('msgstr')) finishEntry();
      // Flags above an obsolete entry belong to it, not to the next live one.
      if (/^\s*#~/.test(text) && keywords === '') [held, length] = [[], 0];
      line++;
      if (keyword && keywords === '') idLine = line;
      if (keyword) keywords += `${keyword} `;
      held.push(text);
      length += text.length + 1;
      checkLength('the entry', length, MAX_UNIT_LENGTH, { file, line });
      if (keywords.length > 20 * MAX_FORMS) throw new InputError(`more than ${MAX_FORMS} plural forms`, { file, line });
    }
    yield entries.splice(0);
  }
  if (keywords !== '') finishEntry();
  yield entries;
}

export function parseHeader(text: string, place: Place): PoHeader {
  const field = (name: string): string | undefined =>
    new RegExp(`^${name}:(.*)`, 'im').exec(text)?.[1].trim() || undefined;
  const [, count, formula] = /nplurals\s*=\s*(\d+)\s*;\s*plural\s*=([^;]+)/i.exec(field('Plural-Forms') ?? '') ?? [];
  if (Number(count) > MAX_FORMS || Number(count) === 0)
    throw new InputError(`nplurals must be from 1 to ${MAX_FORMS}`, place);
  return {
    sourceLanguage: field('X-Source-Language'),
    language: field('Language')?.replace(/[@.].*/, ''),
    formCount: count === undefined ? undefined : Number(count),
    formOf: parsePluralFormula(formula ?? 'n != 1', place),
  };
}

/** A plural entry gives two units: the singular with the form for 1, and the plural with the form for 5. */
function unitsOf(entry: PoEntry, { sourceLanguage, language, formOf }: PoHeader): Unit[] {
  const line = entry.line + entry.lines.findIndex((text) => /^\s*msgid/.test(text));
  const unit = (source: string, target: string = ''): Unit => ({
    variants: [
      { text: flatten(source), language: sourceLanguage, role: 'source' },
      { text: flatten(target), language, role: 'target', isDraft: target === '' || isFuzzy(entry) },
    ],
    line,
  });
  const { msgid, msgid_plural: plural, msgstr } = entry;
  return plural === undefined
    ? [unit(msgid, msgstr[0])]
    : [unit(msgid, msgstr[formOf(1)]), unit(plural, msgstr[formOf(5)])];
}

export async function* readPo(input: Input): AsyncGenerator<Unit[]> {
  let header = parseHeader('', {});
  for await (const entries of readPoEntries({ ...input, lines: withMacLineEnds(input.lines, /^msg/) })) {
    yield entries.flatMap((entry) => {
      if (!isHeader(entry)) return unitsOf(entry, header);
      header = parseHeader(entry.msgstr[0], { file: input.path, line: entry.line });
      return [];
    });
  }
}
