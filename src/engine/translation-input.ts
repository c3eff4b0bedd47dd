import { describePlace, UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { readGlossary } from '../formats/glossary.js';
import { extensionOf, formatByName } from '../formats/input.js';
import { type MarkedLines, readMarkedLines, readSegments } from '../formats/marks.js';
import { openTranslatable, type Translatable } from '../formats/translatable.js';
import type { GlossaryTerm } from '../quality/terms/finder.js';
import type { System } from './system.js';

export interface TranslationInputOptions extends CommonOptions {
  /** A file with the document of each line. */
  docs?: string;
  /** A CSV, TSV or TBX file of terms whose translations are enforced. */
  glossary?: string;
}

export interface TranslationInput {
  batches: AsyncIterable<MarkedLines> | MarkedLines[];
  terms?: GlossaryTerm[];
  /** Present for a file that is written back in its own format. */
  translatable?: Translatable;
}

/** What a file asks to have translated: its lines, its open units, or the source side of a corpus. */
export async function openTranslationInput(
  { sides }: System,
  file: string,
  options: TranslationInputOptions,
): Promise<TranslationInput> {
  const { docs, glossary, reporter } = options;
  const [from, to] = [sides.source.language, sides.target.language];
  const languages = from === 'und' ? {} : { from, to };
  const terms = glossary === undefined ? undefined : await readGlossary(glossary, { ...options, ...languages });
  // The name alone decides, since a line of plain text may look like anything.
  if (formatByName(file) === undefined && extensionOf(file) !== 'xml') {
    return { terms, batches: readMarkedLines(file, options) };
  }
  if (docs !== undefined) throw new UsageError('--docs goes with plain text only');
  const translatable = await openTranslatable(file, { ...options, from, to });
  if (translatable) {
    const { segments } = translatable;
    const marks = segments.map(({ document }) => ({ id: document }));
    return { terms, translatable, batches: [{ lines: segments.map(({ text }) => text), marks }] };
  }
  const source = await readSegments(file, { ...options, lang: languages.from, side: 'source' });
  reporter?.note(`${describePlace(file)}: writing a line for each of its ${source.lines.length} source segments`);
  return { terms, batches: [source] };
}
