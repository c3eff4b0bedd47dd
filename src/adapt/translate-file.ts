import { UsageError } from '../core/errors.js';
import { FeatureLayout } from '../decode/features.js';
import { readGlossary } from '../formats/glossary.js';
import { readMarkedLines } from '../formats/marks.js';
import { openTranslatable } from '../formats/translatable.js';
import { formatNumbers } from './moses-config-writer.js';
import type { LoadedSystem } from './system.js';
import {
  type OpenSystemOptions,
  openSystem,
  type TranslateOptions,
  translateLines,
  translateStream,
} from './translate.js';
import type { Candidate, LineTranslation } from './translate.task.js';

export interface TranslateFileOptions extends OpenSystemOptions, Pick<TranslateOptions, 'nBest' | 'rerank' | 'queue'> {
  /** A file with the document of each line. */
  docs?: string;
  /** A CSV, TSV or TBX file of terms whose translations are enforced. */
  glossary?: string;
  /** Writes a JSON object for each line. */
  json?: boolean;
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
 * The translation of a file, in chunks: a line for each line, or an n-best list in the format of Moses. An XLIFF, PO
 * or SRT file comes back whole, in its own format. `-` is standard input.
 */
export async function* translateFile(
  path: string,
  file: string,
  options: TranslateFileOptions = {},
): AsyncGenerator<string> {
  const { docs, glossary, json, nBest } = options;
  const system = await openSystem(path, options);
  const [from, to] = [system.source, system.target].map(({ preparation }) => preparation.language);
  const languages = from === 'und' ? {} : { from, to };
  const terms = glossary === undefined ? undefined : await readGlossary(glossary, { ...options, ...languages });
  const translatable = await openTranslatable(file, { ...options, from, to });

  if (translatable) {
    if (docs !== undefined || nBest !== undefined || json)
      throw new UsageError('--docs, --n-best and --json go with plain text only');
    const marks = translatable.segments.map(({ document }) => ({ id: document }));
    const translations = await translateLines(
      system,
      translatable.segments.map(({ text }) => text),
      { ...options, marks, terms },
    );
    yield translatable.render(translations.map(({ text }) => text));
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
  for await (const passages of translateStream(system, readMarkedLines(file, options), {
    ...options,
    terms,
    details: json,
  })) {
    yield passages.flatMap(({ translations }) => translations.map((translation) => format(translation, id++))).join('');
  }
}
