import { InputError } from '../core/errors.js';
import { parseSegment } from '../text/segments/parse.js';
import type { Segment } from '../text/segments/segment.js';
import { openInput } from './input.js';
import type { FileFault } from './resources/file.js';
import { isMonolingual, openResource, openResourceInput } from './resources/formats.js';
import { joinByKey } from './resources/join.js';
import { labelsOf, type Message } from './resources/message.js';
import type { CorpusOptions } from './types.js';
import { unequalLengths } from './zip-lines.js';

/** A source and its translation, whose shared codes have the same markers. */
export interface DeliveredSegment {
  source: Segment;
  /** Absent if there is none. */
  target?: Segment;
  /** Of the translation, or else of the source. */
  file: string;
  line: number;
}

export interface Delivery {
  segments: DeliveredSegment[];
  /** Of the file that holds the translations. */
  faults: FileFault[];
}

function delivered(message: Message, file: string): DeliveredSegment {
  const { syntax, line } = message;
  const source = Object.assign(parseSegment(message.source, syntax), labelsOf(message));
  const target = message.target && Object.assign(parseSegment(message.target, syntax, { source }), labelsOf(message));
  return { source, target, file, line };
}

/** Pairs messages in order. Words move between the cues of a sentence, so its first takes the text of all. */
function inSentences(sources: Message[], targets: Message[]): [Message, Message][] {
  let first = 0;
  for (const [at, { isContinuation }] of sources.entries()) {
    if (!isContinuation || targets[at].source.length === 0) first = at;
    else {
      for (const messages of [sources, targets]) {
        const { source, seconds = 0 } = messages[first];
        messages[first].source = [...source, ' ', ...messages[at].source];
        messages[first].seconds = seconds + (messages[at].seconds ?? 0);
        messages[at].source = [];
      }
    }
  }
  return sources.map((source, at) => [{ ...source, seconds: targets[at].seconds }, targets[at]]);
}

/**
 * The segments of a bilingual resource file, or of a resource file and its `translation`. Those two are joined by key, or
 * in order if they have none. Undefined for a file in any other format.
 */
export async function readDelivery(
  path: string,
  translation: string | undefined,
  options: CorpusOptions,
): Promise<Delivery | undefined> {
  const input = await openResourceInput(path, options);
  if (input === undefined) return undefined;
  const isBilingual = !isMonolingual(input);
  if (isBilingual && translation !== undefined) {
    throw new InputError('holds its own translations, so it takes no second file', { file: path });
  }
  const { messages: sources, findFaults } = await openResource(input, options.from);
  if (isBilingual)
    return { segments: sources.map((message) => delivered(message, path)), faults: findFaults?.() ?? [] };
  if (translation === undefined)
    throw new InputError('holds one language only; name its translation too', { file: path });
  const translated = { ...(await openInput(translation, options)), format: input.format };
  const { messages: targets } = await openResource(translated, options.to);
  const hasKeys = sources.some(({ key }) => key !== undefined);
  if (!hasKeys && sources.length !== targets.length) {
    throw unequalLengths([path, translation], [sources.length, targets.length], 'segments');
  }
  const pairs = hasKeys ? joinByKey(sources, targets, (message) => message, options.to) : inSentences(sources, targets);
  const segments = pairs.map(([source, target]) =>
    target
      ? delivered({ ...source, target: target.source, plural: target.plural, line: target.line }, translation)
      : delivered(source, path),
  );
  return { segments, faults: [] };
}
