import { type Segment, writeContent } from '../../text/segments/segment.js';
import { difference, type Rule, rawOf, wordingOf } from './rule.js';

const IDENTIFIER = new RegExp(
  [
    /(?<![\w-])--[a-z][\w-]+/, // --dry-run
    /\b[A-Za-z_][\w.]{0,80}(?=\(\))/, // open()
    /\b[A-Za-z\d]{1,40}(?:_[A-Za-z\d]{2,40}){1,9}\b/, // max_size
    /\b[A-Za-z][\w-]{1,80}\.[a-z]{3,5}\b/, // notes.txt
    /\b[A-Z]{1,12}\d[A-Z\d]{0,12}\b/, // MP3
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const folded = (text: string): string => text.normalize('NFKC').toLowerCase();

function missingLiterals(source: Segment, target: Segment): string[] {
  const markers = new Set(target.codes.map(({ marker }) => marker));
  return source.codes.filter(({ kind, marker }) => kind === 'literal' && !markers.has(marker)).map(rawOf);
}

/** Paths, spans of code, options, file names and model numbers are not translated. */
export const identifiers: Rule = {
  kind: 'identifier',
  check(source, target) {
    const names = [...missingLiterals(source, target), ...(wordingOf(source).match(IDENTIFIER) ?? [])];
    if (names.length === 0) return [];
    const text = folded(`${writeContent(target.content)} ${target.text}`);
    const missing = [...new Set(names)].filter((name) => !text.includes(folded(name)));
    return difference('warning', missing);
  },
};
