// Strings are read as `aapt2` reads them: white space collapses outside double quotes, and backslashes escape.
import { isPluralCategory } from '../../../text/segments/plurals.js';
import { type Content, compact, textOfContent, writeContent } from '../../../text/segments/segment.js';
import { MESSAGE } from '../../../text/segments/syntax.js';
import {
  attribute,
  childElements,
  inheritedAttribute,
  readXmlRecords,
  textOf,
  type XmlElement,
} from '../../readers/xml.js';
import {
  closingTag,
  contentEndOf,
  declareUtf8,
  openingTag,
  outerText,
  startOf,
  withAttributes,
} from '../../readers/xml-source.js';
import { escapeXml } from '../../xml-escape.js';
import type { ResourceFile, Value } from '../file.js';
import { printfSyntax } from './directives.js';
import { escaped, unescaped } from './escapes.js';
import { addPlural, type PluralEntry } from './plurals.js';

const SHAPE = { roots: ['resources'], records: ['string', 'string-array', 'plurals'] };
const REFERENCE = /^\s*[@?]/;
const RESERVED = /^[@?]|[\\'"\p{Cc}\p{Cs}\ufffe\uffff]|[^\S \u00a0]|(?<= ) /gu;

function decoded(written: string): string {
  let isQuoted = false;
  return written.replace(/\\(u[\da-fA-F]{4}|.?)|"|[ \t\n\r]+/gs, (found, sequence?: string) => {
    if (sequence !== undefined) return sequence === 'r' ? sequence : unescaped(sequence);
    if (found !== '"') return isQuoted ? found : ' ';
    isQuoted = !isQuoted;
    return '';
  });
}

function contentOf(text: string, { children }: XmlElement, isWhole?: boolean): Content {
  // CDATA comes as a piece of its own, and quotes may span it.
  const nodes = compact(children as Content) as XmlElement['children'];
  return nodes.flatMap((node, at): Content => {
    if (typeof node === 'string') {
      const lead = isWhole && at === 0 ? node.replace(/^[ \t\n\r]+/, '') : node;
      return [decoded(isWhole && at === nodes.length - 1 ? lead.replace(/(?<![ \t\n\r\\])[ \t\n\r]+$/, '') : lead)];
    }
    if (node.name === 'g')
      return [{ kind: 'argument', id: textOf(node).trim(), raw: outerText(text, node), text: textOf(node) }];
    if (node.children.length === 0) return [{ kind: 'standalone', id: node.name, raw: outerText(text, node) }];
    const id = [node.name, ...Object.values(node.attributes)].join(' ');
    return [
      { kind: 'start', id, raw: openingTag(text, node) },
      ...contentOf(text, node),
      { kind: 'end', id, raw: closingTag(text, node) },
    ];
  });
}

function written(content: Content, isCdata: boolean): string {
  const xml = writeContent(content, (text) => {
    const plain = text.replace(RESERVED, (found) => escaped(found));
    return isCdata ? `<![CDATA[${plain.replaceAll(']]>', ']]]]><![CDATA[>')}]]>` : escapeXml(plain);
  });
  return xml.replace(/(?<=^(?:<!\[CDATA\[)?) | (?=(?:\]\]>)?$)/g, escaped(' '));
}

function stringOf({ text }: ResourceFile, element: XmlElement, key: string): Value {
  const [start, end] = [element.contentStart, contentEndOf(text, element)];
  const source = compact(contentOf(text, element, true));
  const isFormatted = inheritedAttribute(element, 'formatted') !== 'false';
  const isCdata = text.slice(start, end).includes('<![CDATA[');
  return {
    key,
    start,
    end,
    source,
    syntax: isFormatted ? printfSyntax(textOfContent(source), 'java-printf') : MESSAGE,
    write: (content) => written(content, isCdata),
  };
}

function addPlurals(file: ResourceFile, items: XmlElement[], key: string): void {
  const entries = items.map((item, at): PluralEntry => {
    const [start, form] = [startOf(file.text, item), attribute(item, 'quantity') ?? ''];
    if (!isPluralCategory(form)) file.fail(`"${form}" is not a quantity`, start);
    const heading = (quantity: string): string => withAttributes(openingTag(file.text, item), { quantity });
    return { form, start, end: item.end, previousEnd: items[at - 1]?.end, value: stringOf(file, item, key), heading };
  });
  addPlural(file, { entries, separator: file.spaceBefore(entries[0].start) });
}

const isText = (element: XmlElement): boolean =>
  inheritedAttribute(element, 'translatable') !== 'false' &&
  element.children.length > 0 &&
  !REFERENCE.test(textOf(element));

export async function parseAndroid(file: ResourceFile): Promise<void> {
  declareUtf8(file);
  for await (const elements of readXmlRecords(file.input, SHAPE)) {
    for (const element of elements) {
      const [name, product] = [attribute(element, 'name') ?? '', attribute(element, 'product')];
      const key = product ? `${name}@${product}` : name;
      const items = element.name === 'string' ? [element] : childElements(element, 'item');
      if (element.name === 'plurals' && items.length > 0 && items.every(isText))
        addPlurals(file, items, `plurals/${key}`);
      else {
        for (const [at, item] of items.entries()) {
          if (isText(item)) file.addAt(stringOf(file, item, item === element ? key : `${key}[${at}]`));
        }
      }
    }
  }
}
