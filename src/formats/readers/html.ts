import { Tokenizer } from 'htmlparser2';

const NOT_SHOWN = new Set(['script', 'style']);
/** Every other tag parts the text into lines. */
export const INLINE_ELEMENTS: ReadonlySet<string> = new Set(
  'a abbr b bdi bdo big cite code data del dfn em font i img ins kbd mark q s samp small span strong sub sup time tt u var wbr'.split(
    ' ',
  ),
);

const ignore = (): void => {};

/** The text of a web page, a line for each block. No tree is built, so unclosed tags and deep nesting cost nothing. */
export function textOfHtml(html: string): string {
  let text = '';
  let line = '';
  let isShown = true;
  const endLine = (): void => {
    const words = line.replace(/[ \t\n\r\f]+/g, ' ').trim();
    if (words !== '') text += text === '' ? words : `\n${words}`;
    line = '';
  };
  const passTag = (start: number, end: number, isOpening: boolean): void => {
    const name = html.slice(start, end).toLowerCase();
    if (NOT_SHOWN.has(name)) isShown = !isOpening;
    else if (!INLINE_ELEMENTS.has(name)) endLine();
  };
  const tokenizer = new Tokenizer(
    { recognizeSelfClosing: true },
    {
      ontext(start: number, end: number): void {
        if (isShown) line += html.slice(start, end);
      },
      ontextentity(codePoint: number): void {
        line += String.fromCodePoint(codePoint);
      },
      onopentagname: (start: number, end: number): void => passTag(start, end, true),
      onclosetag: (start: number, end: number): void => passTag(start, end, false),
      onselfclosingtag(): void {
        isShown = true;
      },
      onend: endLine,
      onattribdata: ignore,
      onattribend: ignore,
      onattribentity: ignore,
      onattribname: ignore,
      oncdata: ignore,
      oncomment: ignore,
      ondeclaration: ignore,
      onopentagend: ignore,
      onprocessinginstruction: ignore,
    },
  );
  tokenizer.write(html);
  tokenizer.end();
  return text;
}
