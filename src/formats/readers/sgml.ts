import { Parser } from 'htmlparser2';
import { InputError } from '../../core/errors.js';
import { type Input, wholeText } from '../input.js';
import { languageNamed } from '../languages.js';
import { checkNesting } from '../limits.js';
import { countLineBreaks, flatten } from '../spacing.js';
import type { Unit } from '../types.js';

const SETS = ['srcset', 'refset', 'tstset'];

/** The test sets of WMT before 2021 and of IWSLT. They often hold a bare & or <, so the parser is a forgiving one. */
export async function* readSgml(input: Input): AsyncGenerator<Unit[]> {
  const file = input.path;
  const text = await wholeText(input);
  const units = new Map<string, Unit>();
  let set: Record<string, string> | undefined;
  let language: string | undefined;
  let document: Record<string, string> = {};
  let segment: { text: string; line: number } | undefined;
  // Each further reference repeats the documents under another system or reference id.
  const counts = new Map<string, number>();
  let [depth, line, counted] = [0, 1, 0];

  const here = (): { file: string; line: number } => {
    line += countLineBreaks(text.slice(counted, parser.startIndex));
    counted = Math.max(counted, parser.startIndex);
    return { file, line };
  };
  const rawTag = (): string => text.slice(parser.startIndex, parser.endIndex + 1);
  const unclosed = (name: string): InputError =>
    new InputError(`<${name}> is not closed`, { file, line: segment?.line ?? line });

  const addSegment = (content: string, start: number): void => {
    const version = JSON.stringify([document.docid, document.sysid, set?.sysid, set?.refid]);
    counts.set(version, (counts.get(version) ?? 0) + 1);
    const key = `${counts.get(version)} ${document.docid}`;
    const unit = units.get(key) ?? { variants: [], line: start, document: document.docid, genre: document.genre };
    unit.variants.push({ text: flatten(content), language, role: 'only' });
    units.set(key, unit);
  };

  const parser: Parser = new Parser(
    {
      onopentag(name: string, attributes: Record<string, string>): void {
        checkNesting(++depth, here());
        if (segment && name === 'seg') throw unclosed(name);
        if (segment) segment.text += rawTag();
        else if (name === 'seg') segment = { text: '', line };
        else if (name === 'doc') document = attributes;
        else if (SETS.includes(name)) {
          set = attributes;
          language = languageNamed((name === 'srcset' ? attributes.srclang : attributes.trglang) ?? 'none', {});
        }
      },
      ontext(content: string): void {
        if (segment) segment.text += content;
      },
      onclosetag(name: string, isImplied: boolean): void {
        depth--;
        const isCut = isImplied && !rawTag().endsWith('/>');
        if (isCut && (name === 'seg' || (!segment && SETS.includes(name)))) throw unclosed(name);
        if (segment && name === 'seg') {
          addSegment(segment.text, segment.line);
          segment = undefined;
        } else if (segment && !isImplied) segment.text += rawTag();
      },
    },
    { xmlMode: true, lowerCaseTags: true, lowerCaseAttributeNames: true },
  );
  parser.end(text);
  if (set === undefined && units.size === 0)
    throw new InputError('expected <srcset>, <refset> or <tstset>', { file, line: 1 });
  yield [...units.values()];
}
