import { type Content, compact, type Tag } from '../../text/segments/segment.js';
import { escapeXml } from '../xml-escape.js';
import { attribute, isLineBreak, NATIVE_CODE, textOf, type XmlElement } from './xml.js';
import { closingTag, openingTag, outerText } from './xml-source.js';

/** An element that marks its content, or the id of an `sm`. */
type Owner = XmlElement | string;

// Codes that come in pairs without being one element.
const STARTS = ['bpt', 'bx', 'sc', 'sm'];
const ENDS = ['ept', 'ex', 'ec', 'em'];
/** Angular writes both ends of an element as `x`. */
const ANGULAR_PAIR = /^(START|CLOSE)_(\w+?)(?:_\d+)?$/;
const ANGULAR_VALUE = /^(?:INTERPOLATION|ICU|PH)(?:_\d+)?$/;
const PLACEHOLDER_START = /^\s*(?:%|\$|\{[^\\])/;

const idOf = (element: XmlElement): string =>
  ['rid', 'startref', 'id', 'i', 'x'].map((name) => attribute(element, name)).find((id) => id !== undefined) ?? '';

function translateFlag(element: XmlElement): boolean | undefined {
  if (attribute(element, 'mtype') === 'protected') return false;
  const flag = attribute(element, 'translate');
  return flag === undefined ? undefined : flag !== 'no';
}

const opensText = (node: XmlElement | string): boolean =>
  typeof node !== 'string' && (translateFlag(node) === true || node.children.some(opensText));

function codeOf(element: XmlElement): Omit<Tag, 'raw'> {
  const { name } = element;
  const id = idOf(element);
  if (STARTS.includes(name)) return { kind: 'start', id };
  if (ENDS.includes(name)) return { kind: 'end', id };
  if (isLineBreak(element)) return { kind: 'break', id };
  if (name === 'cp') return { kind: 'standalone', id, text: textOf({ ...element, children: [element] }) };
  const [, side, paired] = ANGULAR_PAIR.exec(id) ?? [];
  if (paired) return { kind: side === 'START' ? 'start' : 'end', id: paired };
  const shown = attribute(element, 'equiv-text') ?? attribute(element, 'disp') ?? textOf(element);
  return { kind: ANGULAR_VALUE.test(id) || PLACEHOLDER_START.test(shown) ? 'argument' : 'standalone', id };
}

/** Reads the inline markup of XLIFF and TMX. One reader serves the segments of a unit in order, as a span may cross them. */
export class InlineReader {
  /** The annotations that say whether their text is to be translated, innermost last. */
  private readonly spans: { owner: Owner; isTranslated: boolean }[] = [];
  private closed?: Set<Owner>;

  /** Tags get their raw form from `text`, the whole file. Without it they have none. */
  constructor(
    private readonly text?: string,
    private readonly isTranslated: boolean = true,
  ) {}

  contentOf({ children }: XmlElement): Content {
    if (children.length === 1 && typeof children[0] === 'string') return this.wording(children[0]);
    return compact(children.flatMap((node) => (typeof node === 'string' ? this.wording(node) : this.partsOf(node))));
  }

  /** Annotations may overlap, so one that ends need not be the innermost. */
  private close(owner: Owner): void {
    this.closed ??= new Set();
    this.closed.add(owner);
    while (this.spans.length > 0 && this.closed.has(this.spans[this.spans.length - 1].owner)) this.spans.pop();
  }

  private wording(text: string): Content {
    const isTranslated = this.spans.at(-1)?.isTranslated ?? this.isTranslated;
    const [, lead, core, trail] = (!isTranslated && /^(\s*)(.*\S)(\s*)$/s.exec(text.trim() && text)) || [];
    return core ? compact([lead, { kind: 'literal', id: '', raw: escapeXml(core), text: core }, trail]) : [text];
  }

  private partsOf(element: XmlElement): Content {
    const { name, children } = element;
    const [id, isTranslated] = [idOf(element), translateFlag(element)];
    const raw = (written: typeof outerText): string => (this.text === undefined ? '' : written(this.text, element));
    // Trados tracks changes with marks.
    if (attribute(element, 'mtype') === 'x-sdl-deleted') return [];
    if (attribute(element, 'mtype') === 'x-sdl-added') return this.contentOf(element);
    if (name === 'sm' && isTranslated !== undefined) this.spans.push({ owner: id, isTranslated });
    if (name === 'em') this.close(id);
    if (NATIVE_CODE.has(name) || children.length === 0) return [{ ...codeOf(element), raw: raw(outerText) }];
    if (isTranslated === false && !opensText(element)) {
      return [{ kind: 'literal', id, raw: raw(outerText), text: textOf(element) }];
    }
    if (isTranslated !== undefined) this.spans.push({ owner: element, isTranslated });
    const inner = this.contentOf(element);
    if (isTranslated !== undefined) this.close(element);
    const pair = `${name} ${id}`;
    return [
      { kind: 'start', id: pair, raw: raw(openingTag) },
      ...inner,
      { kind: 'end', id: pair, raw: raw(closingTag) },
    ];
  }
}
