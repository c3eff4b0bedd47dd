import { primaryLanguage } from '../../text/language.js';
import { COUNTS, pluralCategories } from '../../text/segments/plurals.js';
import {
  type Content,
  compact,
  type PluralForm,
  type SegmentState,
  writeContent,
} from '../../text/segments/segment.js';
import { messageSyntax } from '../../text/segments/syntax.js';
import { attribute, childElements, descendants, readXmlRecords, type XmlElement } from '../readers/xml.js';
import { declareUtf8, elementWith, openingTag, startOf, withAttributes } from '../readers/xml-source.js';
import { escapeXml } from '../xml-escape.js';
import type { ResourceFile } from './file.js';
import { isOpen, type Message } from './message.js';

const SHAPE = { roots: ['ts'], records: ['context', 'message'] };
const SYNTAX = messageSyntax('qt');
/** A count for each of Qt's forms, where they are not Unicode's. */
const QT_COUNTS: Partial<Record<string, number[]>> = {
  ...Object.fromEntries(['fa', 'hu', 'om', 'tr', 'tt'].map((language) => [language, [1]])),
  br: [1, 2],
  cy: [0, 1, 2, 6, 7],
  ga: [1, 2, 3],
  he: [1, 2],
  lv: [1, 2, 0],
  mi: [1, 2, 3],
  mk: [1, 2, 3],
  mt: [1, 2, 11, 20],
};

/** `written` is the number of forms that the file has made room for. */
function numerusForms(language: string, written: number): PluralForm[] {
  const unicode = pluralCategories(language).flatMap(({ count }) => (COUNTS.includes(count) ? count : []));
  const counts = QT_COUNTS[primaryLanguage(language)] ?? unicode;
  return Array.from({ length: Math.max(counts.length, written, 1) }, (_, at) => ({
    form: `${at}`,
    count: counts[at] ?? at + 1,
  }));
}

/** Of several length variants, the first is the full one. */
function textOf(element?: XmlElement): string {
  const [variant] = element ? childElements(element, 'lengthvariant') : [];
  const parts = ((variant ?? element)?.children ?? []).map((node) =>
    typeof node === 'string' ? node : String.fromCharCode(Number(`0${attribute(node, 'value')}`)),
  );
  return parts.join('');
}

const written = (content: Content): string =>
  writeContent(content)
    .split(/([^\P{Cc}\t\n])/u)
    .map((part, at) => (at % 2 ? `<byte value="x${part.charCodeAt(0).toString(16)}"/>` : escapeXml(part)))
    .join('');

function addMessage(file: ResourceFile, element: XmlElement, context: string): void {
  const [[source], [comment], [translation]] = ['source', 'comment', 'translation'].map((name) =>
    childElements(element, name),
  );
  const type = translation && attribute(translation, 'type');
  if (textOf(source) === '' || type === 'vanished' || type === 'obsolete') return;
  const isNumerus = attribute(element, 'numerus') === 'yes';
  const holders = isNumerus && translation ? childElements(translation, 'numerusform') : [translation];
  const targets = holders.map(textOf);
  const room = file.declared.to || targets.some(Boolean) ? holders.length : 0;
  const forms = isNumerus ? numerusForms(file.declared.to ?? file.translating?.to ?? '', room) : [undefined];
  const stateOf = (target?: string): SegmentState => (target ? (type === 'unfinished' ? 'draft' : 'final') : 'new');
  const messages = forms.map(
    (plural, at): Message =>
      file.add({
        key: attribute(element, 'id'),
        context: [context, textOf(comment)].filter(Boolean).join('|'),
        source: [textOf(source)],
        target: compact([targets[at] ?? '']),
        plural,
        state: stateOf(targets[at]),
        syntax: SYNTAX,
        line: element.line,
      }),
  );
  if (!messages.some(isOpen)) return;

  const { end } = translation ?? comment ?? source;
  const space = file.spaceBefore(startOf(file.text, source));
  const opening = translation ? openingTag(file.text, translation).replace(/\svariants="yes"/, '') : '<translation>';
  file.replace(translation ? startOf(file.text, translation) : end, end, (translations) => {
    if (!messages.some((message) => translations.get(message)?.content)) return undefined;
    const texts = messages.map((message) => written(translations.get(message)?.content ?? message.target ?? []));
    const inner = isNumerus
      ? texts.map((text) => `${space}${space && '    '}<numerusform>${text}</numerusform>`).join('') + space
      : texts[0];
    return (translation ? '' : space) + elementWith(withAttributes(opening, { type: 'unfinished' }), inner);
  });
}

function declareLanguages(file: ResourceFile, root: XmlElement): void {
  const [from, to] = [attribute(root, 'sourcelanguage'), attribute(root, 'language')];
  file.declare({ from, to }, root.line);
  if (to !== undefined || !file.translating) return;
  const language = file.translating.to.replaceAll('-', '_');
  file.replace(startOf(file.text, root), root.contentStart, withAttributes(openingTag(file.text, root), { language }));
}

export async function parseQt(file: ResourceFile): Promise<void> {
  declareUtf8(file);
  let root: XmlElement | undefined;
  for await (const records of readXmlRecords(file.input, SHAPE)) {
    for (const record of records) {
      if (root === undefined) {
        root = record.parent as XmlElement;
        declareLanguages(file, root);
      }
      const context = textOf(childElements(record, 'name')[0]);
      for (const message of record.name === 'message' ? [record] : descendants(record, 'message'))
        addMessage(file, message, context);
    }
  }
}
