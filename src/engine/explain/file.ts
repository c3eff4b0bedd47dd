import type { Change, Explanation } from '../../backends/backend.js';
import { UsageError } from '../../core/errors.js';
import { countSignals } from '../../genre/signals/signals.js';
import type { GenreJudgement } from '../../genre/tagger/judgement.js';
import { loadTagger } from '../../genre/tagger/model.js';
import { GenreTagger } from '../../genre/tagger/tagger.js';
import { type Project, withProject } from '../../project/database/project.js';
import { corpusLayout } from '../../project/training/corpus.js';
import { openSystem } from '../translate.js';
import type { TranslateFileOptions } from '../translate-file.js';
import { openTranslationInput } from '../translation-input.js';
import { type DocumentProfile, documentProfiler } from './profile.js';

export interface LineExplanation extends Omit<Explanation, 'changes'> {
  /** Of a steered system: the words that differ from the plain model's, and the documents that have them. */
  changes?: (Omit<Change, 'sentences'> & { documents: string[] })[];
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

/** Names the document of each training sentence. */
async function documentNamer(project: Project): Promise<(sentence: number) => string> {
  const { documents, documentOfSentence } = await corpusLayout(project);
  const names = new Map(project.db.prepare<[], [number, string]>('SELECT id, name FROM documents').raw().all());
  return (sentence) => names.get(documents.ids[documentOfSentence[sentence]]) ?? 'a removed document';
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
    const { project, sides, backend } = engine.system;
    const { batches, terms } = await openTranslationInput(engine.system, file, options);
    const profileOf =
      project === undefined
        ? (lines: string[]): DocumentProfile => ({
            ...countSignals(lines.join('\n'), sides.source.language),
            topics: [],
          })
        : await withProject(project, {}, (opened) => documentProfiler(opened, options));
    const documentOf = backend.kind === 'steered' ? await withProject(path, {}, documentNamer) : String;
    const cited = ({ sentences, ...words }: Change) => ({
      ...words,
      documents: [...new Set(sentences.map(documentOf))],
    });
    const tagger = new GenreTagger(loadTagger());
    let linesDone = 0;
    for await (const passages of engine.translate(batches, { ...options, terms, explain: true })) {
      for (const { lines, mark, translations } of passages) {
        const explained = translations.flatMap(({ explanations = [] }, at) =>
          explanations.map(({ changes, ...rest }) => ({
            line: linesDone + at + 1,
            ...rest,
            changes: changes?.map(cited),
          })),
        );
        linesDone += lines.length;
        yield { id: mark?.id, tag: tagger.tag(lines.join('\n')), ...profileOf(lines), lines: explained };
      }
    }
  } finally {
    await engine.close();
  }
}
