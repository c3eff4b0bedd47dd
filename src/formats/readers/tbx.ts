import type { Input } from '../input.js';
import { languageMatch } from '../languages.js';
import { flatten } from '../spacing.js';
import { DEPRECATED, PREFERRED, statusOfNote, UNTRANSLATED } from '../term-status.js';
import type { ReaderOptions, Unit, Variant } from '../types.js';
import { attribute, descendants, readXmlRecords, textOf, type XmlElement } from './xml.js';

// TBX 2 has termEntry, langSet and tig or ntig; TBX 3 has conceptEntry, langSec and termSec.
const SHAPE = { roots: ['tbx', 'martif'], records: ['termentry', 'conceptentry'] };
const STATUS = /^(?:administrativestatus|normativeauthorization|usagestatus|termstatus|status)$/i;
const NOTES = ['termnote', 'descrip', 'admin', 'administrativestatus', 'usagestatus', 'termstatus'];

function statusIn(notes: XmlElement[]): string {
  const statuses = notes.map((note) => {
    const [type, text] = [attribute(note, 'type') ?? note.name, flatten(textOf(note))];
    // Phrase has a note of its own for each status: `<termNote type="forbidden">true`.
    return STATUS.test(type) ? text : statusOfNote(type, text);
  });
  return statuses.join(' ');
}

/** The terms of one language, preferred ones first. `shared` is what their entry says of them all. */
function termsOf(section: XmlElement, shared: string): Variant[] {
  const language = attribute(section, 'xml:lang') ?? attribute(section, 'lang');
  const rank = ({ status = '' }: Variant): number => (DEPRECATED.test(status) ? 2 : PREFERRED.test(status) ? 0 : 1);
  return descendants(section, 'tig', 'ntig', 'termsec')
    .flatMap((group) => {
      const status = `${shared} ${statusIn(descendants(group, ...NOTES))}`;
      return descendants(group, 'term').map((term) => ({ text: flatten(textOf(term)), language, status }));
    })
    .sort((a, b) => rank(a) - rank(b));
}

function variantsOf(entry: XmlElement, { purpose, from, to }: ReaderOptions): Variant[] {
  const parts = descendants(entry, 'langset', 'langsec', ...NOTES);
  const shared = statusIn(parts.filter(({ name }) => NOTES.includes(name)));
  const terms = parts.flatMap((part) => (NOTES.includes(part.name) ? [] : termsOf(part, shared)));
  if (purpose !== 'glossary') return terms.filter(({ status = '' }) => !DEPRECATED.test(status));
  // A term that is forbidden, or not to be translated, needs no counterpart.
  if (!terms.some(({ status = '' }) => DEPRECATED.test(status) || UNTRANSLATED.test(status))) return terms;
  const missing = [from, to].filter((tag) => tag && !terms.some(({ language }) => languageMatch(tag, language) > 0));
  return [...terms, ...missing.map((language) => ({ text: '', language }))];
}

export async function* readTbx(input: Input, options: ReaderOptions): AsyncGenerator<Unit[]> {
  for await (const entries of readXmlRecords(input, SHAPE)) {
    yield entries.map((entry) => ({ variants: variantsOf(entry, options), line: entry.line }));
  }
}
