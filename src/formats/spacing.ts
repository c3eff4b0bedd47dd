const isSpace = (code: number): boolean => code === 32 || code === 9 || code === 10 || code === 13;

/** Unlike `trim`, leaves no-break spaces and other Unicode spaces, which are text. */
export function trimSpaces(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && isSpace(text.charCodeAt(start))) start++;
  while (end > start && isSpace(text.charCodeAt(end - 1))) end--;
  return text.slice(start, end);
}

/** Trims, and turns each line break or tab, with the spaces around it, into one space. */
export function flatten(text: string): string {
  if (!/[\t\n\r]/.test(text)) return trimSpaces(text);
  return text
    .split(/[\t\n\r]+/)
    .map(trimSpaces)
    .filter((part) => part !== '')
    .join(' ');
}

/** Leaves text that is one line already exactly as it is. */
export const asOneLine = (text: string): string => (text.includes('\n') ? flatten(text) : text);

export const isBlank = (text: string): boolean => trimSpaces(text) === '';

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}
