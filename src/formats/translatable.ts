import { stat } from 'node:fs/promises';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { readBytes, readText } from '../core/read.js';
import { parseSegment } from '../text/segments/parse.js';
import type { Segment } from '../text/segments/segment.js';
import { extensionOf, formatByName, openInput } from './input.js';
import { openResource, RESOURCE_FORMATS } from './resources/formats.js';
import { isOpen, labelsOf, type Translation } from './resources/message.js';
import type { CorpusOptions } from './types.js';

export interface Translatable {
  /** What still needs translating, in file order. */
  segments: (Segment & { document: string; line: number })[];
  /** The whole file with one translation for each segment, to be saved as UTF-8. */
  render(translations: Translation[]): string;
}

async function hasByteOrderMark(path: string): Promise<boolean> {
  // A pipe cannot be read twice.
  if (!(await stat(path).catch(() => undefined))?.isFile()) return false;
  for await (const bytes of readBytes(path)) return getBOMEncoding(bytes) !== null;
  return false;
}

/** Opens a resource file to be translated in place. Undefined for any other file. */
export async function openTranslatable(
  path: string,
  options: CorpusOptions & { from: string; to: string },
): Promise<Translatable | undefined> {
  if (formatByName(path) === undefined && extensionOf(path) !== 'xml') return undefined;
  const input = await openInput(path, options);
  if (RESOURCE_FORMATS[input.format] === undefined) return undefined;
  // A file that was told by its content has been cut into lines, which loses their ends.
  const file = await openResource(formatByName(path) ? input : { ...input, text: readText(path, options) }, options);
  const mark = (await hasByteOrderMark(path)) ? '\uFEFF' : '';
  const open = file.messages.filter(isOpen);
  return {
    segments: open.map(({ source, syntax, document = path, line, ...labels }) => ({
      ...parseSegment(source, syntax, { into: options.to }),
      ...labelsOf(labels),
      document,
      line,
    })),
    render: (translations) => mark + file.render(new Map(open.map((message, at) => [message, translations[at]]))),
  };
}
