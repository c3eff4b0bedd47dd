import { InputError, UsageError } from '../core/errors.js';
import { readText } from '../core/read.js';
import { wholeText } from './input.js';
import { languageMatch } from './languages.js';
import type { LanguagePair } from './types.js';

/** What a reviewer made of a finding. Without a `pick` it was dismissed. */
export interface Decision {
  kind: string;
  source: string;
  /** The translation that the term or segment must have. */
  pick?: string;
  /** Of a dismissed fault, which is reported again if this changes. */
  translation?: string;
}

const isOptionalText = (value: unknown): boolean => value === undefined || typeof value === 'string';

const isDecision = (value: Partial<Decision> | null): boolean =>
  typeof value?.kind === 'string' &&
  typeof value.source === 'string' &&
  [value.pick, value.translation].every(isOptionalText);

/** The file that a report page saves. */
export async function readDecisions(path: string | undefined, { from, to }: LanguagePair): Promise<Decision[]> {
  if (path === undefined) return [];
  const text = await wholeText({ path, text: readText(path) });
  let saved: (LanguagePair & { decisions?: unknown }) | null;
  try {
    saved = JSON.parse(text);
  } catch (cause) {
    throw new InputError(`is not the JSON that a report page saves: ${(cause as Error).message}`, {
      file: path,
      cause,
    });
  }
  if (!Array.isArray(saved?.decisions) || ![saved.from, saved.to].every(isOptionalText)) {
    throw new InputError('is not the JSON that a report page saves: it needs from, to and decisions', { file: path });
  }
  const faulty = saved.decisions.findIndex((decision) => !isDecision(decision));
  if (faulty >= 0) throw new InputError(`decision ${faulty + 1} needs a kind and a source, as text`, { file: path });
  const differs = (wanted?: string, own?: string): boolean =>
    Boolean(wanted && own) && languageMatch(wanted, own) === 0;
  if (differs(from, saved.from) || differs(to, saved.to)) {
    throw new UsageError(`${path} has decisions for ${saved.from} to ${saved.to}, not ${from} to ${to}`);
  }
  return saved.decisions;
}
