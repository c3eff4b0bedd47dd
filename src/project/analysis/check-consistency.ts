import { checkLists, checkOptions, NAME, PATH, PATHS, required } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { readDecisions } from '../../formats/decisions.js';
import { readTermBase, wordsKnownFrom } from '../../formats/glossary.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import type { AlignerModel } from '../../models/alignment/aligner.js';
import { loadAligner, orientAligner } from '../../models/alignment/load.js';
import { measureConsistency } from '../../quality/consistency/measure.js';
import { areOneJob, type InputOptions, readJob, readTranslatedText } from '../../quality/consistency/read-input.js';
import type { ConsistencyResult, TranslatedText } from '../../quality/consistency/types.js';
import { Review } from '../../quality/review/review.js';
import type { TextPair } from '../../quality/terms/extract.js';
import { primaryLanguage } from '../../text/language.js';

export interface CheckConsistencyOptions extends InputOptions {
  /** A term base in CSV, TSV, xlsx or TBX. */
  glossary?: string;
  /** A model saved by `align`. */
  aligner?: string;
  /** The file that a report page saved. */
  decisions?: string;
  /** All files are bilingual, and together they are one document. */
  job?: boolean;
  /** A trained project, whose memory is compared and whose aligner is used. */
  project?: string;
  /** Where to write the page. */
  report?: string;
}

const MOST_MEMORY_PAIRS = 30_000;

async function addQuality(
  result: ConsistencyResult,
  { systems, references }: TranslatedText & { references: string[][] },
  { to, threads, reporter }: CheckConsistencyOptions,
): Promise<void> {
  const { scoreTexts } = await import('../../quality/scoring/score.js');
  const tokenizer = ({ zh: 'zh', ja: 'char', th: 'char' } as const)[primaryLanguage(to)];
  const texts = systems.map(({ name, lines }) => ({ name, lines: [...lines] }));
  const scores = await scoreTexts(texts, references, { tokenizer, threads, reporter });
  for (const [index, { bleu, chrf }] of scores.systems.entries()) Object.assign(result.systems[index], { bleu, chrf });
}

async function alignerFor(options: CheckConsistencyOptions): Promise<AlignerModel | undefined> {
  const { aligner, project } = options;
  if (aligner !== undefined && project !== undefined) throw new UsageError('give --aligner or --project, not both');
  if (project === undefined) return aligner === undefined ? undefined : loadAligner(aligner, options);
  const [{ withProject }, { projectAligner }] = await Promise.all([
    import('../database/project.js'),
    import('../training/links.js'),
  ]);
  return orientAligner(await withProject(project, {}, (opened) => projectAligner(opened, options)), options, project);
}

async function memoryFor(options: CheckConsistencyOptions): Promise<TextPair[] | undefined> {
  if (options.project === undefined) return undefined;
  return (await import('./term-pairs.js')).projectPairs(options.project, options, MOST_MEMORY_PAIRS);
}

/** Checks translations of the file `source`, line by line. With none, `source` is a bilingual file. */
export async function checkConsistency(
  source: string,
  translations: readonly string[],
  options: CheckConsistencyOptions,
): Promise<ConsistencyResult & { text: TranslatedText }> {
  checkLists({ translations });
  checkOptions(options, { from: required(NAME), to: required(NAME), ref: PATHS, glossary: PATH, decisions: PATH });
  const { docs, ref = [], report } = options;
  if (report !== undefined) {
    const sources = translations.length === 0 ? await corpusFiles(source, options) : [source];
    await refuseOverwrite(
      [report],
      [...sources, ...translations, ...ref, docs, options.glossary, options.decisions, options.aligner],
    );
  }
  const files = [source, ...translations];
  const isJob = options.job || (await areOneJob(files, options));
  const text = await (isJob ? readJob(files, options) : readTranslatedText(source, translations, options));
  const decisions = await readDecisions(options.decisions, options);
  const glossary =
    options.glossary === undefined
      ? undefined
      : await readTermBase(options.glossary, options, {
          source: wordsKnownFrom(text.source),
          target: wordsKnownFrom(text.systems[0].lines),
        });
  const [aligner, memory] = [await alignerFor(options), await memoryFor(options)];
  const result = await measureConsistency(text, { ...options, glossary, decisions, aligner, memory });
  if (text.references.length > 0) await addQuality(result, text, options);
  if (report !== undefined) {
    const { consistencyPage } = await import('../../quality/consistency/page.js');
    await writeOutput(report, [consistencyPage(result, text, new Review(decisions, options))]);
  }
  return { ...result, text };
}
