import { parseLine } from './parse.js';
import { withoutBreaks } from './pieces.js';

/** A stored line as models see it: with markers for its codes, and without its access key. */
export const modelText = (line: string): string => withoutBreaks(parseLine(line).text);

/** The same for a translation, whose markers agree with those of its source. That is read only if there is need. */
export function translationModelText(line: string, source: () => string): string {
  const { text, codes } = parseLine(line);
  if (codes.length === 0 && !/[_&]/.test(text)) return text;
  return withoutBreaks(parseLine(line, { source: parseLine(source()) }).text);
}
