import type { Explanation } from '../../backends/backend.js';
import { UsageError } from '../../core/errors.js';
import { countSignals } from '../../genre/signals/signals.js';
import type { GenreJudgement } from '../../genre/tagger/judgement.js';
import { loadTagger } from '../../genre/tagger/model.js';
import { GenreTagger } from '../../genre/tagger/tagger.js';
import { withProject } from '../../project/database/project.js';
import { openSystem } from '../translate.js';
import type { TranslateFileOptions } from '../translate-file.js';
import { openTranslationInput } from '../translation-input.js';
import { type DocumentProfile, documentProfiler } from './profile.js';

export interface LineExplanation extends Explanation {
  /** Counted from 1. A line that is translated in pieces has an entry for each. */
  line: number;
}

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
  const engine = await openSystem(path, options);
  try {
    const { project, sides } = engine.system;
    const { batches, terms } = await openTranslationInput(engine.system, file, options);
    const profileOf =
      project === undefined
        ? (lines: string[]): DocumentProfile => ({
            ...countSignals(lines.join('\n'), sides.source.language),
            topics: [],
          })
        : await withProject(project, {}, (opened) => documentProfiler(opened, options));
    const tagger = new GenreTagger(loadTagger());
    let linesDone = 0;
    for await (const passages of engine.translate(batches, { ...options, terms, explain: true })) {
      for (const { lines, mark, translations } of passages) {
        const explained = translations.flatMap(({ explanations = [] }, at) =>
          explanations.map((explanation) => ({ line: linesDone + at + 1, ...explanation })),
        );
        linesDone += lines.length;
        yield { id: mark?.id, tag: tagger.tag(lines.join('\n')), ...profileOf(lines), lines: explained };
      }
    }
  } finally {
    await engine.close();
  }
}
