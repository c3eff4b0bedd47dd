import { explainStream, type LineExplanation } from '../../backends/phrase/explain.js';
import { UsageError } from '../../core/errors.js';
import { countSignals } from '../../genre/signals/signals.js';
import { loadTagger } from '../../genre/tagger/model.js';
import { type GenreJudgement, GenreTagger } from '../../genre/tagger/tagger.js';
import { isMosesConfig } from '../../moses/config.js';
import { withProject } from '../../project/database/project.js';
import { openSystem } from '../translate.js';
import type { TranslateFileOptions } from '../translate-file.js';
import { openTranslationInput } from '../translation-input.js';
import { type DocumentProfile, documentProfiler } from './profile.js';

/** A document, or a window of unmarked lines. A `moses.ini` has no topics. */
export interface DocumentExplanation extends DocumentProfile {
  id?: string;
  /** By the bundled tagger. It describes the text; the decoder follows the signals, topics and words. */
  tag: GenreJudgement;
  lines: LineExplanation[];
}

/** Translates a file as `translateFile` does, and describes each document and the choice of each phrase. */
export async function* explainFile(
  path: string,
  file: string,
  options: TranslateFileOptions = {},
): AsyncGenerator<DocumentExplanation> {
  const { nBest, rerank } = options;
  if (nBest !== undefined || rerank) throw new UsageError('--explain does not go with --n-best or --rerank');
  const system = await openSystem(path, options);
  const { batches, terms } = await openTranslationInput(system, file, options);
  const from = system.source.preparation.language;
  const profileOf = (await isMosesConfig(path))
    ? (lines: string[]): DocumentProfile => ({ ...countSignals(lines.join('\n'), from), topics: [] })
    : await withProject(path, {}, (project) => documentProfiler(project, options));
  const tagger = new GenreTagger(loadTagger());
  for await (const { lines, mark, explanations } of explainStream(system, batches, terms)) {
    yield { id: mark?.id, tag: tagger.tag(lines.join('\n')), ...profileOf(lines), lines: explanations };
  }
}
