import type { Input } from '../input.js';
import { languageMatch, SAME_TAG } from '../languages.js';
import { flatten } from '../spacing.js';
import type { Unit, Variant } from '../types.js';
import { attribute, childElements, readXmlRecords, textOf, type XmlElement } from './xml.js';
import { InlineReader } from './xml-inline.js';

function property(unit: XmlElement, names: RegExp): string | undefined {
  const found = childElements(unit, 'prop').find((element) => names.test(attribute(element, 'type') ?? ''));
  return found && flatten(textOf(found));
}

function unitOf(unit: XmlElement, sourceLanguage: string | undefined): Unit {
  const source = attribute(unit, 'srclang') ?? sourceLanguage;
  const variants: Variant[] = [];
  for (const variant of childElements(unit, 'tuv')) {
    const language = attribute(variant, 'xml:lang') ?? attribute(variant, 'lang');
    const role = languageMatch(source, language) === SAME_TAG ? 'source' : undefined;
    for (const segment of childElements(variant, 'seg')) {
      const delivered = textOf(segment);
      const text = flatten(delivered);
      const isPlain = text === delivered && segment.children.every((child) => typeof child === 'string');
      variants.push({ text, content: isPlain ? undefined : new InlineReader().contentOf(segment), language, role });
    }
  }
  const document = property(unit, /^(?:x-)?(?:document|docid|file)$/i);
  return { variants, line: unit.line, document, genre: property(unit, /^(?:x-)?(?:genre|domain)$/i) };
}

export async function* readTmx(input: Input): AsyncGenerator<Unit[]> {
  let sourceLanguage: string | undefined;
  for await (const records of readXmlRecords(input, { roots: ['tmx'], records: ['header', 'tu'] })) {
    const header = records.find(({ name }) => name === 'header');
    if (header) sourceLanguage = attribute(header, 'srclang');
    yield records.filter(({ name }) => name === 'tu').map((unit) => unitOf(unit, sourceLanguage));
  }
}
