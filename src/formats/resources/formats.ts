import { extensionOf, type Format, type Input, isStructured, openInput, wholeText } from '../input.js';
import type { CorpusOptions, LanguagePair, ReaderOptions, Unit } from '../types.js';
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
  qt: { load: async () => (await import('./qt.js')).parseQt, isBilingual: true },
  android: { load: async () => (await import('./keyed/android.js')).parseAndroid },
  fluent: { load: async () => (await import('./keyed/fluent.js')).parseFluent },
  messages: { load: async () => (await import('./keyed/json.js')).parseJson },
  properties: { load: async () => (await import('./keyed/properties.js')).parseProperties },
  strings: { load: async () => (await import('./keyed/strings.js')).parseStrings },
  yaml: { load: async () => (await import('./keyed/yaml.js')).parseYaml },
  html: { load: async () => (await import('./prose/html.js')).parseHtml },
  markdown: { load: async () => (await import('./prose/markdown.js')).parseMarkdown },
  srt: { load: async () => (await import('./subtitles/srt.js')).parseSrt },
  vtt: { load: async () => (await import('./subtitles/vtt.js')).parseVtt },
};

export const isMonolingual = ({ format }: Input): boolean =>
  format in RESOURCE_FORMATS && !RESOURCE_FORMATS[format]?.isBilingual;

/** Opens a file that is in one of those formats. A `.json` file is, unless it holds a corpus or documents. */
export async function openResourceInput(path: string, options: CorpusOptions): Promise<Input | undefined> {
  if (!(await isStructured(path))) return undefined;
  const opened = await openInput(path, options);
  const input =
    extensionOf(path) === 'json' ? await (await import('./keyed/json.js')).withJsonKind(opened, options) : opened;
  if (RESOURCE_FORMATS[input.format]) return input;
  await input.close?.();
  return undefined;
}

/** Holds and parses such an input, to translate it between two languages or to read it as being in one. */
export async function openResource(input: Input, languages?: Required<LanguagePair> | string): Promise<ResourceFile> {
  const parse = await (RESOURCE_FORMATS[input.format] as ResourceFormat).load();
  const [translating, language] = typeof languages === 'string' ? [undefined, languages] : [languages];
  const text = await wholeText(input);
  // Old Mac programs end lines with CR alone, which would make the file one line.
  const file = new ResourceFile(
    input.path,
    text.includes('\n') ? text : text.replaceAll('\r', '\n'),
    translating,
    language,
  );
  await parse(file);
  return file;
}

/** The corpus reader of any such format that has none of its own. */
export async function* readResource(input: Input, { from }: ReaderOptions): AsyncGenerator<Unit[]> {
  const { messages, declared } = await openResource(input, from);
  yield messages.map((message) => unitOf(message, RESOURCE_FORMATS[input.format]?.isBilingual ? declared : undefined));
}
