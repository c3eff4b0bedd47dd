const ESCAPES: ReadonlyMap<string, string> = new Map([
  ['&', '&amp;'],
  ['|', '&#124;'],
  ['<', '&lt;'],
  ['>', '&gt;'],
  ["'", '&apos;'],
  ['"', '&quot;'],
  ['[', '&#91;'],
  [']', '&#93;'],
]);
const CHARACTERS: ReadonlyMap<string, string> = new Map([...ESCAPES].map(([character, entity]) => [entity, character]));

/** Hides the characters that Moses files reserve. */
export function escapeMoses(text: string): string {
  return text.replace(/[&|<>'"[\]]/g, (character) => ESCAPES.get(character) as string);
}

/** The inverse of `escapeMoses`. It works in one pass, so `&amp;lt;` gives `&lt;`. */
export function unescapeMoses(text: string): string {
  return text.replace(/&#?\w{2,4};/g, (entity) => CHARACTERS.get(entity) ?? entity);
}
