import { Tokenizer } from 'htmlparser2';
import { sumBy } from '../../core/numbers.js';
import { wordSet } from '../../text/language.js';

const NOT_SHOWN = wordSet('script style');
/** Every other tag parts the text into lines. */
export const INLINE_ELEMENTS: ReadonlySet<string> = wordSet(
  'a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark q s samp small span strong sub sup time tt u var wbr',
);
const BOILERPLATE_ELEMENTS = wordSet('nav aside footer dialog noscript template svg select button');
/** Only elements that need an end tag are judged by their attributes. */
const CONTAINERS = wordSet('div section ul ol form table header');
const BOILERPLATE_ROLES = wordSet('navigation banner contentinfo complementary search dialog alertdialog menu');
const BOILERPLATE_NAME =
  /(?:^|\s)(?:(?:site|main|top)[-_]?)?(?:cookie|consent|(?:sidebar|nav|navbar|navigation|menu|footer|breadcrumbs?|share|related)(?!\S))/i;
/** Content with fewer characters was probably mistaken for boilerplate. */
const LEAST_CONTENT = 40;

interface Block {
  text: string;
  isMain: boolean;
  isBoilerplate: boolean;
}

/** Whether the text is within an element, known by counting tags of its name. */
class Region {
  private name?: string;
  private depth: number = 0;

  get isOpen(): boolean {
    return this.depth > 0;
  }

  open(name: string, startsHere: boolean): void {
    if (this.isOpen) this.depth += Number(name === this.name);
    else if (startsHere) [this.name, this.depth] = [name, 1];
  }

  close(name: string): void {
    if (this.isOpen && name === this.name) this.depth--;
  }
}

function isBoilerplate(name: string, attributes: Map<string, string>, isInContent: boolean): boolean {
  if (BOILERPLATE_ELEMENTS.has(name) || (name === 'header' && !isInContent)) return true;
  if (!CONTAINERS.has(name)) return false;
  const [role, id, classes] = ['role', 'id', 'class'].map((key) => attributes.get(key) ?? '');
  return attributes.has('hidden') || BOILERPLATE_ROLES.has(role) || BOILERPLATE_NAME.test(`${id} ${classes}`);
}

const ignore = (): void => {};

/** No tree is built, so unclosed tags and deep nesting cost nothing. */
function blocksOf(html: string): Block[] {
  const blocks: Block[] = [];
  const [main, article] = [new Region(), new Region()];
  const attributes = new Map<string, string>();
  let boilerplate = new Region();
  let [line, tag, attribute, linked] = ['', '', '', 0];
  let [isShown, isInLink] = [true, false];
  const nameAt = (start: number, end: number): string => html.slice(start, end).toLowerCase();
  const addText = (text: string): void => {
    if (isShown) line += text;
    if (isShown && isInLink) linked += text.trim().length;
  };
  const passTag = (name: string, isOpening: boolean): void => {
    if (name === 'a') isInLink = isOpening;
    if (NOT_SHOWN.has(name)) isShown = !isOpening;
    else if (!INLINE_ELEMENTS.has(name)) {
      const text = line.replace(/[ \t\n\r\f]+/g, ' ').trim();
      const isMenu = linked > 0.8 * text.length;
      if (text !== '') blocks.push({ text, isMain: main.isOpen, isBoilerplate: boilerplate.isOpen || isMenu });
      [line, linked] = ['', 0];
    }
  };
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true },
    {
      ontext: (start: number, end: number): void => addText(html.slice(start, end)),
      ontextentity: (codePoint: number): void => addText(String.fromCodePoint(codePoint)),
      onopentagname(start: number, end: number): void {
        tag = nameAt(start, end);
        attributes.clear();
        passTag(tag, true);
      },
      onattribname(start: number, end: number): void {
        attribute = nameAt(start, end);
        attributes.set(attribute, '');
      },
      onattribdata: (start: number, end: number): void => void attributes.set(attribute, html.slice(start, end)),
      onopentagend(): void {
        const isMain = tag === 'main' || attributes.get('role') === 'main';
        if (isMain) boilerplate = new Region();
        else boilerplate.open(tag, isBoilerplate(tag, attributes, main.isOpen || article.isOpen));
        main.open(tag, isMain);
        article.open(tag, tag === 'article');
      },
      onclosetag(start: number, end: number): void {
        const name = nameAt(start, end);
        passTag(name, false);
        for (const region of [main, article, boilerplate]) region.close(name);
      },
      onselfclosingtag(): void {
        [isShown, isInLink] = [true, false];
      },
      onend: (): void => passTag('html', false),
      onattribend: ignore,
      onattribentity: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return blocks;
}

/** The main content of a web page, a line for each block: what is in `main`, if there is one, less menus and notices. */
export function textOfHtml(html: string): string {
  const blocks = blocksOf(html);
  const content = blocks.filter(({ isBoilerplate }) => !isBoilerplate);
  const isEnough = (chosen: Block[]): boolean => sumBy(chosen, ({ text }) => text.length) >= LEAST_CONTENT;
  const chosen = [content.filter(({ isMain }) => isMain), content].find(isEnough) ?? blocks;
  return chosen.map(({ text }) => text).join('\n');
}
