// Trados, memoQ and Phrase keep the status of a segment in attributes of their own.
import { type Content, compact } from '../../text/segments/segment.js';
import { matchPercent, type Translation } from '../resources/message.js';
import { escapeXml } from '../xml-escape.js';
import { attribute, descendants, inheritedAttribute, type XmlElement } from './xml.js';

export interface XliffTool {
  /** The attribute that declares its namespace, and how the value starts. */
  namespace: [attribute: string, start: string];
  /** The elements that hold the status of a unit's sentences, by `mid`. Without this, the unit holds it. */
  statuses?(unit: XmlElement): Map<string | undefined, XmlElement>;
  isLocked(status: XmlElement): boolean;
  /** Whether the target is a suggestion that nobody has confirmed. */
  isDraft(status: XmlElement): boolean;
  /** The attributes that mark a new draft. */
  marks(translation: Translation): Record<string, string>;
  /** Finds the codes that it writes as text. */
  withCodes?(content: Content): Content;
}

const has = (element: XmlElement, name: string, values: RegExp): boolean => values.test(attribute(element, name) ?? '');
const isMatch = ({ origin }: Translation): boolean => origin === 'memory' || origin === 'repaired';
const percent = (translation: Translation): string => String(matchPercent(translation));

const TRADOS: XliffTool = {
  namespace: ['xmlns:sdl', 'http://sdl.com/'],
  // A segment that was split has a space in its id, which `mid` escapes.
  statuses: (unit) =>
    new Map(descendants(unit, 'seg').map((status) => [attribute(status, 'id')?.replace(' ', '_x0020_'), status])),
  isLocked: (status) => has(status, 'locked', /^true$/),
  isDraft: (status) =>
    has(status, 'conf', /^Rejected/) ||
    (has(status, 'conf', /^(?:Draft)?$/) && has(status, 'origin', /^(?:n?mt|tm|source)$/)),
  marks: (translation): Record<string, string> =>
    isMatch(translation)
      ? { conf: 'Draft', origin: 'tm', percent: percent(translation) }
      : { conf: 'Draft', origin: 'mt' },
};

const MEMOQ: XliffTool = {
  namespace: ['xmlns:mq', 'MQXliff'],
  isLocked: (unit) => has(unit, 'mq:locked', /^(?:locked|true)$/),
  isDraft: (unit) => has(unit, 'mq:status', /^(?:MachineTranslated|PreTranslated|AssembledFromFragments|Rejected)$/i),
  marks: (translation): Record<string, string> =>
    isMatch(translation)
      ? { 'mq:status': 'PreTranslated', 'mq:percent': percent(translation) }
      : { 'mq:status': 'MachineTranslated' },
};

/** `{1>` and `<1}` are a pair, as are `{b>` and `<b}`. `{2}` stands alone. */
const PHRASE_CODE = /(\{[\w^]{1,6}>|<[\w^]{1,6}\}|\{(?:\d{1,6}|j)\})/;

function phraseCodes(text: string): Content {
  return text.split(PHRASE_CODE).map((part, at) => {
    if (at % 2 === 0) return part;
    const kind = part.endsWith('>') ? 'start' : part.startsWith('<') ? 'end' : 'standalone';
    return { kind, id: part.slice(1, -1), raw: escapeXml(part) };
  });
}

const PHRASE: XliffTool = {
  namespace: ['xmlns:m', 'http://www.memsource.com/'],
  isLocked: (unit) => has(unit, 'm:locked', /^true$/),
  isDraft: (unit) => has(unit, 'm:confirmed', /^0$/) && has(unit, 'm:trans-origin', /^(?:mt|tm|nt)$/),
  marks: (translation) => ({ 'm:confirmed': '0', 'm:trans-origin': isMatch(translation) ? 'tm' : 'mt' }),
  withCodes: (content) => compact(content.flatMap((part) => (typeof part === 'string' ? phraseCodes(part) : part))),
};

export const toolOf = (unit: XmlElement): XliffTool | undefined =>
  [TRADOS, MEMOQ, PHRASE].find(({ namespace: [name, start] }) => inheritedAttribute(unit, name)?.startsWith(start));
