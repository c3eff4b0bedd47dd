import type { Input } from '../input.js';
import { flatten } from '../spacing.js';
import type { Unit, Variant } from '../types.js';
import {
  ancestor,
  attribute,
  childElements,
  inheritedAttribute,
  readXmlRecords,
  textOf,
  type XmlElement,
  type XmlShape,
} from './xml.js';

export const XLIFF_SHAPE: XmlShape = { roots: ['xliff'], records: ['trans-unit', 'unit'] };
export const MACHINE_SUBSTATE = 'genrewise:machine-translated';

/** A `trans-unit` of XLIFF 1.2 or a `segment` of XLIFF 2. */
export interface XliffSegment {
  holder: XmlElement;
  source: XmlElement;
  target?: XmlElement;
  sourceLanguage?: string;
  targetLanguage?: string;
  document?: string;
}

export function segmentsOf(unit: XmlElement): XliffSegment[] {
  const file = ancestor(unit, 'file');
  const document = file && (attribute(file, 'original') ?? attribute(file, 'id'));
  return (unit.name === 'unit' ? childElements(unit, 'segment') : [unit]).flatMap((holder) => {
    const [[source], [target]] = [childElements(holder, 'source'), childElements(holder, 'target')];
    if (source === undefined) return [];
    const sourceLanguage = inheritedAttribute(unit, 'source-language') ?? inheritedAttribute(unit, 'srclang');
    const targetLanguage =
      inheritedAttribute(unit, 'target-language') ??
      inheritedAttribute(unit, 'trglang') ??
      (target && attribute(target, 'xml:lang'));
    return { holder, source, target, sourceLanguage, targetLanguage, document };
  });
}

/** Whether the target is only a stand-in: empty, flagged as still to do, or an untouched copy of the source. */
export function awaitsTranslation({ holder, source, target }: XliffSegment): boolean {
  if (target === undefined) return true;
  const [sourceText, targetText] = [flatten(textOf(source)), flatten(textOf(target))];
  if (targetText === '') return sourceText !== '';
  const state = attribute(target, 'state') ?? attribute(holder, 'state') ?? '';
  return state === 'needs-translation' || ((state === 'new' || state === 'initial') && targetText === sourceText);
}

function isUnreviewedMachineOutput({ holder, target }: XliffSegment): boolean {
  if (attribute(holder, 'substate') === MACHINE_SUBSTATE) return attribute(holder, 'state') === 'translated';
  return (
    target !== undefined &&
    attribute(target, 'state-qualifier') === 'mt-suggestion' &&
    /^needs-/.test(attribute(target, 'state') ?? '')
  );
}

function unitOf(segment: XliffSegment): Unit {
  const { holder, source, target, document } = segment;
  const isMissing = target === undefined || awaitsTranslation(segment);
  const isDraft = isMissing || isUnreviewedMachineOutput(segment);
  const variants: Variant[] = [
    { text: flatten(textOf(source)), language: segment.sourceLanguage, role: 'source' },
    { text: isMissing ? '' : flatten(textOf(target)), language: segment.targetLanguage, role: 'target', isDraft },
  ];
  return { variants, line: holder.line, document };
}

export async function* readXliff(input: Input): AsyncGenerator<Unit[]> {
  for await (const units of readXmlRecords(input, XLIFF_SHAPE)) yield units.flatMap(segmentsOf).map(unitOf);
}
