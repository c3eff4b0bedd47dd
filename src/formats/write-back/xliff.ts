import { awaitsTranslation, MACHINE_SUBSTATE, segmentsOf, XLIFF_SHAPE, type XliffSegment } from '../readers/xliff.js';
import {
  ancestor,
  attribute,
  childElements,
  descendants,
  inheritedAttribute,
  NATIVE_CODE,
  readXmlRecords,
  type XmlElement,
} from '../readers/xml.js';
import { escapeXml, quoteXml } from '../xml-escape.js';
import { InlineText } from './inline.js';
import type { Pending, Rewrite } from './rewrite.js';

const NEEDS_REVIEW = { state: 'needs-review-translation', 'state-qualifier': 'mt-suggestion' };
// Codes that come in pairs without being one element.
const STARTS = ['bpt', 'bx', 'sc', 'sm'];
const ENDS = ['ept', 'ex', 'ec', 'em'];

// No attribute value may hold a "<", so the last one before an offset starts its tag.
const startOf = (text: string, { contentStart }: XmlElement): number => text.lastIndexOf('<', contentStart - 1);
const contentEndOf = (text: string, { contentStart, end }: XmlElement): number =>
  Math.max(contentStart, text.lastIndexOf('<', end - 1));
const openingTag = (text: string, element: XmlElement): string =>
  text.slice(startOf(text, element), element.contentStart);

function withAttributes(tag: string, values: Record<string, string>): string {
  const missing = new Map(Object.entries(values));
  const changed = tag.replace(/([^\s=]+)\s*=\s*(?:"[^"]*"|'[^']*')/g, (written, name: string) =>
    missing.delete(name) ? `${name}=${quoteXml(values[name])}` : written,
  );
  const added = [...missing].map(([name, value]) => ` ${name}=${quoteXml(value)}`).join('');
  const end = changed.length - (changed.endsWith('/>') ? 2 : 1);
  return changed.slice(0, end).trimEnd() + added + changed.slice(end);
}

function setAttributes(rewrite: Rewrite, element: XmlElement, values: Record<string, string>): void {
  const { text } = rewrite;
  rewrite.replace(startOf(text, element), element.contentStart, withAttributes(openingTag(text, element), values));
}

function addContent(inline: InlineText, parent: XmlElement, text: string): void {
  const keepsLayout = inheritedAttribute(parent, 'xml:space') === 'preserve';
  let isProtected = false;
  for (const node of parent.children) {
    if (typeof node === 'string') {
      if (isProtected) inline.addTag(escapeXml(node));
      else inline.addText(node, keepsLayout);
      continue;
    }
    const raw = text.slice(startOf(text, node), node.end);
    const key = attribute(node, 'rid') ?? attribute(node, 'startref') ?? attribute(node, 'id') ?? '';
    const isLocked = attribute(node, 'translate') === 'no' || attribute(node, 'mtype') === 'protected';
    if (node.name === 'sm' || node.name === 'em') isProtected = isLocked;
    if (STARTS.includes(node.name)) inline.open(key, raw);
    else if (ENDS.includes(node.name)) inline.close(key, raw);
    else if (isLocked || NATIVE_CODE.has(node.name) || node.children.length === 0) inline.addTag(raw);
    else {
      inline.open(`@${node.contentStart}`, openingTag(text, node));
      addContent(inline, node, text);
      inline.close(`@${node.contentStart}`, text.slice(contentEndOf(text, node), node.end));
    }
  }
}

/** The content of the new target. XLIFF 1.2 may cut a source into sentences, whose marks the target must repeat. */
function translatedContent(rewrite: Rewrite, { holder, source, document }: XliffSegment): Pending {
  const { text } = rewrite;
  const [segmented] = childElements(holder, 'seg-source');
  const sentences = segmented ? descendants(segmented, 'mrk').filter((mark) => attribute(mark, 'mtype') === 'seg') : [];
  const frame = sentences.length > 0 ? segmented : source;
  let copied = frame.contentStart;
  const parts = (sentences.length > 0 ? sentences : [source]).map((sentence): Pending => {
    const inline = new InlineText(rewrite.languages.from, escapeXml);
    addContent(inline, sentence, text);
    const [before, pending] = [text.slice(copied, sentence.contentStart), rewrite.translate(inline, document)];
    copied = contentEndOf(text, sentence);
    return (translations) => before + pending(translations);
  });
  return (translations) =>
    parts.map((part) => part(translations)).join('') + text.slice(copied, contentEndOf(text, frame));
}

function planTarget(rewrite: Rewrite, segment: XliffSegment): void {
  const { text } = rewrite;
  const { holder, source, target } = segment;
  const isVersion2 = holder.name === 'segment';
  if (isVersion2) setAttributes(rewrite, holder, { state: 'translated', subState: MACHINE_SUBSTATE });
  const space = attribute(source, 'xml:space');
  const name = `${/^<([^\s:>]+:)?/.exec(openingTag(text, source))?.[1] ?? ''}target`;
  const existing = target ? openingTag(text, target).replace(/\/>$/, '>') : `<${name}>`;
  const opening = withAttributes(existing, { ...(space && { 'xml:space': space }), ...(!isVersion2 && NEEDS_REVIEW) });
  const content = translatedContent(rewrite, segment);
  const element: Pending = (translations) => `${opening}${content(translations)}</${/[^\s<>]+/.exec(opening)?.[0]}>`;
  if (target) rewrite.replace(startOf(text, target), target.end, element);
  else {
    const lead = text.slice(holder.contentStart, startOf(text, source));
    const indent = lead.slice(lead.trimEnd().length);
    const { end } = childElements(holder, 'seg-source')[0] ?? source;
    rewrite.replace(end, end, (translations) => indent + element(translations));
  }
}

function isOpenToTranslate(segment: XliffSegment): boolean {
  const { holder, source, target } = segment;
  const state = (target && attribute(target, 'state')) ?? attribute(holder, 'state');
  const isSettled = attribute(holder, 'approved') === 'yes' || state === 'final' || state === 'signed-off';
  if (isSettled || inheritedAttribute(holder, 'translate') === 'no' || source.children.length === 0) return false;
  return awaitsTranslation(segment);
}

export async function planXliff(rewrite: Rewrite): Promise<void> {
  const declared = /(?<=^\s*<\?xml[^>]{0,99}encoding\s*=\s*["'])(?!utf-8["'])[^"']*/i.exec(rewrite.text.slice(0, 500));
  if (declared) rewrite.replace(declared.index, declared.index + declared[0].length, 'UTF-8');
  let labelled: XmlElement | undefined;
  for await (const units of readXmlRecords(rewrite.input, XLIFF_SHAPE)) {
    for (const segment of units.flatMap(segmentsOf)) {
      const { holder, sourceLanguage: from, targetLanguage: to } = segment;
      rewrite.checkLanguages({ from, to }, holder.line);
      if (!isOpenToTranslate(segment)) continue;
      planTarget(rewrite, segment);
      const [ownerName, name] = holder.name === 'segment' ? ['xliff', 'trgLang'] : ['file', 'target-language'];
      const owner = ancestor(holder, ownerName);
      if (owner && owner !== labelled && attribute(owner, name.toLowerCase()) === undefined) {
        setAttributes(rewrite, owner, { [name]: rewrite.languages.to.replaceAll('_', '-') });
      }
      labelled = owner;
    }
  }
}
