import { writeContent } from '../../text/segments/segment.js';
import { MACHINE_SUBSTATE, segmentsOf, XLIFF_SHAPE, type XliffSegment, type XliffSentence } from '../readers/xliff.js';
import { ancestor, attribute, childElements, readXmlRecords, type XmlElement } from '../readers/xml.js';
import {
  contentEndOf,
  declareUtf8,
  elementWith,
  openingTag,
  outerText,
  startOf,
  withAttributes,
} from '../readers/xml-source.js';
import { escapeXml } from '../xml-escape.js';
import type { ResourceFile, Translations, Writer } from './file.js';
import { isOpen, type Translation } from './message.js';
import { alternativeOf, segmentIdOf, writeMatches } from './xliff-matches.js';

type Attributes = Record<string, string>;

const QUALIFIERS: Partial<Record<string, string>> = { memory: 'exact-match', repaired: 'fuzzy-match' };

const prefixOf = (text: string, element: XmlElement): string =>
  /^<([^\s:>]+:)?/.exec(openingTag(text, element))?.[1] ?? '';

function setAttributes(file: ResourceFile, element: XmlElement, values: Writer<Attributes>): void {
  file.replace(startOf(file.text, element), element.contentStart, (translations) => {
    const changed = values(translations);
    return changed && withAttributes(openingTag(file.text, element), changed);
  });
}

function draftOf({ message }: XliffSentence, translations: Translations): Translation | undefined {
  const translation = translations.get(message);
  return translation?.content && translation;
}

/** The first new translation in a segment, if any. */
const firstDraft = ({ sentences }: XliffSegment, translations: Translations): Translation | undefined =>
  sentences.map((sentence) => draftOf(sentence, translations)).find((draft) => draft !== undefined);

/** Writes `fill` of each element in its place within `frame`, and keeps what lies between them. */
function refilled(text: string, frame: XmlElement, fills: [XmlElement, string][]): string {
  let [result, copied] = ['', frame.contentStart];
  for (const [element, fill] of fills.toSorted(([one], [other]) => one.end - other.end)) {
    result += text.slice(copied, startOf(text, element)) + fill;
    copied = element.end;
  }
  return result + text.slice(copied, contentEndOf(text, frame));
}

/** A target repeats the sentence marks of `seg-source`. It keeps its own if it has them all. */
function targetContent(text: string, segment: XliffSegment, translations: Translations): string {
  const { holder, source, target, sentences } = segment;
  const written = (sentence: XliffSentence): string =>
    writeContent(draftOf(sentence, translations)?.content ?? [], escapeXml);
  if (sentences[0].source === source) return written(sentences[0]);
  const hasOwnMarks = target !== undefined && sentences.every((sentence) => sentence.target);
  const fills = sentences.map((sentence): [XmlElement, string] => {
    const mark = sentence.target ?? sentence.source;
    const isKept = sentence.target && !draftOf(sentence, translations);
    const fill = isKept ? outerText(text, mark) : elementWith(openingTag(text, mark), written(sentence));
    return [hasOwnMarks ? mark : sentence.source, fill];
  });
  return refilled(text, hasOwnMarks ? target : childElements(holder, 'seg-source')[0], fills);
}

const version1State = (draft?: Translation): Attributes =>
  draft
    ? { state: 'needs-review-translation', 'state-qualifier': QUALIFIERS[draft.origin ?? ''] ?? 'mt-suggestion' }
    : { state: 'needs-translation' };

const version2State = (draft?: Translation): Attributes =>
  draft
    ? { state: 'translated', subState: MACHINE_SUBSTATE }
    : { state: 'initial', subState: 'genrewise:not-translated' };

function writeTarget(file: ResourceFile, segment: XliffSegment): void {
  const { text } = file;
  const { holder, source, target, tool } = segment;
  const isVersion2 = holder.name === 'segment';
  if (isVersion2) {
    setAttributes(file, holder, (translations) => ({
      ...(translations.get(segment.sentences[0].message)?.nearMatch && { id: segmentIdOf(segment) }),
      ...version2State(firstDraft(segment, translations)),
    }));
  }
  const space = attribute(source, 'xml:space');
  const opening = target ? openingTag(text, target) : `<${prefixOf(text, source)}target>`;
  const lead = text.slice(holder.contentStart, startOf(text, source));
  const { end } = target ?? childElements(holder, 'seg-source')[0] ?? source;
  file.replace(target ? startOf(text, target) : end, end, (translations) => {
    const draft = firstDraft(segment, translations);
    if (!draft && (isVersion2 || tool)) return undefined;
    // A tool's own status is kept for each sentence, and a state for the whole unit would overrule it.
    const state = isVersion2 || tool?.statuses ? {} : version1State(draft);
    const tag = withAttributes(opening, { ...(space && { 'xml:space': space }), ...state });
    const content =
      !draft && target
        ? text.slice(target.contentStart, contentEndOf(text, target))
        : targetContent(text, segment, translations);
    const alternative = isVersion2 || tool ? '' : alternativeOf(segment, translations, prefixOf(text, source));
    return (target ? '' : lead.slice(lead.trimEnd().length)) + elementWith(tag, content) + alternative;
  });
  for (const [status, sentence] of new Map(
    segment.sentences.map((each) => [isOpen(each.message) && each.status, each]),
  )) {
    if (!status || !tool) continue;
    setAttributes(file, status, (translations) => {
      const draft = draftOf(sentence, translations);
      return draft && tool.marks(draft);
    });
  }
}

export async function parseXliff(file: ResourceFile): Promise<void> {
  declareUtf8(file);
  let labelled: XmlElement | undefined;
  for await (const units of readXmlRecords(file.input, XLIFF_SHAPE)) {
    const segments = units.map((unit) => segmentsOf(unit, file.text));
    for (const [at, unit] of units.entries())
      if (unit.name === 'unit') writeMatches(file, unit, segments[at], prefixOf(file.text, unit));
    for (const segment of segments.flat()) {
      const { holder, sentences, languages } = segment;
      file.declare(languages, holder.line);
      const messages = sentences.map(({ message }) => file.add(message));
      if (!file.translating || !messages.some(isOpen)) continue;
      writeTarget(file, segment);
      const [ownerName, name] = holder.name === 'segment' ? ['xliff', 'trgLang'] : ['file', 'target-language'];
      const [owner, language] = [ancestor(holder, ownerName), file.translating.to.replaceAll('_', '-')];
      if (owner && owner !== labelled && attribute(owner, name.toLowerCase()) === undefined) {
        setAttributes(file, owner, () => ({ [name]: language }));
      }
      labelled = owner;
    }
  }
}
