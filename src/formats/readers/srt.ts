import { InputError } from '../../core/errors.js';
import { withMacLineEnds } from '../batches.js';
import type { Input } from '../input.js';
import { checkLength, MAX_UNIT_LENGTH } from '../limits.js';
import { flatten, isBlank } from '../spacing.js';
import type { Unit } from '../types.js';

export interface Cue {
  /** The line of its timing; its text follows. */
  line: number;
  lines: string[];
  /** In seconds. */
  start: number;
  end: number;
}

const TIMING = /^\s*\d+:\d\d?:\d\d?(?:[,.:]\d+)?\s*-->\s*\d+:\d\d?:\d\d?/;
const NUMBER = /^\s*\d+\s*$/;
/** Styling such as `<i>` and `<font color="red">`, and positions such as `{\an8}`. */
export const SUBTITLE_MARKUP = /<\/?(?:[ibus]|font)(?:\s[^<>]*)?>|\{\\[^{}]*\}/gi;

const EXPECTED_TIMING = 'expected a timing such as 00:00:01,000 --> 00:00:04,000';

export function timesOf(timing: string): Pick<Cue, 'start' | 'end'> {
  const [start, end] = timing.split('-->').map((time) => {
    const [, hours = 0, minutes, seconds, fraction = 0] = /(?:(\d+):)?(\d+):(\d+)(?:[,.:](\d+))?/.exec(time) ?? [];
    return 3600 * Number(hours) + 60 * Number(minutes) + Number(`${seconds}.${fraction}`);
  });
  return { start, end };
}

function finished(cue: Cue, file: string): Cue {
  const { lines } = cue;
  // A number after an empty line begins a cue, so one that is still here has lost its timing.
  const orphan = lines.findIndex((text, at) => at > 1 && NUMBER.test(text) && isBlank(lines[at - 1]));
  if (orphan >= 0) throw new InputError(EXPECTED_TIMING, { file, line: cue.line + orphan + 2 });
  while (lines.length > 0 && isBlank(lines[lines.length - 1])) lines.pop();
  return cue;
}

/** Cues are found by their timings, so missing numbers and extra or missing empty lines do no harm. */
export async function* readCues({ path: file, lines }: Pick<Input, 'path' | 'lines'>): AsyncGenerator<Cue[]> {
  let cue: Cue | undefined;
  let [line, length, hasText] = [0, 0, false];
  for await (const batch of lines) {
    const cues: Cue[] = [];
    for (const text of batch) {
      line++;
      if (TIMING.test(text)) {
        if (cue && NUMBER.test(cue.lines.at(-1) ?? '')) cue.lines.pop();
        if (cue) cues.push(finished(cue, file));
        [cue, length] = [{ line, lines: [], ...timesOf(text) }, 0];
      } else if (/^\s*\d+:\w+:/.test(text) && /->|\d:\d\d[,.]\d/.test(text)) {
        throw new InputError(EXPECTED_TIMING, { file, line });
      } else {
        cue?.lines.push(text);
        length += text.length + 1;
        hasText ||= !isBlank(text);
        checkLength('the subtitle', length, MAX_UNIT_LENGTH, { file, line: cue?.line ?? 1 });
      }
    }
    yield cues;
  }
  if (cue) yield [finished(cue, file)];
  else if (hasText) throw new InputError('not an SRT file: no line is a timing', { file, line: 1 });
}

export async function* readSrt(input: Input): AsyncGenerator<Unit[]> {
  for await (const cues of readCues({ ...input, lines: withMacLineEnds(input.lines, /^\d/) })) {
    yield cues.map(({ line, lines }) => ({
      variants: [{ text: flatten(lines.join('\n').replace(SUBTITLE_MARKUP, '')), role: 'only' }],
      line,
    }));
  }
}
