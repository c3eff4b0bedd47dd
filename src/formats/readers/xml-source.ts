// Where the parts of an element stand in the text that it was read from.
import type { ResourceFile } from '../resources/file.js';
import { quoteXml } from '../xml-escape.js';
import type { XmlElement } from './xml.js';

// No attribute value may hold a "<", so the last one before an offset starts its tag.
export const startOf = (text: string, { contentStart }: XmlElement): number => text.lastIndexOf('<', contentStart - 1);

export const contentEndOf = (text: string, { contentStart, end }: XmlElement): number =>
  Math.max(contentStart, text.lastIndexOf('<', end - 1));

export const openingTag = (text: string, element: XmlElement): string =>
  text.slice(startOf(text, element), element.contentStart);

export const closingTag = (text: string, element: XmlElement): string =>
  text.slice(contentEndOf(text, element), element.end);

export const outerText = (text: string, element: XmlElement): string => text.slice(startOf(text, element), element.end);

/** An opening tag with these attributes changed or added. */
export function withAttributes(tag: string, values: Record<string, string>): string {
  const missing = new Map(Object.entries(values));
  const changed = tag.replace(/(?<=\s)([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (written, name: string) =>
    missing.delete(name) ? `${name}=${quoteXml(values[name])}` : written,
  );
  const added = [...missing].map(([name, value]) => ` ${name}=${quoteXml(value)}`).join('');
  const end = changed.length - (changed.endsWith('/>') ? 2 : 1);
  return changed.slice(0, end).trimEnd() + added + changed.slice(end);
}

/** A whole element from its opening tag, which may be an empty one, and its new content. */
export const elementWith = (opening: string, content: string): string =>
  `${opening.replace(/\s?\/>$/, '>')}${content}</${/[^\s<>/]+/.exec(opening)?.[0]}>`;

/** Makes the declaration name UTF-8, in which every file is written. */
export function declareUtf8(file: ResourceFile): void {
  const found = /(?<=^\s*<\?xml[^>]{0,99}encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i.exec(file.text.slice(0, 500));
  if (found) file.replace(found.index, found.index + found[0].length, 'UTF-8');
}
