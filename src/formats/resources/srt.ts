import { type Content, compact, writeContent } from '../../text/segments/segment.js';
import { PLAIN_TEXT } from '../../text/segments/syntax.js';
import { type Cue, readCues, SUBTITLE_MARKUP } from '../readers/srt.js';
import type { ResourceFile, Translations } from './file.js';

/** The usual limit for one line of a subtitle. */
const LINE_WIDTH = 42;
const SPEAKER_DASH = /^\s*[-–—]\s*/;

const plainText = (text: string): string => text.replace(SUBTITLE_MARKUP, '');

function contentOf(text: string): Content {
  const content: Content = [];
  let taken = 0;
  for (const { 0: raw, index } of text.matchAll(SUBTITLE_MARKUP)) {
    const id = /\w+/.exec(raw.toLowerCase())?.[0] ?? '';
    content.push(text.slice(taken, index), { kind: raw.startsWith('</') ? 'end' : 'start', id, raw });
    taken = index + raw.length;
  }
  return compact([...content, text.slice(taken)]);
}

/** Breaks text into at most `count` lines of about equal width, never within a tag. */
function wrap(text: string, count: number): string[] {
  if (count === 1) return [text];
  const words = text.match(/(?:<[^<>]*>|\{[^{}]*\}|[^ \t])+/g) ?? [];
  const widths = words.map((word) => plainText(word).length + 1);
  const total = widths.reduce((sum, width) => sum + width, 0);
  const lines: string[][] = Array.from({ length: count }, () => []);
  let before = 0;
  for (const [at, word] of words.entries()) {
    lines[Math.floor(((before + widths[at] / 2) / total) * count)].push(word);
    before += widths[at];
  }
  return lines.filter((line) => line.length > 0).map((line) => line.join(' '));
}

/** Each line that starts with a dash begins another speaker's turn. */
function turnsOf({ lines }: Cue): string[][] {
  const turns: string[][] = [];
  for (const line of lines) {
    if (turns.length === 0 || SPEAKER_DASH.test(plainText(line))) turns.push([]);
    turns[turns.length - 1].push(line);
  }
  return turns;
}

export async function parseSrt(file: ResourceFile): Promise<void> {
  for await (const cues of readCues(file.input)) {
    for (const cue of cues.filter(({ lines }) => lines.length > 0)) {
      const turns = turnsOf(cue).map((lines, _, { length }) => {
        const text = lines.join(' ');
        const dash = SPEAKER_DASH.exec(text)?.[0] ?? '';
        const message = file.add({ source: contentOf(text.slice(dash.length)), syntax: PLAIN_TEXT, line: cue.line });
        return (translations: Translations): string[] => {
          const translated = dash + writeContent(translations.get(message)?.content ?? message.source);
          const hasOutgrown =
            length === 1 && plainText(translated).length > Math.max(LINE_WIDTH, plainText(text).length);
          return wrap(translated, Math.max(lines.length, hasOutgrown ? 2 : 1));
        };
      });
      file.replaceLines(cue.line + 1, cue.lines.length, (translations) => turns.flatMap((turn) => turn(translations)));
    }
  }
}
