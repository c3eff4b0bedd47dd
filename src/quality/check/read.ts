import { InputError } from '../../core/errors.js';
import { type Delivery, readDelivery } from '../../formats/delivery.js';
import { parseLine } from '../../text/segments/parse.js';
import { type InputOptions, readTranslatedText } from '../consistency/read-input.js';
import type { CheckedSegment } from './types.js';

export interface CheckedFile extends Delivery {
  segments: CheckedSegment[];
}

async function readLines(path: string, translation: string | undefined, options: InputOptions): Promise<CheckedFile> {
  const { source: lines, marks, systems } = await readTranslatedText(path, translation ? [translation] : [], options);
  const segments = lines.map((line, at): CheckedSegment => {
    const source = { ...parseLine(line), content: [line] };
    const translated = systems[0].lines[at];
    const target = { ...parseLine(translated, { source }), content: [translated] };
    return { source, target, file: translation ?? path, line: at + 1, document: marks?.[at].id };
  });
  return { segments, faults: [] };
}

/** A resource file with its codes and labels, or else the lines of any text or corpus. */
export async function readChecked(
  path: string,
  translation: string | undefined,
  options: InputOptions,
): Promise<CheckedFile> {
  try {
    return (await readDelivery(path, translation, options)) ?? (await readLines(path, translation, options));
  } catch (error) {
    // A delivery that cannot be parsed is a finding. A source that cannot is bad input.
    if (!(error instanceof InputError) || error.file !== (translation ?? path) || error.line === undefined) throw error;
    return { segments: [], faults: [{ kind: 'syntax', isFatal: true, line: error.line, message: error.problem }] };
  }
}
