import { type Format, type Input, wholeText } from '../input.js';
import type { LanguagePair, Unit } from '../types.js';
import { ResourceFile, type ResourceParser } from './file.js';
import { unitOf } from './message.js';

interface ResourceFormat {
  load(): Promise<ResourceParser>;
  /** It holds each translation beside its source. Otherwise a translation is a second file. */
  isBilingual?: boolean;
}

/** The formats that are translated in place. To add one, write its parser, list it here, and name it in `input.ts`. */
export const RESOURCE_FORMATS: Partial<Record<Format, ResourceFormat>> = {
  xliff: { load: async () => (await import('./xliff.js')).parseXliff, isBilingual: true },
  po: { load: async () => (await import('./po.js')).parsePo, isBilingual: true },
  srt: { load: async () => (await import('./srt.js')).parseSrt },
};

/** Holds and parses an input in one of those formats. */
export async function openResource(input: Input, translating?: Required<LanguagePair>): Promise<ResourceFile> {
  const parse = await (RESOURCE_FORMATS[input.format] as ResourceFormat).load();
  const file = new ResourceFile(input.path, await wholeText(input), translating);
  await parse(file);
  return file;
}

/** The corpus reader of any such format that has none of its own. */
export async function* readResource(input: Input): AsyncGenerator<Unit[]> {
  const { messages, declared } = await openResource(input);
  yield messages.map((message) => unitOf(message, RESOURCE_FORMATS[input.format]?.isBilingual ? declared : undefined));
}
