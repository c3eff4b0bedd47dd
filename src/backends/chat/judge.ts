import { applyRules, GATE } from '../../quality/rules/list.js';
import { untranslated } from '../../quality/rules/untranslated.js';
import { parseSegment } from '../../text/segments/parse.js';
import { MARKER } from '../../text/segments/segment.js';
import type { Languages, Pair } from './prompt.js';

/** In bytes. A word or two, such as `Status`, may well be the same in both languages. */
const LONGEST_SAME = 20;

const codesOf = (text: string): string => `${(text.match(MARKER) ?? []).sort()}`;

/**
 * Why a reply is unfit to be a draft, and to be shown in later prompts. The engine would mend lost codes and let a copy
 * of the source pass, but from a chat model either is a sign that it did something other than translate.
 */
export function faultOf({ source, target }: Pair, { from, to }: Languages): string | undefined {
  if (target === '') return 'the reply holds no translation';
  if (codesOf(source) !== codesOf(target)) return 'the reply changes the inline codes';
  const [given, taken] = [source, target].map((text) => parseSegment([text], []));
  const rules = Buffer.byteLength(source) > LONGEST_SAME ? [...GATE, untranslated] : GATE;
  return applyRules(rules, given, taken, { from, to }).find(
    ({ severity, kind }) => severity === 'error' || kind === untranslated.kind,
  )?.message;
}
