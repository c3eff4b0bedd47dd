import { DomUtils, parseDocument } from 'htmlparser2';
import { collect } from '../../../core/read.js';
import { type Cue, timesOf } from '../../readers/srt.js';
import { escapeXml } from '../../xml-escape.js';
import type { ResourceFile } from '../file.js';
import { addCues, type CueSyntax } from './cues.js';

const TIMING = /^\s*(?:\d+:)?\d\d:\d\d\.\d{3}\s*-->\s*(?:\d+:)?\d\d:\d\d\.\d{3}/;
const LANGUAGE = /(?<=^WEBVTT.*\r?\n(?:.+\r?\n){0,9}Language: ?)[\w-]+/;

const WEBVTT: CueSyntax = {
  markup: /<[^<>]*>/g,
  // Its character references are those of HTML.
  decode: (text) => (text.includes('&') ? DomUtils.textContent(parseDocument(text.replaceAll('<', '&lt;'))) : text),
  encode: escapeXml,
};

/** Any line with an arrow starts a cue, and an empty line ends it. The rest is headers, names, notes and styles. */
export async function parseVtt(file: ResourceFile): Promise<void> {
  if (!/^\s*WEBVTT(?:\s|$)/.test(file.text)) file.fail('not a WebVTT file: it must start with WEBVTT', 0);
  const cues: Cue[] = [];
  let open: Cue | undefined;
  for (const [at, text] of (await collect(file.input.lines)).entries()) {
    if (TIMING.test(text)) {
      open = { line: at + 1, lines: [], ...timesOf(text) };
      cues.push(open);
    } else if (text.includes('-->') && /^\s*\d/.test(text)) {
      file.fail('expected a timing such as 00:01.000 --> 00:04.000', file.offsetOf(at + 1));
    } else if (text === '' || (text.trim() === '' && open?.lines.length)) open = undefined;
    else open?.lines.push(text);
  }
  const language = LANGUAGE.exec(file.text.slice(0, 500));
  if (language && file.translating)
    file.replace(language.index, language.index + language[0].length, file.translating.to);
  addCues(file, cues, WEBVTT);
}
