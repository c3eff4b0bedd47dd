/** Markup that is safe to put in a page. Make it with `html`. */
export class Html {
  constructor(readonly markup: string) {}
}

/** Strings are text. `undefined` and `false` leave nothing, for parts that are optional. */
export type Content = Html | string | number | undefined | false | readonly Content[];

function markupOf(content: Content): string {
  if (content instanceof Html) return content.markup;
  if (Array.isArray(content)) return content.map(markupOf).join('');
  if (content === undefined || content === false) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** A template that escapes every value but `Html`. Values may go between tags or in quoted attributes. */
export function html(literals: TemplateStringsArray, ...values: Content[]): Html {
  return new Html(literals.reduce((markup, literal, index) => markup + markupOf(values[index - 1]) + literal));
}

/** A name or phrase from the user within a line, in its own writing direction. */
export const userText = (text: Content): Html => html`<bdi dir="auto">${text}</bdi>`;

/** A whole segment from the user, aligned and ordered by its own writing direction. */
export const userParagraph = (text: Content): Html => html`<p class="segment" dir="auto">${text}</p>`;

/** `text` with the given ranges of UTF-16 units marked. They may overlap and come in any order. */
export function highlight(text: string, ranges: readonly { start: number; end: number }[]): Html {
  const parts: Content[] = [];
  let done = 0;
  for (const { start, end } of ranges.toSorted((first, second) => first.start - second.start)) {
    const from = Math.max(start, done);
    if (end <= from) continue;
    parts.push(text.slice(done, from), html`<mark>${text.slice(from, end)}</mark>`);
    done = end;
  }
  return html`${parts}${text.slice(done)}`;
}
