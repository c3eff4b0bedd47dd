import { parseSegment } from '../text/segments/parse.js';
import type { Segment } from '../text/segments/segment.js';
import { hasByteOrderMark } from './encoding.js';
import type { ResourceFile } from './resources/file.js';
import { openResource, openResourceInput } from './resources/formats.js';
import { isOpen, labelsOf, type Translation } from './resources/message.js';
import type { CorpusOptions } from './types.js';

export interface Translatable {
  /** What still needs translating, in file order. */
  segments: (Segment & { document: string; line: number })[];
  /** The whole file with one translation for each segment, to be saved as UTF-8. */
  render(translations: Translation[]): string;
}

/** `mark` goes before the text that is written. */
export function translatableOf(file: ResourceFile, into: string, mark: string = ''): Translatable {
  const open = file.messages.filter(isOpen);
  return {
    segments: open.map(({ source, syntax, document = file.path, line, ...labels }) => ({
      ...parseSegment(source, syntax, { into }),
      ...labelsOf(labels),
      document,
      line,
    })),
    render: (translations) => mark + file.render(new Map(open.map((message, at) => [message, translations[at]]))),
  };
}

/** Opens a resource file to be translated in place. Undefined for any other file. */
export async function openTranslatable(
  path: string,
  options: CorpusOptions & { from: string; to: string },
): Promise<Translatable | undefined> {
  const input = await openResourceInput(path, options);
  if (input === undefined) return undefined;
  const file = await openResource(input, options);
  const mark = (await hasByteOrderMark(path)) ? '\uFEFF' : '';
  return translatableOf(file, options.to, mark);
}
