import { checkOptions, PATH } from '../core/checks.js';
import { countEach } from '../core/collections.js';
import { describePlace, UsageError } from '../core/errors.js';
import { collect } from '../core/read.js';
import type { Translatable } from '../formats/translatable.js';
import { writeContent } from '../text/segments/segment.js';
import { type Engine, type LineTranslation, TRANSLATE_CHECKS, type TranslateOptions } from './engine.js';
import { lineFormatter } from './line-formats.js';
import { MatchBands } from './match-bands.js';
import { type OpenSystemOptions, openSystem } from './translate.js';
import { openTranslationInput, type TranslationInputOptions } from './translation-input.js';

export interface TranslateFileOptions
  extends OpenSystemOptions,
    TranslationInputOptions,
    Pick<TranslateOptions, 'nBest' | 'rerank' | 'queue' | 'memory' | 'minConfidence'> {
  /** Writes a JSON object for each line, or for each open segment of a resource file. */
  json?: boolean;
}

const jsonLine = (translation: object): string => `${JSON.stringify(translation)}\n`;

/** The object of a resource file's segment also says which one it is. */
function segmentLine(
  { line, key, context, plural, content: source }: Translatable['segments'][number],
  { content, ...translation }: LineTranslation,
): string {
  return jsonLine({ fileLine: line, key, context, plural: plural?.form, source: writeContent(source), ...translation });
}

/** `translateFile` on an engine that is open already. */
export async function* translateFileWith(
  engine: Engine,
  file: string,
  options: TranslateFileOptions,
): AsyncGenerator<string> {
  const { json, nBest, reporter } = options;
  const { batches, terms, translatable } = await openTranslationInput(engine.system, file, options);
  const translated = engine.translate(batches, { ...options, terms, details: json });
  const bands = new MatchBands();

  if (translatable) {
    if (nBest !== undefined && !json)
      throw new UsageError('with a file that is translated in place, --n-best needs --json');
    const { segments } = translatable;
    const passages = await collect(translated);
    const translations = passages.flatMap((passage) => passage.translations);
    bands.add(passages);
    yield json
      ? segments.map((segment, at) => segmentLine(segment, translations[at])).join('')
      : translatable.render(translations);
    const origins = countEach(translations.map(({ origin }) => origin));
    const left = origins.has('source') ? `, ${origins.get('source')} left untranslated` : '';
    const counts = `${segments.length} to translate, ${origins.get('memory') ?? 0} of them found in the project${left}`;
    reporter?.note(`${describePlace(file)}: ${counts}; ${bands.describe()}`);
    return;
  }

  const format = json ? jsonLine : lineFormatter(engine.system.backend);
  for await (const passages of translated) {
    bands.add(passages);
    yield passages.flatMap(({ translations }) => translations.map(format)).join('');
  }
  if (engine.system.memory && file !== '-') reporter?.note(`${describePlace(file)}: ${bands.describe()}`);
}

/**
 * The translation of a file, in chunks: a line for each line or source segment, or an n-best list. A resource
 * file comes back whole, in its own format. `-` is standard input.
 */
export async function* translateFile(
  path: string,
  file: string,
  options: TranslateFileOptions = {},
): AsyncGenerator<string> {
  checkOptions(options, { ...TRANSLATE_CHECKS, glossary: PATH });
  const engine = await openSystem(path, options);
  try {
    yield* translateFileWith(engine, file, options);
  } finally {
    await engine.close();
  }
}
