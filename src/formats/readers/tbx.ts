import type { Input } from '../input.js';
import { flatten } from '../spacing.js';
import { DEPRECATED, PREFERRED } from '../term-status.js';
import type { Unit, Variant } from '../types.js';
import { attribute, descendants, readXmlRecords, textOf, type XmlElement } from './xml.js';

// TBX 2 has termEntry, langSet and tig or ntig; TBX 3 has conceptEntry, langSec and termSec.
const SHAPE = { roots: ['tbx', 'martif'], records: ['termentry', 'conceptentry'] };
const STATUS = /^(?:administrativestatus|normativeauthorization|usagestatus|termstatus|status)$/i;

function statusOf(term: XmlElement): string {
  const notes = descendants(term, 'termnote', 'descrip', 'admin', 'administrativestatus', 'usagestatus', 'termstatus');
  const statuses = notes.map((note) => {
    const [type, text] = [attribute(note, 'type') ?? note.name, flatten(textOf(note))];
    // Phrase has a note of its own for each status: `<termNote type="forbidden">true`.
    return STATUS.test(type) ? text : /^true$/i.test(text) ? type : '';
  });
  return statuses.join(' ');
}

/** The terms of one language, preferred ones first, leaving out those that must not be used. */
function termsOf(section: XmlElement): Variant[] {
  const language = attribute(section, 'xml:lang') ?? attribute(section, 'lang');
  const rank = (term: XmlElement): number => (PREFERRED.test(statusOf(term)) ? 0 : 1);
  return descendants(section, 'tig', 'ntig', 'termsec')
    .filter((term) => !DEPRECATED.test(statusOf(term)))
    .sort((a, b) => rank(a) - rank(b))
    .flatMap((term) => descendants(term, 'term'))
    .map((term) => ({ text: flatten(textOf(term)), language }));
}

export async function* readTbx(input: Input): AsyncGenerator<Unit[]> {
  for await (const entries of readXmlRecords(input, SHAPE)) {
    yield entries.map((entry) => ({
      variants: descendants(entry, 'langset', 'langsec').flatMap(termsOf),
      line: entry.line,
    }));
  }
}
