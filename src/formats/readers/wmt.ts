import type { Input } from '../input.js';
import { flatten } from '../spacing.js';
import type { Unit } from '../types.js';
import { attribute, childElements, descendants, readXmlRecords, textOf, type XmlElement } from './xml.js';

/** Joins the source and references by segment id. Systems' outputs are not references. */
function unitsOf(element: XmlElement): Unit[] {
  const [document, genre] = [attribute(element, 'id'), attribute(element, 'domain')];
  const units = new Map<string, Unit>();
  for (const side of [...childElements(element, 'src'), ...childElements(element, 'ref')]) {
    const language = attribute(side, 'lang') ?? attribute(side, 'language');
    const role = side.name === 'src' ? 'source' : 'target';
    const repeats = new Map<string, number>();
    for (const segment of descendants(side, 'seg')) {
      // Ids may be absent, or start again in each paragraph.
      const id = attribute(segment, 'id') ?? '';
      repeats.set(id, (repeats.get(id) ?? 0) + 1);
      const key = `${repeats.get(id)} ${id}`;
      const unit = units.get(key) ?? { variants: [], line: segment.line, document, genre };
      const text = flatten(textOf(segment));
      if (text !== '' || role === 'source') unit.variants.push({ text, language, role });
      units.set(key, unit);
    }
  }
  return [...units.values()];
}

export async function* readWmt(input: Input): AsyncGenerator<Unit[]> {
  for await (const documents of readXmlRecords(input, { roots: ['dataset'], records: ['doc'] })) {
    yield documents.filter((document) => attribute(document, 'testsuite') === undefined).flatMap(unitsOf);
  }
}
