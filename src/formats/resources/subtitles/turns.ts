import { countEach } from '../../../core/collections.js';
import { type Content, compact, type Tag, textOfContent } from '../../../text/segments/segment.js';
import type { Cue } from '../../readers/srt.js';

/** What one speaker says in one cue. */
export interface Turn {
  cue: Cue;
  lineCount: number;
  /** The dash, name and styling around the words, which are not translated. */
  lead: Content;
  words: Content;
  trail: Content;
  /** A dash, name or voice tag shows that the speaker changes. */
  isNewSpeaker: boolean;
}

const DASH = /^\s*(?:[-‐–—](?!\d)|>>)\s*/;
const SHOUTED_NAME = /^\p{Lu}[\p{Lu}\d .'#-]{1,30}:(?:\s+|$)/u;
const NAME = /^\p{Lu}[\p{L}\d.'-]{1,30}(?: \p{Lu}[\p{L}.'-]{0,30})?:\s+/u;
const LEADING_SIGNS = /^(?:[\s♪♫…]|\.\.\.)*/;
const TRAILING_SIGNS = /(?<![\s♪♫])[\s♪♫]*$/;

const isTag = (part: Content[number]): part is Tag => typeof part !== 'string';

/** Cuts content after `length` characters of its text. */
function cutAt(content: Content, length: number): [Content, Content] {
  let left = length;
  for (const [at, part] of content.entries()) {
    if (isTag(part)) continue;
    if (left < part.length)
      return [
        [...content.slice(0, at), part.slice(0, left)],
        [part.slice(left), ...content.slice(at + 1)],
      ];
    left -= part.length;
  }
  return [content, []];
}

/** Takes what precedes and follows the words off them, except for tags whose partners are among them. */
function framed(content: Content, speakerLength: number): Pick<Turn, 'lead' | 'words' | 'trail'> {
  const text = textOfContent(content);
  const start = speakerLength + (LEADING_SIGNS.exec(text.slice(speakerLength))?.[0].length ?? 0);
  const [lead, rest] = cutAt(content, start).map(compact);
  const [words, trail] = cutAt(rest, text.slice(start).search(TRAILING_SIGNS)).map(compact);
  const last = words.findLastIndex((part) => !isTag(part)) + 1;
  const [inner, outer] = [words.slice(0, last), [...words.slice(last), ...trail]];
  const countOf = (kind: Tag['kind']): Map<string, number> =>
    countEach(inner.flatMap((part) => (isTag(part) && part.kind === kind ? part.id : [])));
  const [starts, ends] = [countOf('start'), countOf('end')];
  const surplusOf = (part: Content[number], kind: Tag['kind']): number =>
    isTag(part) && part.kind === kind ? (starts.get(part.id) ?? 0) - (ends.get(part.id) ?? 0) : 0;
  const from = lead.findLastIndex((part) => surplusOf(part, 'start') >= 0) + 1;
  const to = [...outer, ''].findIndex((part) => surplusOf(part, 'end') <= 0);
  return {
    lead: lead.slice(0, from),
    words: [...lead.slice(from), ...inner, ...outer.slice(0, to)],
    trail: outer.slice(to),
  };
}

/** Joins the lines of a cue by speaker. A name that is not in capitals counts only in a dialogue of such lines. */
export function turnsOf(cue: Cue, lines: Content[], join: (lines: Content[]) => Content): Turn[] {
  const texts = lines.map(textOfContent);
  const name = texts.filter((text) => NAME.test(text.replace(DASH, ''))).length > 1 ? NAME : SHOUTED_NAME;
  const groups: { lines: Content[]; speaker: string; isNewSpeaker: boolean }[] = [];
  for (const [at, line] of lines.entries()) {
    const dash = DASH.exec(texts[at])?.[0] ?? '';
    const speaker = dash + (name.exec(texts[at].slice(dash.length))?.[0] ?? '');
    const isNewSpeaker = speaker !== '' || line.some((part) => isTag(part) && part.id === 'v' && part.kind === 'start');
    if (at === 0 || isNewSpeaker) groups.push({ lines: [], speaker, isNewSpeaker });
    groups[groups.length - 1].lines.push(line);
  }
  return groups.map(({ lines, speaker, isNewSpeaker }) => ({
    cue,
    lineCount: lines.length,
    isNewSpeaker,
    ...framed(join(lines), speaker.length),
  }));
}
