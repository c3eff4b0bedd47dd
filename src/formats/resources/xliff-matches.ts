// Near matches, as CAT tools read them: `alt-trans` in XLIFF 1.2, and the Translation Candidates module in XLIFF 2.
import type { XliffSegment } from '../readers/xliff.js';
import { attribute, childElements, type XmlElement } from '../readers/xml.js';
import { escapeXml, quoteXml } from '../xml-escape.js';
import type { ResourceFile, Translations } from './file.js';
import { matchPercent } from './message.js';

const MATCHES_MODULE = 'urn:oasis:names:tc:xliff:matches:2.0';

/** The near match of a segment that is one sentence, with its two elements written out. */
function nearMatchOf(
  { sentences }: XliffSegment,
  translations: Translations,
  prefix: string,
): { percent: number; pair: string } | undefined {
  const translation = sentences.length === 1 ? translations.get(sentences[0].message) : undefined;
  const near = translation?.nearMatch;
  if (!near) return undefined;
  const pair = (['source', 'target'] as const).map(
    (side) => `<${prefix}${side}>${escapeXml(near[side])}</${prefix}${side}>`,
  );
  return { percent: matchPercent(translation), pair: pair.join('') };
}

/** An `alt-trans` to follow the segment's target, or nothing. */
export function alternativeOf(segment: XliffSegment, translations: Translations, prefix: string): string {
  const near = nearMatchOf(segment, translations, prefix);
  return near
    ? `<${prefix}alt-trans match-quality="${near.percent}%" origin="genrewise">${near.pair}</${prefix}alt-trans>`
    : '';
}

/** A match refers to its segment by id, so one that has none is named after its place in the file. */
export const segmentIdOf = ({ holder }: XliffSegment): string => attribute(holder, 'id') ?? `s${holder.contentStart}`;

/** Lists the near matches at the head of a unit, unless it has another tool's. */
export function writeMatches(file: ResourceFile, unit: XmlElement, segments: XliffSegment[], prefix: string): void {
  if (childElements(unit, 'matches').length > 0) return;
  file.replace(unit.contentStart, unit.contentStart, (translations) => {
    const matches = segments.flatMap((segment) => {
      const near = nearMatchOf(segment, translations, prefix);
      const ref = quoteXml(`#${segmentIdOf(segment)}`);
      return near
        ? `<mtc:match ref=${ref} similarity="${near.percent}" type="tm" origin="genrewise">${near.pair}</mtc:match>`
        : [];
    });
    return matches.length > 0
      ? `<mtc:matches xmlns:mtc="${MATCHES_MODULE}">${matches.join('')}</mtc:matches>`
      : undefined;
  });
}
