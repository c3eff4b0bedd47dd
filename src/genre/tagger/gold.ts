import { checkLists, checkOptions, PATH } from '../../core/checks.js';
import { type CommonOptions, type QueueOptions, silentReporter } from '../../core/options.js';
import { fetchTagger } from './judge.js';
import type { GenreJudgement } from './judgement.js';
import { type LabelOptions, readLabelled } from './labelled.js';
import { tagStream } from './tag-stream.js';
import { type GenreValidation, validate } from './validation.js';

export interface ScoreTaggerOptions extends CommonOptions, QueueOptions, LabelOptions {
  /** `web`, `web-multilingual` or a file made by `learnGenres`. Defaults to the bundled tagger of 12 genres. */
  model?: string;
}

export interface TaggerScore extends GenreValidation {
  /** Documents with no label or no text. */
  skipped: number;
}

/** Scores a tagger against the documents' own labels. `unknown` counts as wrong. */
export async function scoreTagger(paths: string[], options: ScoreTaggerOptions = {}): Promise<TaggerScore> {
  checkLists({ paths });
  checkOptions(options, { model: PATH });
  const { reporter = silentReporter } = options;
  const model = await fetchTagger(options.model, options);
  const { documents, skipped } = await readLabelled(paths, options, model.genres);
  const given = documents.map(({ genre }) => genre);
  const strange = [...new Set(given)].filter((genre) => !model.genres.includes(genre));
  if (strange.length > 0) reporter.warn(`labels that the tagger lacks, and so always misses: ${strange.join(', ')}`);

  const stage = reporter.stage('Tagging documents', documents.length);
  const tags: GenreJudgement[] = [];
  for await (const tagged of tagStream([documents], { model, explain: false, isDetailed: false }, options)) {
    for (const { judgement } of tagged) tags.push(judgement);
    stage.advance(tagged.length);
  }
  stage.done();
  return { ...validate(given, tags), skipped };
}
