import { checkLists, checkOptions, NAME, PATH, PATHS, required } from '../../core/checks.js';
import { UsageError } from '../../core/errors.js';
import { writeOutput } from '../../core/write.js';
import { corpusFiles } from '../../formats/corpus.js';
import { readTermBase, wordsKnownFrom } from '../../formats/glossary.js';
import { refuseOverwrite } from '../../formats/overwrite.js';
import type { AlignerModel } from '../../models/alignment/aligner.js';
import { loadAligner, orientAligner } from '../../models/alignment/load.js';
import { measureConsistency } from '../../quality/consistency/measure.js';
import { type InputOptions, readTranslatedText } from '../../quality/consistency/read-input.js';
import type { ConsistencyResult, TranslatedText } from '../../quality/consistency/types.js';
import { primaryLanguage } from '../../text/language.js';

export interface CheckConsistencyOptions extends InputOptions {
  /** A term base in CSV, TSV, xlsx or TBX. */
  glossary?: string;
  /** A model saved by `align`. */
  aligner?: string;
  /** A trained project, whose aligner is used. */
  project?: string;
  /** Where to write the page. */
  report?: string;
}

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

/** Checks translations of the file `source`, line by line. With none, `source` is a bilingual file. */
export async function checkConsistency(
  source: string,
  translations: readonly string[],
  options: CheckConsistencyOptions,
): Promise<ConsistencyResult & { text: TranslatedText }> {
  checkLists({ translations });
  checkOptions(options, { from: required(NAME), to: required(NAME), ref: PATHS, glossary: PATH });
  const { docs, ref = [], report } = options;
  if (report !== undefined) {
    const sources = translations.length === 0 ? await corpusFiles(source, options) : [source];
    await refuseOverwrite([report], [...sources, ...translations, ...ref, docs, options.glossary, options.aligner]);
  }
  const text = await readTranslatedText(source, translations, options);
  const glossary =
    options.glossary === undefined
      ? undefined
      : await readTermBase(options.glossary, options, {
          source: wordsKnownFrom(text.source),
          target: wordsKnownFrom(text.systems[0].lines),
        });
  const result = await measureConsistency(text, { ...options, glossary, aligner: await alignerFor(options) });
  if (text.references.length > 0) await addQuality(result, text, options);
  if (report !== undefined) {
    const { consistencyPage } = await import('../../quality/consistency/page.js');
    await writeOutput(report, [consistencyPage(result, text, options)]);
  }
  return { ...result, text };
}
