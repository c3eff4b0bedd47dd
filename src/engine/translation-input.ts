import { describePlace, UsageError } from '../core/errors.js';
import type { CommonOptions } from '../core/options.js';
import { UNKNOWN_WORD, Vocabulary, type VocabularyData } from '../core/vocabulary.js';
import { readDecisions } from '../formats/decisions.js';
import { type GlossaryEntry, type KnownWords, readTermBase } from '../formats/glossary.js';
import { isStructured } from '../formats/input.js';
import { readMarkedLines, readSegments } from '../formats/marks.js';
import { openTranslatable, type Translatable } from '../formats/translatable.js';
import { Review } from '../quality/review/review.js';
import type { Batches } from './engine.js';
import type { BackendSetup, System } from './system.js';

export interface TranslationInputOptions extends CommonOptions {
  /** A file with the document of each line. */
  docs?: string;
  /** A CSV, TSV, xlsx or TBX file of terms whose translations are enforced. */
  glossary?: string;
  /** The file that a report page saved. What it picks is enforced too. */
  decisions?: string;
}

export interface TranslationInput {
  batches: Batches;
  terms?: GlossaryEntry[];
  /** Present for a file that is written back in its own format. */
  translatable?: Translatable;
}

function knownWords({ kind, system }: BackendSetup): KnownWords | undefined {
  if (kind !== 'phrase') return undefined;
  const knownTo = (data: VocabularyData): ((word: string) => boolean) => {
    const vocabulary = new Vocabulary(data);
    return (word) => [word, word.toLowerCase()].some((form) => vocabulary.idOf(form) !== UNKNOWN_WORD);
  };
  return { source: knownTo(system.source.vocabulary), target: knownTo(system.target.vocabulary) };
}

/** What a file asks to have translated: its lines, its open units, or the source side of a corpus. */
export async function openTranslationInput(
  { sides, backend }: System,
  file: string,
  options: TranslationInputOptions,
): Promise<TranslationInput> {
  const { docs, glossary, reporter } = options;
  const [from, to] = [sides.source.language, sides.target.language];
  const languages = from === 'und' ? {} : { from, to };
  const entries =
    glossary === undefined ? [] : await readTermBase(glossary, { ...options, ...languages }, knownWords(backend));
  const terms = new Review(await readDecisions(options.decisions, languages), { from, to }).enforcedWith(entries);
  if (!(await isStructured(file))) {
    return { terms, batches: readMarkedLines(file, options) };
  }
  if (docs !== undefined) throw new UsageError('--docs goes with plain text only');
  const translatable = await openTranslatable(file, { ...options, from, to });
  if (translatable) {
    const { segments } = translatable;
    const marks = segments.map(({ document }) => ({ id: document }));
    return { terms, translatable, batches: [{ lines: segments.map(({ text }) => text), marks, segments }] };
  }
  const source = await readSegments(file, { ...options, lang: languages.from, side: 'source' });
  reporter?.note(`${describePlace(file)}: writing a line for each of its ${source.lines.length} source segments`);
  return { terms, batches: [source] };
}
