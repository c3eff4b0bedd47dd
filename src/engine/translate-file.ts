import { FeatureLayout } from '../backends/phrase/features/layout.js';
import type { LoadedSystem } from '../backends/phrase/system.js';
import { describePlace, UsageError } from '../core/errors.js';
import { collect } from '../core/read.js';
import { isMosesConfig } from '../moses/config.js';
import { formatNumbers } from '../moses/config-writer.js';
import { matchMemory } from './memory.js';
import { type OpenSystemOptions, openSystem, type TranslateOptions, translateStream } from './translate.js';
import type { Candidate, LineTranslation } from './translate.task.js';
import { openTranslationInput, type TranslationInputOptions } from './translation-input.js';

export interface TranslateFileOptions
  extends OpenSystemOptions,
    TranslationInputOptions,
    Pick<TranslateOptions, 'nBest' | 'rerank' | 'queue'> {
  /** Writes a JSON object for each line. */
  json?: boolean;
  /** In XLIFF, PO and SRT, a segment that the project holds word for word gets its stored translation. Default: true. */
  memory?: boolean;
}

function nBestFormatter({ shape }: LoadedSystem): (candidate: Candidate, id: number) => string {
  const groups = new FeatureLayout(shape).groups.filter(({ name }) => !shape.unlisted?.includes(name));
  return ({ text, features, score }, id) => {
    const values = groups.map(
      ({ name, offset, size }) => `${name}= ${formatNumbers(features.slice(offset, offset + size))}`,
    );
    return `${id} ||| ${text} ||| ${values.join(' ')} ||| ${formatNumbers([score])}\n`;
  };
}

/**
 * The translation of a file, in chunks: a line for each line or source segment, or an n-best list in the format of Moses. An XLIFF, PO
 * or SRT file comes back whole, in its own format. `-` is standard input.
 */
export async function* translateFile(
  path: string,
  file: string,
  options: TranslateFileOptions = {},
): AsyncGenerator<string> {
  const { json, nBest, memory = true, reporter } = options;
  const system = await openSystem(path, options);
  const { batches, terms, translatable } = await openTranslationInput(system, file, options);
  const translated = translateStream(system, batches, { ...options, terms, details: json });

  if (translatable) {
    if (nBest !== undefined || json) throw new UsageError('--n-best and --json do not go with XLIFF, PO or SRT');
    const segments = (await collect(translated)).flatMap(({ lines, translations }) =>
      lines.map((source, at) => ({ source, draft: translations[at].text })),
    );
    const hasMemory = memory && !(await isMosesConfig(path));
    const matches = hasMemory ? await matchMemory(path, system, segments, terms) : [];
    yield translatable.render(segments.map(({ draft }, at) => matches[at] ?? draft));
    const reused = matches.filter((match) => match !== undefined).length;
    reporter?.note(`${describePlace(file)}: ${segments.length} to translate, ${reused} of them found in the project`);
    return;
  }

  const formatCandidate = nBestFormatter(system);
  const format = (translation: LineTranslation, id: number): string => {
    if (json) return `${JSON.stringify(translation)}\n`;
    return (
      translation.candidates?.map((candidate) => formatCandidate(candidate, id)).join('') ?? `${translation.text}\n`
    );
  };
  let id = 0;
  for await (const passages of translated) {
    yield passages.flatMap(({ translations }) => translations.map((translation) => format(translation, id++))).join('');
  }
}
