// What SRT and WebVTT have in common: sentences are gathered from cues, and their translations dealt back.
import { isDeepStrictEqual } from 'node:util';
import type { Syntax } from '../../../text/segments/grammars.js';
import { type Content, compact, type Tag, textOfContent, writeContent } from '../../../text/segments/segment.js';
import type { Cue } from '../../readers/srt.js';
import { hasLetters, type ResourceFile, type Translations } from '../file.js';
import { deal, UNSPACED_SCRIPT, widthOf, withSpansClosed } from './deal.js';
import { type Turn, turnsOf } from './turns.js';

export interface CueSyntax {
  /** Finds tags, and captures nothing. */
  markup: RegExp;
  decode(text: string): string;
  encode(text: string): string;
}

const SYNTAX: Syntax = ['paths'];
/** The usual limit for one line of a subtitle. */
const LINE_WIDTH = 42;
/** In seconds. After a longer pause, a new sentence starts. */
const LONGEST_PAUSE = 2;
const MOST_CUES_IN_SENTENCE = 6;
const SENTENCE_END = /[.!?:…。！？؟।\])–—-]["'“”‘’«»」]*$/;
const ELLIPSIS = /(?:\.\.\.|…)$/;

function tagOf(raw: string): Tag {
  // Styling is `<i>` and `</i>`, or `{\i1}` and `{\i0}`.
  const id = /^<\/?[a-z]+|^\{\\[bisu](?=[01]\})/.exec(raw.toLowerCase())?.[0].replace(/^<\/?/, '');
  return id ? { kind: /^<\/|0\}$/.test(raw) ? 'end' : 'start', id, raw } : { kind: 'standalone', id: raw, raw };
}

function contentOf(line: string, { markup, decode }: CueSyntax): Content {
  const tags = line.match(markup) ?? [];
  return compact(
    line.split(markup).flatMap((text, at) => (at < tags.length ? [decode(text), tagOf(tags[at])] : decode(text))),
  );
}

/** Runs lines together. A style that one ends and the next takes up again runs on. */
function joined(lines: Content[]): Content {
  const content: Content = [];
  for (const line of lines) {
    const [last, first] = [content.at(-1), line[0]];
    const runsOn = typeof last === 'object' && typeof first === 'object' && last.raw === `</${first.raw.slice(1)}`;
    if (runsOn) content.pop();
    if (last !== undefined && !UNSPACED_SCRIPT.test(textOfContent(line).charAt(0))) content.push(' ');
    content.push(...line.slice(runsOn ? 1 : 0));
  }
  return compact(content);
}

/** A capital may start a sentence or a name, so then the cue before must clearly be unfinished. */
function continues(before: Turn, turn: Turn): boolean {
  if (turn.isNewSpeaker || turn.cue.start - before.cue.end > LONGEST_PAUSE || turn.cue.start < before.cue.start)
    return false;
  const [ending, opening] = [textOfContent(before.words), textOfContent(turn.words)];
  if (/[♪♫]/.test(textOfContent(before.trail)) || /^[[(]/.test(opening)) return false;
  if (ELLIPSIS.test(ending)) return /^\p{Ll}/u.test(opening);
  if (SENTENCE_END.test(ending) || UNSPACED_SCRIPT.test(ending.slice(-1))) return false;
  return !/^\P{L}*\p{Lu}/u.test(opening) || /(?:,|(?:^| )\p{Ll}+)$/u.test(ending);
}

function sentencesOf(turns: Turn[]): Turn[][] {
  const sentences: Turn[][] = [];
  for (const turn of turns.filter(({ words }) => hasLetters(words))) {
    const open = sentences.at(-1) ?? [];
    const before = open.at(-1);
    if (!before || open.length === MOST_CUES_IN_SENTENCE || !continues(before, turn)) {
      sentences.push([turn]);
      continue;
    }
    // The dots that lead over to the next cue stay with this one.
    const last = before.words.at(-1);
    const dots = typeof last === 'string' && ELLIPSIS.exec(last);
    if (dots)
      [before.words, before.trail] = [
        compact(before.words.with(-1, last.slice(0, dots.index))),
        [dots[0], ...before.trail],
      ];
    open.push(turn);
  }
  return sentences;
}

/** As many lines as the source had. A turn that has its cue to itself may take a second. */
function linesOf({ lead, trail, lineCount, words: source }: Turn, words: Content, isAlone: boolean): Content[] {
  const width = widthOf(lead) + widthOf(words);
  const hasOutgrown = isAlone && widthOf(words) > widthOf(source) && width > LINE_WIDTH;
  const count = Math.max(lineCount, hasOutgrown ? 2 : 1);
  const lines = deal(
    words,
    Array.from({ length: count }, (_, at) => Math.max(1, width / count - (at === 0 ? widthOf(lead) : 0))),
  );
  return lines.map((line, at) => [...(at === 0 ? lead : []), ...line, ...(at === lines.length - 1 ? trail : [])]);
}

/** Adds each sentence as a message. Returns what gives the new words of each turn. */
function addSentences(
  file: ResourceFile,
  turns: Turn[],
): Map<Turn, (translations: Translations) => Content | undefined> {
  return new Map(
    sentencesOf(turns).flatMap((sentence) => {
      const source = joined(sentence.map(({ words }) => words));
      const message = file.add({ source, syntax: SYNTAX, line: sentence[0].cue.line });
      return sentence.map((turn, at) => [
        turn,
        (translations: Translations): Content | undefined => {
          const content = translations.get(message)?.content;
          if (content === undefined || isDeepStrictEqual(content, source)) return undefined;
          const parts = withSpansClosed(
            deal(
              content,
              sentence.map(({ words }) => widthOf(words)),
            ),
          );
          // With too few words to go round, the last stay on screen.
          return parts[Math.min(at, parts.length - 1)];
        },
      ]);
    }),
  );
}

/** A file that is only read has a message for each cue, so that it pairs with its translation. */
export function addCues(file: ResourceFile, cues: Cue[], syntax: CueSyntax): void {
  const linesIn = (cue: Cue): Content[] => cue.lines.map((line) => contentOf(line.trim(), syntax));
  const turnsByCue = cues.map((cue) => turnsOf(cue, linesIn(cue), joined));
  if (!file.translating) {
    const continuing = new Set(sentencesOf(turnsByCue.flat()).flatMap((turns) => turns.slice(1).map(({ cue }) => cue)));
    for (const cue of cues) {
      const [source, seconds] = [joined(linesIn(cue)), cue.end - cue.start];
      file.add({ source, syntax: SYNTAX, line: cue.line, seconds, isContinuation: continuing.has(cue) });
    }
    return;
  }
  const wordsOf = addSentences(file, turnsByCue.flat());
  for (const turns of turnsByCue.filter(({ length }) => length > 0)) {
    const { cue } = turns[0];
    let first = 0;
    for (const turn of turns) {
      file.replaceLines(cue.line + 1 + first, turn.lineCount, (translations) => {
        const words = wordsOf.get(turn)?.(translations);
        return (
          words && linesOf(turn, words, turns.length === 1).map((line) => writeContent(compact(line), syntax.encode))
        );
      });
      first += turn.lineCount;
    }
  }
}
