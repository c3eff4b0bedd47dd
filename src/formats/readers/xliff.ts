import { type Content, type SegmentState, textOfContent } from '../../text/segments/segment.js';
import { MESSAGE } from '../../text/segments/syntax.js';
import type { Input } from '../input.js';
import { lineOf, type Message, unitOf } from '../resources/message.js';
import { isBlank } from '../spacing.js';
import type { LanguagePair, Unit } from '../types.js';
import { toolOf, type XliffTool } from './xliff-tools.js';
import {
  ancestor,
  attribute,
  childElements,
  descendants,
  inheritedAttribute,
  readXmlRecords,
  textOf,
  type XmlElement,
  type XmlShape,
} from './xml.js';
import { InlineReader } from './xml-inline.js';

export const XLIFF_SHAPE: XmlShape = { roots: ['xliff'], records: ['trans-unit', 'unit'] };
export const MACHINE_SUBSTATE = 'genrewise:machine-translated';

const REFLOWED = MESSAGE.filter((grammar) => grammar !== 'breaks');
const SUGGESTED = /^(?:mt-suggestion|leveraged-mt|fuzzy-match|tm-suggestion)$/;

/** One message: a whole source, or a sentence that `seg-source` marks. */
export interface XliffSentence {
  message: Message;
  source: XmlElement;
  target?: XmlElement;
  /** Where a tool keeps its status. */
  status?: XmlElement;
}

/** A `trans-unit` of XLIFF 1.2 or a `segment` of XLIFF 2. */
export interface XliffSegment {
  holder: XmlElement;
  source: XmlElement;
  target?: XmlElement;
  sentences: XliffSentence[];
  languages: LanguagePair;
  tool?: XliffTool;
}

const sentenceMarks = (element?: XmlElement): XmlElement[] =>
  element ? descendants(element, 'mrk').filter((mark) => attribute(mark, 'mtype') === 'seg') : [];

const hasText = (content: Content): boolean => content.some((part) => typeof part === 'string' && part.trim() !== '');

/** Sentences pair by `mid`. A target that has text and no marks translates the unit as a whole. */
function pairSentences({ holder, source, target }: XliffSegment): [XmlElement, XmlElement | undefined][] {
  const [marks, targetMarks] = [sentenceMarks(childElements(holder, 'seg-source')[0]), sentenceMarks(target)];
  if (marks.length === 0 || (target && targetMarks.length === 0 && textOf(target).trim() !== ''))
    return [[source, target]];
  const byId = new Map(targetMarks.map((mark) => [attribute(mark, 'mid'), mark]));
  return marks.map((mark) => [mark, byId.get(attribute(mark, 'mid'))]);
}

/** A target is only a stand-in if it is empty, flagged as still to do, or an untouched copy of the source. */
function stateOf({ holder, target }: XliffSegment, source: Content, translation?: Content): SegmentState {
  const state = (target && attribute(target, 'state')) ?? attribute(holder, 'state') ?? '';
  if (attribute(holder, 'approved') === 'yes' || state === 'final' || state === 'signed-off') return 'final';
  if (translation === undefined || (isBlank(textOfContent(translation)) && !isBlank(textOfContent(source))))
    return source.length > 0 ? 'new' : 'final';
  if (state === 'needs-translation' || (/^(?:new|initial)$/.test(state) && lineOf(translation) === lineOf(source)))
    return 'new';
  const isSuggested =
    state.startsWith('needs-') && SUGGESTED.test((target && attribute(target, 'state-qualifier')) ?? '');
  return isSuggested || (state === 'translated' && attribute(holder, 'substate') === MACHINE_SUBSTATE)
    ? 'draft'
    : 'final';
}

function labelsOfUnit(unit: XmlElement): Pick<Message, 'key' | 'context' | 'maxLength' | 'document'> {
  const file = ancestor(unit, 'file');
  const isContext = (note: XmlElement): boolean =>
    /^(?:meaning|x-gettext-msgctxt)$/.test(
      attribute(note, 'from') ?? attribute(note, 'category') ?? attribute(note, 'context-type') ?? '',
    );
  const context = descendants(unit, 'note', 'context').find(isContext);
  const limit = inheritedAttribute(unit, 'size-unit') === 'char' ? inheritedAttribute(unit, 'maxwidth') : undefined;
  return {
    key: attribute(unit, 'resname') ?? attribute(unit, 'name') ?? attribute(unit, 'id'),
    context: context && textOf(context),
    maxLength: Number(limit) || undefined,
    document: file && (attribute(file, 'original') ?? attribute(file, 'id')),
  };
}

/** With `text`, the whole file, their tags can be written back. */
export function segmentsOf(unit: XmlElement, text?: string): XliffSegment[] {
  const isTranslated = inheritedAttribute(unit, 'translate') !== 'no';
  const tool = toolOf(unit);
  const { key, context, maxLength, document } = labelsOfUnit(unit);
  const statuses = tool?.statuses?.(unit);
  const [sources, targets] = [new InlineReader(text, isTranslated), new InlineReader(text, isTranslated)];
  const read = (reader: InlineReader, element: XmlElement): Content =>
    tool?.withCodes ? tool.withCodes(reader.contentOf(element)) : reader.contentOf(element);

  function sentenceOf(segment: XliffSegment, source: XmlElement, target?: XmlElement): XliffSentence {
    const [content, translation] = [read(sources, source), target && read(targets, target)];
    const status = statuses ? statuses.get(attribute(source, 'mid')) : tool && unit;
    let state = stateOf(segment, content, translation);
    const delivered = state === 'new' ? undefined : translation;
    if (state === 'final' && status && tool?.isDraft(status)) state = 'draft';
    else if (state !== 'draft' && ((status && tool?.isLocked(status)) || (!isTranslated && !hasText(content))))
      state = 'locked';
    const syntax = inheritedAttribute(source, 'xml:space') === 'preserve' ? MESSAGE : REFLOWED;
    const message = {
      source: content,
      target: delivered,
      state,
      syntax,
      line: segment.holder.line,
      key,
      context,
      maxLength,
      document,
    };
    return { message, source, target, status };
  }

  return (unit.name === 'unit' ? childElements(unit, 'segment', 'ignorable') : [unit]).flatMap((holder) => {
    const [[source], [target]] = [childElements(holder, 'source'), childElements(holder, 'target')];
    if (source === undefined) return [];
    const from = inheritedAttribute(unit, 'source-language') ?? inheritedAttribute(unit, 'srclang');
    const to =
      inheritedAttribute(unit, 'target-language') ??
      inheritedAttribute(unit, 'trglang') ??
      (target && attribute(target, 'xml:lang'));
    const segment: XliffSegment = { holder, source, target, sentences: [], languages: { from, to }, tool };
    // What is ignorable is read all the same, since an annotation may start or end in it.
    segment.sentences = pairSentences(segment).map((pair) => sentenceOf(segment, ...pair));
    return holder.name === 'ignorable' ? [] : segment;
  });
}

export async function* readXliff(input: Input): AsyncGenerator<Unit[]> {
  for await (const records of readXmlRecords(input, XLIFF_SHAPE)) {
    const units: Unit[] = [];
    for (const record of records) {
      for (const { sentences, languages } of segmentsOf(record)) {
        for (const { message } of sentences) units.push(unitOf(message, languages));
      }
    }
    yield units;
  }
}
